"""What the linker has learned about words, whichever vocabulary it links to."""

from typing import NamedTuple

import numpy as np

Array = np.ndarray
TRANSLATIONS = 8
UNKNOWN_WEIGHT = 1.0  # that of a word which only one concept has


class Glossary(NamedTuple):
    """L words, known by their hashes."""

    hashes: Array  # [L] int64, sorted
    weights: Array  # [L] float32: inverse frequency among concepts, at most 1
    translations: Array  # [L, TRANSLATIONS] int32: words that stand in for it in synonyms, or -1
    strengths: Array  # [L, TRANSLATIONS] float32: from 0 to 1, strongest first
    vectors: Array  # [PIECES, D] int8: see `vectors.py`
    false_friends: Array  # [any] int32, sorted: `pair_keys` of words that only look alike

    def weights_of(self, hashes: Array) -> Array:
        rows = rows_of(hashes, self.hashes)
        return np.where(rows < 0, np.float32(UNKNOWN_WEIGHT), self.weights[rows])


def pair_keys(first: Array, second: Array) -> Array:
    """From two words' hashes, in either order."""
    return (first ^ second).astype(np.int32)


def rows_of(hashes: Array, known: Array) -> Array:
    """Where each hash stands among the sorted `known`, or -1."""
    rows = np.searchsorted(known, hashes).clip(max=len(known) - 1)
    return np.where(known[rows] == hashes, rows, -1).astype(np.int32)
