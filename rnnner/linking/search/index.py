"""A vocabulary as arrays: which concept has which names, and which name has which words.

No text is kept. A word is its hash, and its spelling is a set of hashed three-letter pieces.
A pair `x_starts`, `x_ys` holds the ys of each x, as in `ragged.py`.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from rnnner.concepts.names import MAX_WORDS, Stems, word_hash, word_kind
from rnnner.linking.search.glossary import Glossary
from rnnner.linking.search.ragged import owners_of, ragged, starts_of
from rnnner.linking.search.vectors import PIECES, directions, in_bytes, pieces_of, word_vectors

Array = np.ndarray
_NAMES_PER_WORD = 350  # a name that is cut from a common word's list is found by its rarer words


class NameFacts(NamedTuple):
    """Where a name is listed, and how many labelled documents use it."""

    preferred: int = 0
    listed: int = 0  # by MeSH, or by the user's vocabulary
    mondo: int = 0
    medic: int = 0
    uses: int = 0


# Columns of `label_facts`. A concept of a user's vocabulary has only the first two.
LABEL_FACTS = (
    "children", "family", "descriptor", "supplementary", "omim", "mondo", "set", "rare",
    "hereditary", "uses", "passages",
)  # fmt: skip
PREFERRED, USES = map(NameFacts._fields.index, ("preferred", "uses"))


class Index(NamedTuple):
    """W words, N names and C labels."""

    word_hashes: Array  # [W] int64, sorted
    word_weights: Array  # [W] float32
    word_kinds: Array  # [W] uint8
    word_pieces: Array  # [W] uint8: how many
    piece_starts: Array
    piece_words: Array
    word_starts: Array
    word_names: Array  # first the names of which the word is the largest part
    name_starts: Array
    name_words: Array  # heaviest first
    name_weights: Array  # [N] float32: the sum of its words'
    name_labels: Array  # [N] int32, sorted
    name_facts: Array  # [N, NameFacts] uint8
    label_starts: Array  # [C + 1]: a label's names are consecutive
    label_facts: Array  # [C, LABEL_FACTS] uint8
    label_vectors: Array  # [C, D] int8
    parent_starts: Array
    parent_labels: Array


def build_index(
    names: Mapping[tuple[int, Stems], NameFacts],
    label_facts: Array,
    parents: Sequence[Sequence[int]],
    glossary: Glossary,
) -> Index:
    """`names` gives the facts of each label and name."""
    from scipy.sparse import csr_array  # a tenth of a second, which the bundled index never needs

    entries = sorted(entry for entry in names if 0 < len(entry[1]) <= MAX_WORDS)
    hash_of = {word: word_hash(word) for word in {w for _, words in entries for w in words}}
    words = sorted(hash_of, key=hash_of.__getitem__)
    row_of = {word: row for row, word in enumerate(words)}
    hashes = np.array([hash_of[word] for word in words], np.int64)
    weights = glossary.weights_of(hashes)

    name_starts, name_words = ragged([[row_of[word] for word in own] for _, own in entries])
    owners = owners_of(name_starts)
    name_words = name_words[np.lexsort((-weights[name_words], owners))]
    name_weights = np.add.reduceat(weights[name_words], name_starts[:-1])
    name_labels = np.array([label for label, _ in entries], np.int32)
    name_facts = np.array([names[entry] for entry in entries]).clip(max=255).astype(np.uint8)

    used = label_facts[name_labels, LABEL_FACTS.index("uses")] > 0
    word_starts, word_names = _postings(name_words, owners, (name_weights / (1 + used))[owners])
    starts, pieces = pieces_of(words, 3)
    by_piece = csr_array((np.ones(len(pieces)), pieces, starts), (len(words), PIECES)).tocsc()

    label_starts = starts_of(np.bincount(name_labels, minlength=len(parents)))
    vectors = directions(name_starts, name_words, word_vectors(words, hashes, glossary))
    pulls = 1 + np.log1p(name_facts[:, USES].astype(np.float32))
    return Index(
        hashes,
        weights,
        np.array([word_kind(word) for word in words], np.uint8),
        np.diff(starts).clip(max=255).astype(np.uint8),
        by_piece.indptr.astype(np.int32),
        by_piece.indices.astype(np.int32),
        word_starts,
        word_names,
        name_starts,
        name_words,
        name_weights,
        name_labels,
        name_facts,
        label_starts,
        label_facts.clip(max=255).astype(np.uint8),
        in_bytes(directions(label_starts, np.arange(len(entries), dtype=np.int32), vectors, pulls)),
        *ragged(parents),
    )


def _postings(words: Array, names: Array, lengths: Array) -> tuple[Array, Array]:
    """For each word, the shortest names that hold it."""
    order = np.lexsort((lengths, words))
    counts = np.bincount(words)
    places = np.arange(len(words)) - np.repeat(np.cumsum(counts) - counts, counts)
    starts = starts_of(counts.clip(max=_NAMES_PER_WORD))
    return starts, names[order][places < _NAMES_PER_WORD]
