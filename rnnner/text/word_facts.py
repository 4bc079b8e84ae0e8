"""What is known of a word is worked out once, however many batches it occurs in."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

_MOST_WORDS = 1 << 17
_LONGEST_WORD = 40


class WordFacts(dict[str, int]):
    """Remembers a function from a word to a number. Threads can only store equal values."""

    def __init__(self, fact_of: Callable[[str], int]) -> None:
        self._fact_of = fact_of

    def of(self, words: Sequence[str]) -> np.ndarray:
        return np.fromiter(map(self.__getitem__, words), np.int64, len(words))

    def __missing__(self, word: str) -> int:
        fact = self._fact_of(word)
        if len(self) >= _MOST_WORDS:
            self.clear()  # the common words are back within a batch
        if len(word) <= _LONGEST_WORD:
            self[word] = fact
        return fact

    def __reduce__(self) -> tuple[Any, ...]:
        return WordFacts, (self._fact_of,)
