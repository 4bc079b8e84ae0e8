"""Marking the tokens that spell a name from a list, as a hint to the network."""

from collections.abc import Iterable
from typing import Any

import numpy as np

from rnnner.features.tokenised import Tokenised, tokenise
from rnnner.text.document import Document

OUTSIDE, SINGLE, FIRST, MIDDLE, LAST = PLACES = range(5)
_END = ""  # in the trie, the key that says a name ends here
_IGNORED = {"-", "'", "s"}  # so "Sjogren's", "Sjogrens" and "Sjogren" all match


class Lexicon:
    def __init__(self, names: Iterable[str]) -> None:
        self.names = sorted(set(names))
        self._trie: dict[str, Any] = {}
        tokens = tokenise([Document("", name) for name in self.names])
        keys = _keys(tokens)
        cuts = tokens.document_offsets().tolist()
        for first, end in zip(cuts, cuts[1:]):
            node = self._trie
            for key in keys[first:end]:
                if key is not None:
                    node = node.setdefault(key, {})
            node[_END] = True

    def places(self, tokens: Tokenised) -> np.ndarray:
        """Each token's place in the longest name that covers it, seeking from the left."""
        keys = _keys(tokens)
        places = np.full(len(keys), OUTSIDE)
        done = 0
        for first in [n for n, key in enumerate(keys) if key in self._trie]:
            if first >= done and (end := self._longest(keys, first)):
                places[first:end] = MIDDLE
                places[end - 1], places[first] = LAST, FIRST if end > first + 1 else SINGLE
                done = end
        return places

    def _longest(self, keys: list[str | None], first: int) -> int:
        node, end = self._trie, 0
        for n in range(first, min(first + 32, len(keys))):
            if (key := keys[n]) is not None:
                if key not in node:
                    break
                node = node[key]
                end = n + 1 if _END in node else end
        return end


def _keys(tokens: Tokenised) -> list[str | None]:
    by_form = [match_key(form) for form in tokens.forms]
    return [by_form[word] for word in tokens.words.tolist()]


def match_key(form: str) -> str | None:
    """What a word is matched by, blind to case, plurals and British spelling. None to skip it."""
    if form in _IGNORED:
        return None
    if form.isupper() and 1 < len(form) <= 4:
        return form  # "WAS" is a disease, and "was" is not
    key = form.lower().replace("ae", "e").replace("our", "or")
    if len(key) > 3:
        key = key[:-3] + "y" if key.endswith("ies") else key.removesuffix("s")
    return key
