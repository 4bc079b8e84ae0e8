"""Numbering the distinct words of a text, so that each is looked up and projected only once."""

import numpy as np

from rnnner.nn.tuned.jit import inline, kernel

Array = np.ndarray


def intern(codes: Array, starts: Array, ends: Array) -> tuple[Array, Array]:
    """Each token's word number, and each word's first token."""
    numbers, firsts = np.empty(len(starts), np.int64), np.empty(len(starts), np.int64)
    slots = np.zeros(1 << (2 * len(starts)).bit_length(), np.int32)
    return numbers, firsts[: _intern(numbers, firsts, slots, codes, starts, ends)]


@kernel
def _intern(
    numbers: Array, firsts: Array, slots: Array, codes: Array, starts: Array, ends: Array
) -> int:
    """`slots` is a hash table with linear probing, at most half full, of word numbers plus one."""
    count = 0
    for n in range(len(starts)):
        word = codes[starts[n] : ends[n]]
        digest = 0
        for code in word:
            digest = ((digest ^ int(code)) * 16777619 + 1) & 0xFFFFFFFF
        slot = (digest ^ digest >> 15) & (len(slots) - 1)
        while slots[slot]:
            first = firsts[slots[slot] - 1]
            if _same(word, codes[starts[first] : ends[first]]):
                break
            slot = (slot + 1) & (len(slots) - 1)
        if not slots[slot]:
            firsts[count] = n
            count += 1
            slots[slot] = count
        numbers[n] = slots[slot] - 1
    return count


@inline
def _same(a: Array, b: Array) -> bool:
    if len(a) != len(b):
        return False
    k = 0
    while k < len(a) and a[k] == b[k]:
        k += 1
    return k == len(a)
