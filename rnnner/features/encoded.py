"""The integer arrays that the network reads."""

from typing import NamedTuple

import numpy as np

UNKNOWN = 0  # the id of a word that has no vector


class Words(NamedTuple):
    """What the network is told about each of V words. In a bag of ids, -1 is an empty place."""

    ids: np.ndarray  # [V, k] a bag of rows of the word table, the word's own first
    marks: np.ndarray  # [V, m] a bag of rows of the mark table
    spelling: np.ndarray  # [V, 2] where the word's characters are in `chars`
    chars: np.ndarray

    def take(self, rows: np.ndarray | slice) -> "Words":
        if isinstance(rows, slice):
            return Words(self.ids[rows], self.marks[rows], self.spelling[rows], self.chars)
        ids, marks, spelling = (table.take(rows, axis=0) for table in self[:3])  # faster than []
        return Words(ids, marks, spelling, self.chars)

    def followed_by(self, others: "Words") -> "Words":
        """Both must be spelt from the same `chars`."""
        ids, marks, spelling = map(np.concatenate, zip(self[:3], others[:3]))
        return Words(ids, marks, spelling, self.chars)


class Sentences(NamedTuple):
    """Sentences laid end to end, as rows of a table of distinct words."""

    words: Words
    rows: np.ndarray  # [N] each token's row in `words`
    offsets: np.ndarray  # [S + 1] each sentence's first token, then N


def reorder(offsets: np.ndarray, order: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The tokens and the offsets of the sentences numbered in `order`."""
    lengths = offsets[order + 1] - offsets[order]
    return ranges(offsets[order], lengths), np.concatenate(([0], lengths.cumsum()))


def ranges(firsts: np.ndarray, lengths: np.ndarray) -> np.ndarray:
    """The ranges from each first, of each length, laid end to end."""
    return (firsts - lengths.cumsum() + lengths).repeat(lengths) + np.arange(lengths.sum())
