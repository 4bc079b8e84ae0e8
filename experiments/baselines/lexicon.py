"""Longest-match look-up of disease names in a sentence."""

import re
from collections.abc import Iterable, Sequence

from experiments.baselines.word_features import stem


def _keys(text: str) -> list[str]:
    # Acronyms keep their case, so that ALL does not match "all".
    parts = re.findall(r"[^\W\d_]+|\d+", text)
    return [part if part.isupper() and len(part) > 1 else stem(part.lower()) for part in parts]


class Lexicon:
    """Matches ignore punctuation and inflection, and so suit any tokeniser."""

    def __init__(self, names: Iterable[str]) -> None:
        self.names = set()
        for name in names:
            # A name of several words in capitals is not an acronym.
            self.names.add(tuple(_keys(name.lower() if " " in name and name.isupper() else name)))
        self.prefixes = {name[:n] for name in self.names for n in range(1, len(name) + 1)}

    def tags(self, words: Sequence[str]) -> list[str]:
        """A BIOES letter for each word."""
        keys = [tuple(_keys(word)) for word in words]
        tags = ["O"] * len(words)
        first = 0
        while first < len(words):
            length = self._longest_match(keys, first)
            if length:
                tags[first : first + length] = f"B{'I' * (length - 2)}E" if length > 1 else "S"
            first += length or 1
        return tags

    def _longest_match(self, keys: list[tuple[str, ...]], first: int) -> int:
        longest = 0
        seen: tuple[str, ...] = ()
        for last in range(first, len(keys)):
            seen += keys[last]
            if seen not in self.prefixes:
                break
            if keys[last] and seen in self.names:
                longest = last - first + 1
        return longest
