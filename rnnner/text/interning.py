"""Numbering the distinct words of a text, so that each is looked up and projected only once."""

import numpy as np

from rnnner.nn.tuned.jit import inline, kernel

Array = np.ndarray
_PACKED = 8  # so many ASCII characters fit into a key exactly
_LOW_BITS = (1 << 63) - 1


def intern(codes: Array, starts: Array, ends: Array) -> tuple[Array, Array]:
    """Each token's word number, and each word's first token."""
    numbers, firsts, keys = (np.empty(len(starts), np.int64) for _ in range(3))
    slots = np.zeros(1 << (len(starts) * 5 // 4).bit_length(), np.int32)
    return numbers, firsts[: _intern(numbers, firsts, keys, slots, codes, starts, ends)]


@kernel
def _intern(
    numbers: Array,
    firsts: Array,
    keys: Array,
    slots: Array,
    codes: Array,
    starts: Array,
    ends: Array,
) -> int:
    """`slots` is a hash table with linear probing, never full, of word numbers plus one."""
    count = 0
    for n in range(len(starts)):
        word = codes[starts[n] : ends[n]]
        key = _key(word)
        slot = _mixed(key) & (len(slots) - 1)
        while slots[slot]:
            known = slots[slot] - 1
            if keys[known] == key and (
                key >= 0 or _same(word, codes[starts[firsts[known]] : ends[firsts[known]]])
            ):
                break
            slot = (slot + 1) & (len(slots) - 1)
        if not slots[slot]:
            firsts[count], keys[count] = n, key
            count += 1
            slots[slot] = count
        numbers[n] = slots[slot] - 1
    return count


@inline
def _key(word: Array) -> int:
    """A short ASCII word itself, as a number in base 131. For any other, a negative hash."""
    key = bits = 0
    for code in word:
        key = key * 131 + int(code) + 1 & _LOW_BITS
        bits |= int(code)
    return key if len(word) <= _PACKED and bits < 128 else ~key


@inline
def _mixed(key: int) -> int:
    return (int(key) * 0x2545F4914F6CDD1D & _LOW_BITS) >> 28


@inline
def _same(a: Array, b: Array) -> bool:
    if len(a) != len(b):
        return False
    k = 0
    while k < len(a) and a[k] == b[k]:
        k += 1
    return k == len(a)
