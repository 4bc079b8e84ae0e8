"""Give back to a text with no capitals those that reading it depends on."""

import re

from rnnner.text.definitions import find_definitions
from rnnner.text.english import FUNCTION_WORDS

_BRACKETED = re.compile(r"(?<=[(\[])[a-z][a-z\d/-]{1,7}(?=[)\];,])")
_WORD = re.compile(r"\b[a-z][a-z\d]*\b")
_SENTENCE_START = re.compile(r"(?<=[a-z\d)%]{4}[.?!] )[a-z]")


def with_capitals(text: str) -> str:
    """Capitals at the starts of sentences and in defined short forms, at the same length."""
    if not text.islower():
        return text
    guess = _BRACKETED.sub(lambda match: match[0].upper(), text)
    defined = [own.short_span for own in find_definitions(guess)] if guess != text else []
    words = {word for start, end in defined for word in _WORD.findall(text[start:end])}
    words = {word for word in words - FUNCTION_WORDS if len(word) > 1}
    characters = list(_WORD.sub(lambda m: m[0].upper() if m[0] in words else m[0], text))
    for start, end in defined:
        characters[start:end] = guess[start:end]
    return _SENTENCE_START.sub(lambda match: match[0].upper(), "".join(characters))
