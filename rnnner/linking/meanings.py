"""Names and concepts as vectors, which are close for "edematous" and "edema" or "swelling".

A word's vector is the sum of its pieces', and a name's the sum of its words', at length 1. A
concept's is the mean direction of its names. `encoder.py` learns the pieces' vectors.
"""

from collections.abc import Sequence

import numpy as np

from rnnner.linking.glossary import Glossary
from rnnner.linking.pieces import bags_of
from rnnner.nn.tuned.jit import kernel

Array = np.ndarray
LENGTH = 200  # of a concept's vector, which is kept in bytes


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
