"""Names and concepts as vectors, which are close for "edematous" and "edema" or "swelling".

A piece is a hashed run of a few letters in " word ". A word's vector is the sum of its pieces', and
a name's the sum of its words', at length 1. A concept's is the mean direction of its names.
`encoder.py` learns the pieces' vectors.
"""

from collections.abc import Sequence

import numpy as np

from rnnner.linking.encoder import Bags
from rnnner.linking.search.glossary import Glossary
from rnnner.linking.search.ragged import owners_of, starts_of
from rnnner.nn.tuned.jit import kernel

Array = np.ndarray
LENGTH = 80  # of a concept's vector, which is kept in bytes
PIECES = 1 << 15
_WHOLE_WORD = 0.6  # its weight beside its pieces, whose weights' squares sum to 1


def pieces_of(words: Sequence[str], letters: int) -> tuple[Array, Array]:
    """Each word's start, and the pieces. Short words, being mostly acronyms, have none."""
    padded = [f" {word} " if len(word) > 3 else " " * (letters - 1) for word in words]
    codes = np.frombuffer("".join(padded).encode("utf-32-le"), "<u4").astype(np.int64)
    starts = starts_of([len(word) - letters + 1 for word in padded])
    at = np.arange(starts[-1]) + (letters - 1) * owners_of(starts)
    hashes = np.sum([codes[at + k] << (7 * k) for k in range(letters)], axis=0)
    return starts, (hashes * 2654435761 >> 16 & PIECES - 1).astype(np.int32)  # Knuth's mixing


def bags_of(words: Sequence[str], hashes: Array) -> Bags:
    """What a word's vector sums: a row for the whole word, and one for each four letters."""
    starts, pieces = pieces_of(words, 4)
    sizes = np.diff(starts)
    weights = np.repeat(np.maximum(sizes, 1) ** -0.5, sizes)
    return Bags(
        starts_of(sizes + 1),
        np.insert(pieces, starts[:-1], hashes % PIECES),
        np.insert(weights, starts[:-1], np.where(sizes, _WHOLE_WORD, 1)).astype(np.float32),
    )


def word_vectors(words: Sequence[str], hashes: Array, glossary: Glossary) -> Array:
    return _sums(*bags_of(words, hashes), glossary.vectors)


def directions(starts: Array, rows: Array, vectors: Array, weights: Array | None = None) -> Array:
    """For each list of rows, the sum of their vectors at length 1."""
    sums = _sums(
        starts, rows, np.ones(len(rows), np.float32) if weights is None else weights, vectors
    )
    sums /= np.sqrt(np.square(sums).sum(axis=1, keepdims=True)) + 1e-6
    return sums


def in_bytes(directions: Array) -> Array:
    return (directions * LENGTH).round().clip(-127, 127).astype(np.int8)


def _sums(starts: Array, rows: Array, weights: Array, vectors: Array) -> Array:
    sums = np.zeros((len(starts) - 1, vectors.shape[1]), np.float32)
    _add_rows(starts, rows, weights, vectors, sums)
    return sums


@kernel
def _add_rows(starts: Array, rows: Array, weights: Array, vectors: Array, sums: Array) -> None:
    for n in range(len(sums)):
        for at in range(starts[n], starts[n + 1]):
            row, weight = rows[at], weights[at]
            for j in range(sums.shape[1]):
                sums[n, j] += weight * vectors[row, j]
