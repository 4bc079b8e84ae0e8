"""The projections x U + b of common words, kept from batch to batch.

A word is known by all that the network is told of it, and its projection does not depend on the
words beside it in a product. So a remembered row equals a fresh one, bit for bit.
"""

from collections.abc import Callable

import numpy as np

from rnnner.features.encoded import Words
from rnnner.nn.tuned.arrays import empty
from rnnner.nn.tuned.jit import inline, kernel

Array = np.ndarray
_KEPT_BYTES, _MOST_KEPT = 32 << 20, 1 << 15
_KEY = 32  # numbers in a key; a word with too many characters for it is not kept
_SHORT_TEXT = 2000  # tokens; in a longer text, a word that occurs once is not worth its row
_TOO_LONG = _EMPTY = -1


class Projections:
    """The first words to prove common stay. The rows after theirs serve one batch's other words."""

    def __init__(self, columns: int, dtype: np.dtype, most_words: int) -> None:
        self._capacity = min(_MOST_KEPT, _KEPT_BYTES // (columns * dtype.itemsize))
        self._table = empty(self._capacity + most_words, columns, dtype)  # untouched rows are free
        self._keys = np.empty((self._capacity, _KEY), np.int32)
        self._slots = np.full(2 * _MOST_KEPT, _EMPTY, np.int32)  # a hash table of rows
        self._count = np.zeros(1, np.int64)  # kernels change it, so Ctrl-C cannot come between

    def of(
        self, words: Words, rows: Array, project: Callable[[Words, Array], object]
    ) -> tuple[Array, Array]:
        """A table that holds until the next call, and each token's row in it."""
        V, kept = len(words.ids), self._count.item()
        keys, places = np.zeros((V, _KEY), np.int32), np.empty(V, np.int64)
        _look_up(places, keys, *words, self._slots, self._keys)
        uses = np.bincount(rows, minlength=V)
        new = np.flatnonzero((places == _EMPTY) & (uses > 0))
        if len(new):
            common = (uses[new] > (len(rows) > _SHORT_TEXT)) & (keys[new, 0] != _TOO_LONG)
            new = np.concatenate([new[common], new[~common]])
            places[new] = np.arange(kept, kept + len(new))
            project(words.take(new), self._table[kept : kept + len(new)])
            staying = new[: min(np.count_nonzero(common), self._capacity - kept)]
            _keep(self._slots, self._keys, self._count, keys, staying)
        return self._table, places[rows]


@kernel
def _look_up(
    places: Array,
    keys: Array,
    ids: Array,
    marks: Array,
    spelling: Array,
    chars: Array,
    slots: Array,
    known: Array,
) -> None:
    """A key is the number of characters, then the ids, the marks and the characters."""
    for w in range(len(ids)):
        key, spelt = keys[w], chars[spelling[w, 0] : spelling[w, 1]]
        if 1 + ids.shape[1] + marks.shape[1] + len(spelt) > _KEY:
            key[0], places[w] = _TOO_LONG, _EMPTY
        else:
            key[0] = len(spelt)
            _append(key, _append(key, _append(key, 1, ids[w]), marks[w]), spelt)
            places[w] = slots[_slot(key, slots, known)]


@kernel
def _keep(slots: Array, known: Array, count: Array, keys: Array, staying: Array) -> None:
    for w in staying:
        slots[_slot(keys[w], slots, known)] = count[0]
        _append(known[count[0]], 0, keys[w])
        count[0] += 1


@inline
def _append(key: Array, at: int, numbers: Array) -> int:
    for k in range(len(numbers)):
        key[at + k] = numbers[k]
    return at + len(numbers)


@inline
def _slot(key: Array, slots: Array, known: Array) -> int:
    """Where the key is, or would go. The table is at most half full."""
    mixed = 0
    for k in range(_KEY):
        mixed += int(key[k]) * _FACTORS[k]
    slot = (mixed >> 12) & (len(slots) - 1)
    while slots[slot] != _EMPTY and not _same(known[slots[slot]], key):
        slot = (slot + 1) & (len(slots) - 1)
    return slot


@inline
def _same(a: Array, b: Array) -> bool:
    differences = 0
    for k in range(_KEY):
        differences |= a[k] ^ b[k]
    return differences == 0


_FACTORS = np.array([pow(48271, k + 3, 2**31 - 1) for k in range(_KEY)], np.int64)
