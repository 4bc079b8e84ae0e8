"""Sentence offsets: sentence s is tokens offsets[s] to offsets[s + 1], and none is empty."""

from functools import cache

import numpy as np

from rnnner.nn.coercion import integers
from rnnner.nn.tuned.jit import kernel

Array = np.ndarray
_REMEMBERED = 128  # tokens in the longest lone sentence whose order is kept


def checked_offsets(offsets: Array, N: int) -> tuple[Array, int]:
    """The offsets as kernels take them, and the most tokens in a sentence."""
    offsets = integers("offsets", offsets, 1)
    if N and len(offsets) == 2 and offsets.tolist() == [0, N]:
        return offsets, N
    return offsets, _longest(offsets, N)


def time_major(offsets: Array, N: int) -> tuple[Array, Array]:
    """The order in which all the sentences are read together, a token of each at every step.

    Step t reads order[side, steps[t] : steps[t + 1]], where side 0 goes left to right and side 1
    right to left. Longer sentences come first, so those still running are always the first few.
    For offsets [0, 1, 4], the order is [[1, 0, 2, 3], [3, 0, 2, 1]] and the steps [0, 2, 3, 4].
    """
    offsets, T = checked_offsets(offsets, N)
    if not T:
        raise ValueError("a batch needs a sentence")
    return _alone(N) if T == N <= _REMEMBERED else _dealt(offsets, N, T)


@cache
def _alone(N: int) -> tuple[Array, Array]:
    """The paper trains on one sentence at a time, so the same few orders come again and again."""
    return _dealt(np.array([0, N], np.int64), N, N)


def _dealt(offsets: Array, N: int, T: int) -> tuple[Array, Array]:
    order, steps = np.empty((2, N), np.int64), np.empty(T + 1, np.int64)
    _deal(order, steps, offsets, (offsets[:-1] - offsets[1:]).argsort(kind="stable"))
    return order, steps


@kernel
def _longest(offsets: Array, N: int) -> int:
    if len(offsets) == 0 or offsets[0] != 0 or offsets[-1] != N:
        raise ValueError("offsets must run from 0 to the number of tokens")
    most = 0
    for s in range(len(offsets) - 1):
        if offsets[s + 1] <= offsets[s]:
            raise ValueError("offsets must rise")
        most = max(most, offsets[s + 1] - offsets[s])
    return most


@kernel
def _deal(order: Array, steps: Array, offsets: Array, longest_first: Array) -> None:
    n = steps[0] = 0
    for t in range(len(steps) - 1):
        for s in longest_first:
            if offsets[s] + t >= offsets[s + 1]:
                break
            order[0, n], order[1, n] = offsets[s] + t, offsets[s + 1] - 1 - t
            n += 1
        steps[t + 1] = n
