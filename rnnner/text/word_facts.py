"""What is known of a word is worked out once, however many batches it occurs in."""

from collections.abc import Callable, Sequence
from functools import cached_property
from threading import Lock
from typing import Any

import numpy as np

_SLOTS = 1 << 17  # of 16 bytes


class Forms(list[str]):
    """Words that several `WordFacts` will be asked about, and that do not change."""

    @cached_property
    def hashes(self) -> np.ndarray:
        return np.fromiter(map(hash, self), np.int64, len(self))


class WordFacts:
    """Remembers a function from a word to a number.

    A word is known by its 64-bit hash, and has one slot, which a later word may take. That is
    several times as fast as a dict of this size, and keeps no strings alive.
    """

    def __init__(self, fact_of: Callable[[str], int]) -> None:
        self._fact_of, self._lock = fact_of, Lock()
        self._slots = np.zeros((_SLOTS, 2), np.int64)  # the hash, which is never 0, and the fact

    def of(self, words: Sequence[str]) -> np.ndarray:
        hashes = (words if isinstance(words, Forms) else Forms(words)).hashes
        places, hashes = hashes & _SLOTS - 1, hashes | 1
        with self._lock:
            remembered = self._slots.take(places, axis=0)
        facts, new = remembered[:, 1].copy(), (remembered[:, 0] != hashes).nonzero()[0]
        if len(new):
            facts[new] = [*map(self._fact_of, map(words.__getitem__, new.tolist()))]
            remembered[:, 0], remembered[:, 1] = hashes, facts
            with self._lock:
                self._slots[places[new]] = remembered[new]
        return facts

    def __reduce__(self) -> tuple[Any, ...]:
        return WordFacts, (self._fact_of,)
