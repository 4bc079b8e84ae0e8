"""The model that training starts from: a new one, or a copy of one to fine-tune."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from rnnner.datasets.vectors import load_vectors
from rnnner.errors import RnnnerError
from rnnner.formats.vectors import Vectors
from rnnner.model.archive import MAX_CHARS
from rnnner.model.config import ARCHITECTURE, Config
from rnnner.model.lexicon import Lexicon
from rnnner.model.network import Network
from rnnner.model.tagger import Tagger, load
from rnnner.model.tags import TagSet
from rnnner.model.tokenised import Tokenised
from rnnner.model.vocabulary import Vocabulary
from rnnner.nn.arrays import uniform
from rnnner.text.folding import fold

_UNKNOWN_NAMES = ("UNK", "<unk>", "<UNK>")


def new_model(
    config: Config,
    types: Sequence[str],
    tokens: Tokenised,
    vectors: Vectors | str | None,
    lexicon: Iterable[str] | None,
    rng: np.random.Generator,
) -> Tagger:
    if lexicon is not None and not config.mark_size:
        raise RnnnerError("a lexicon needs the modern recipe: the paper's has no extra features")
    seen = sorted({form.lower() for form in tokens.forms})
    words, matrix = _word_table(config, seen, vectors, rng)
    config = replace(config, word_size=matrix.shape[1])
    counts = Counter("".join(tokens.forms if config.cased else seen))
    chars = "".join(sorted(char for char, _ in counts.most_common(MAX_CHARS)))
    vocabulary = Vocabulary(words, chars, None if lexicon is None else Lexicon(lexicon))
    tags = TagSet(types, config.scheme)
    network = Network(config, matrix, vocabulary.char_count, tags, rng)
    return Tagger(config, vocabulary, tags, network)


def copy_of(init: Tagger, config: Config, types: Sequence[str], rng: np.random.Generator) -> Tagger:
    """`init` with new types. The tags that it shares with them keep their weights."""
    config = replace(config, **{name: getattr(init.config, name) for name in ARCHITECTURE})
    _, _, vocabulary, weights = init._contents()
    tags = TagSet(types, config.scheme)
    new = [k for k, name in enumerate(tags.names) if name in init._tags.ids]
    old = [init._tags.ids[tags.names[k]] for k in new]
    matrix = weights.get("words.M", np.empty((0, 0)))
    network = Network(config, matrix, vocabulary.char_count, tags, rng)
    for name, parameter in network.parameters.items():
        if name.startswith("output."):
            parameter.value[:, new] = weights[name][:, old]
        elif name.startswith("transitions."):
            parameter.value[np.ix_(new, new)] = weights[name][np.ix_(old, old)]
        else:
            parameter.value[:] = weights[name]
    return Tagger(config, vocabulary, tags, network)


def _word_table(
    config: Config, seen: list[str], vectors: Vectors | str | None, rng: np.random.Generator
) -> tuple[list[str], np.ndarray]:
    """The words, and their vectors after a first row for the unknown word."""
    if not config.uses_words:
        return [], np.empty((0, config.word_size))
    if config.word_init == "zero":
        return seen, np.zeros((len(seen) + 1, config.word_size))
    if config.word_init == "random":
        return seen, uniform(rng, len(seen) + 1, config.word_size)
    if vectors is None:
        _, _, vocabulary, weights = load()._contents()
        vectors = Vectors(["UNK", *vocabulary.words], weights["words.M"])
    elif not isinstance(vectors, Vectors):
        vectors = load_vectors(vectors)
    rows: dict[str, int] = {}
    unknown = -1  # the row of zeros that is put under the matrix below
    for row, word in enumerate(vectors.words):
        if word in _UNKNOWN_NAMES:
            unknown = row
        else:
            rows.setdefault(fold(word).lower(), row)  # files list the commoner form first
    if not config.freeze_words:
        rows |= {word: unknown for word in seen if word not in rows}
    padded = np.pad(vectors.matrix, ((0, 1), (0, 0)))
    return list(rows), padded[[unknown, *rows.values()]]
