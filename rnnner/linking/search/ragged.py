"""Lists of unequal length, laid end to end: list k is `items[starts[k]:starts[k + 1]]`."""

from collections.abc import Sequence
from itertools import chain

import numpy as np

Array = np.ndarray


def ragged(lists: Sequence[Sequence[int]]) -> tuple[Array, Array]:
    """The starts and the items."""
    starts = starts_of(list(map(len, lists)))
    return starts, np.fromiter(chain.from_iterable(lists), np.int32, starts[-1])


def starts_of(sizes: Sequence[int] | Array) -> Array:
    starts = np.zeros(len(sizes) + 1, np.int32)
    starts[1:] = np.cumsum(sizes)
    return starts


def owners_of(starts: Array) -> Array:
    """The list that each item is in."""
    return np.repeat(np.arange(len(starts) - 1, dtype=np.int32), np.diff(starts))
