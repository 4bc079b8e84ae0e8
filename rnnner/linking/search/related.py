"""The words of an index that may stand for a word of a name: itself, near spellings, translations.

Two spellings are as near as Dice's coefficient of their three-letter pieces: 2 shared / (a + b).
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from rnnner.concepts.names import opposite, word_hash, word_kind
from rnnner.linking.search.glossary import TRANSLATIONS, Glossary, pair_keys, rows_of
from rnnner.linking.search.index import Index
from rnnner.linking.search.vectors import pieces_of
from rnnner.nn.tuned.jit import kernel

Array = np.ndarray
SPELLINGS = 5
RELATED = 1 + SPELLINGS + TRANSLATIONS
LEAST_DICE = 0.5


class Related(NamedTuple):
    """V words. Column 0 is the word itself; near spellings and then translations follow."""

    hashes: Array  # [V] int64
    weights: Array  # [V] float32
    kinds: Array  # [V] uint8
    is_short: Array  # [V] bool: perhaps an acronym
    opposites: Array  # [V] int32: the index's row of "alcoholic" for "nonalcoholic", or -1
    words: Array  # [V, RELATED] int32: rows of the index, or -1
    strengths: Array  # [V, RELATED] float32


def relate(words: Sequence[str], index: Index, glossary: Glossary) -> Related:
    hashes = np.array([word_hash(word) for word in words], np.int64)
    related = Related(
        hashes,
        glossary.weights_of(hashes),
        np.array([word_kind(word) for word in words], np.uint8),
        np.array([len(word) <= 4 for word in words], bool),
        rows_of(np.array([word_hash(opposite(w)) for w in words], np.int64), index.word_hashes),
        np.full((len(words), RELATED), -1, np.int32),
        np.zeros((len(words), RELATED), np.float32),
    )
    related.words[:, 0], related.strengths[:, 0] = rows_of(hashes, index.word_hashes), 1

    W = len(index.word_hashes)
    scratch = np.empty(W, np.uint8), np.empty(W, np.int32)
    _near_spellings(index, *pieces_of(words, 3), related, *scratch)

    rows = rows_of(hashes, glossary.hashes)
    others = np.where(rows[:, None] < 0, -1, glossary.translations[rows])
    found = rows_of(glossary.hashes[others], index.word_hashes)
    related.words[:, -TRANSLATIONS:] = np.where(others < 0, -1, found)
    related.strengths[:, -TRANSLATIONS:] = glossary.strengths[rows]

    pairs = pair_keys(hashes[:, None], index.word_hashes[related.words[:, 1:]])
    related.words[:, 1:][rows_of(pairs, glossary.false_friends) >= 0] = -1
    return related


@kernel
def _near_spellings(
    index: Index, starts: Array, pieces: Array, related: Related, shared: Array, seen: Array
) -> None:
    words, strengths = related.words, related.strengths
    piece_starts, piece_words, sizes = index.piece_starts, index.piece_words, index.word_pieces
    for v in range(len(starts) - 1):
        count, size = 0, starts[v + 1] - starts[v]
        if not 0 < size < 256:
            continue
        for word in range(len(shared)):
            shared[word] = 0
        enough = (size + 2) // 3  # fewer shared pieces cannot reach LEAST_DICE
        for p in range(starts[v], starts[v + 1]):
            for at in range(piece_starts[pieces[p]], piece_starts[pieces[p] + 1]):
                word = piece_words[at]
                shared[word] += 1
                if shared[word] == enough and count < len(shared):
                    seen[count] = word
                    count += 1
        for n in range(count):
            word = seen[n]
            both = shared[word]
            if 2 * both < LEAST_DICE * (size + sizes[word]) or word == words[v, 0]:
                continue
            dice = min(2 * both / (size + sizes[word]), 0.95)
            if dice > strengths[v, SPELLINGS] and index.word_kinds[word] == related.kinds[v]:
                k = SPELLINGS
                while k > 1 and strengths[v, k - 1] < dice:
                    words[v, k], strengths[v, k] = words[v, k - 1], strengths[v, k - 1]
                    k -= 1
                words[v, k], strengths[v, k] = word, dice
