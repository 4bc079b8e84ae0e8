"""Sentences laid end to end, and words likewise.

Sentence s is tokens offsets[s] to offsets[s + 1], and none is empty.
"""

from functools import cache

import numpy as np

from rnnner.nn.coercion import INT32, integers
from rnnner.nn.tuned.jit import kernel

Array = np.ndarray
_REMEMBERED = 128  # tokens in the longest lone sentence whose order is kept


def checked_offsets(offsets: Array, N: int) -> Array:
    """A copy of the offsets, as kernels take them."""
    offsets = integers("offsets", offsets, 1).copy()
    if not _is_one_sentence(offsets, N):
        _longest(offsets, N)
    return offsets


def time_major(offsets: Array, N: int) -> tuple[Array, Array]:
    """The order in which all the sentences are read together, a token of each at every step.

    Step t reads order[side, steps[t] : steps[t + 1]], where side 0 goes left to right and side 1
    right to left. Longer sentences come first, so those still running are always the first few.
    For offsets [0, 1, 4], the order is [[1, 0, 2, 3], [3, 0, 2, 1]] and the steps [0, 2, 3, 4].
    """
    offsets = integers("offsets", offsets, 1)
    if N <= _REMEMBERED and _is_one_sentence(offsets, N):
        return _alone(N)
    if not (T := _longest(offsets, N)):
        raise ValueError("a batch needs a sentence")
    return _dealt(offsets, N, T)


def padded_words(chars: Array, words: Array, C: int, pads: tuple[int, int]) -> tuple[Array, Array]:
    """The words' characters end to end, each word between two pads, and offsets that part them.

    Word n is chars[words[n, 0]:words[n, 1]]. It has a character, and each is below C.
    """
    chars, words = integers("chars", chars, 1, INT32), integers("words", words, 2)
    if words.shape[1] != 2:
        raise ValueError(f"words must have shape (N, 2), not {words.shape}")
    offsets = np.empty(len(words) + 1, np.int64)
    padded = np.empty(_place_words(offsets, words, len(chars)), np.int32)
    _pad_words(padded, offsets, chars, words, C, *pads)
    return padded, offsets


def _is_one_sentence(offsets: Array, N: int) -> bool:
    return N > 0 and len(offsets) == 2 and offsets.tolist() == [0, N]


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


@kernel
def _place_words(offsets: Array, words: Array, char_count: int) -> int:
    offsets[0] = 0
    for n in range(len(words)):
        if not 0 <= words[n, 0] < words[n, 1] <= char_count:
            raise IndexError("a word is empty, or lies outside the characters")
        offsets[n + 1] = offsets[n] + words[n, 1] - words[n, 0] + 2
    return offsets[-1]


@kernel
def _pad_words(
    padded: Array, offsets: Array, chars: Array, words: Array, C: int, start: int, end: int
) -> None:
    for n in range(len(words)):
        padded[offsets[n]], padded[offsets[n + 1] - 1] = start, end
        for m, char in enumerate(chars[words[n, 0] : words[n, 1]]):
            if not 0 <= char < C:
                raise IndexError("a character is beyond the table's rows")
            padded[offsets[n] + 1 + m] = char
