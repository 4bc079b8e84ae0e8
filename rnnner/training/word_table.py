"""The word vectors that a new model starts with."""

import numpy as np

from rnnner.datasets.vectors import load_vectors
from rnnner.formats.vectors import Vectors
from rnnner.model.archive import read_model, rounded_to_bytes
from rnnner.model.bundle import DEFAULT_MODEL, model_path
from rnnner.model.config import Config
from rnnner.model.network import WORD_TABLE
from rnnner.nn.parameter import uniform
from rnnner.text.folding import fold

_UNKNOWN_NAMES = ("UNK", "<unk>", "<UNK>")
_STANDARD_DEVIATION = 0.4  # puts five deviations within what a model file stores in a byte


def word_table(
    config: Config, seen: list[str], vectors: Vectors | str | None, rng: np.random.Generator
) -> tuple[list[str], np.ndarray]:
    """The words, and their vectors after a first row for the unknown word.

    `seen` are the training words. Those that lack a vector get a row, if rows can learn.
    """
    if not config.uses_words:
        return [], np.empty((0, config.word_size))
    if config.word_init == "zero":
        return seen, np.zeros((len(seen) + 1, config.word_size))
    if config.word_init == "random":
        return seen, uniform(rng, len(seen) + 1, config.word_size)
    words, matrix = _pretrained(vectors, config.standardise_words)
    rows: dict[str, int] = {}
    unknown = -1  # the row of zeros that is put under the matrix below
    for row, word in enumerate(words):
        if word in _UNKNOWN_NAMES:
            unknown = row
        else:
            rows.setdefault(fold(word).lower(), row)  # files list the commoner form first
    if not config.freeze_words:
        rows |= {word: unknown for word in seen if word not in rows}
    return list(rows), np.pad(matrix, ((0, 1), (0, 0)))[[unknown, *rows.values()]]


def _pretrained(vectors: Vectors | str | None, standardise: bool) -> Vectors:
    if vectors is None:
        bundled = read_model(model_path(DEFAULT_MODEL))
        return Vectors([_UNKNOWN_NAMES[0], *bundled.vocabulary.words], bundled.weights[WORD_TABLE])
    words, matrix = vectors if isinstance(vectors, Vectors) else load_vectors(vectors)
    return Vectors(words, _standardised(matrix) if standardise else matrix)


def _standardised(matrix: np.ndarray) -> np.ndarray:
    """Centred and of one length, so that one learning rate suits vectors from any source."""
    centred = matrix - matrix.mean(axis=0)
    sizes = np.sqrt((centred * centred).mean(axis=1, keepdims=True))
    return rounded_to_bytes(centred / np.maximum(sizes, 1e-12) * _STANDARD_DEVIATION)
