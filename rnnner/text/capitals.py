"""Prose that is set in capitals, read as if it were in sentence case."""

import re

import numpy as np

from rnnner.nn.tuned.jit import kernel
from rnnner.text.characters import BLANKS
from rnnner.text.english import LETTERED_WORDS, SHORT_WORDS
from rnnner.text.folding import fold

Array = np.ndarray
_A, _Z, _SMALL_A, _SMALL_Z = map(ord, "AZaz")
_BLANKS = "".join(BLANKS)
_WORD = re.compile(r"[^\W_](?:[^\W_]|[\u00ad\u0300-\u036f])*")
_VOWEL = re.compile("[aeiouy]")


def recased(text: str, codes: Array, sentences: Array) -> str:
    """The text, with each of its `sentences` [S, 2] recased. The same object, if none changes."""
    in_capitals = np.empty(len(sentences), bool)
    _find_capitals(in_capitals, codes, sentences)
    pieces: list[str] = []
    done = 0
    for start, end in sentences[in_capitals].tolist():
        old = text[start:end].strip(_BLANKS)
        if (new := _recase(old)) != old:
            start = text.index(old, start)
            pieces += text[done:start], new
            done = start + len(old)
    return "".join([*pieces, text[done:]]) if pieces else text


@kernel
def _find_capitals(in_capitals: Array, codes: Array, sentences: Array) -> None:
    """Mark the sentences that may have a capital, and never have three small letters in a row."""
    for s in range(len(sentences)):
        run, may_have_capital = 0, False
        for code in codes[sentences[s, 0] : sentences[s, 1]]:
            may_have_capital |= _A <= code <= _Z or code > 127
            run = run + 1 if _SMALL_A <= code <= _SMALL_Z else 0
            if run == 3:
                break
        in_capitals[s] = may_have_capital and run < 3


def _recase(sentence: str) -> str:
    """Prose set in capitals, in sentence case and at the same length; anything else unchanged.

    Likely acronyms keep their capitals: words with a digit or no vowel, and short words that are
    not common English.
    """
    words = list(_WORD.finditer(sentence))
    if len(words) < 2 and len(sentence) <= len("CADASIL."):  # alone, it may be a long acronym
        return sentence
    if 4 * sum(map(str.islower, sentence)) > sum(map(str.isupper, sentence)):
        return sentence
    characters = list(sentence)
    previous = ""
    for word in words:
        start, end = word.span()
        if _is_ordinary(sentence, start, end, previous):
            for i in range(start if previous else start + 1, end):
                characters[i] = sentence[i].lower()[0]
        previous = word[0].lower()
    return "".join(characters)


def _is_ordinary(sentence: str, start: int, end: int, previous: str) -> bool:
    word = sentence[start:end]
    if not word.isupper():
        return False
    plain = fold(word).lower()
    if plain == "s":
        return start > 0 and fold(sentence[start - 1]) == "'"
    if plain == "a":
        return previous not in LETTERED_WORDS and sentence[end : end + 1].isspace()
    if len(word) == 1:
        return len(plain) > 1  # a Greek letter
    if sentence[start - 1 : start] == "(" and sentence[end : end + 1] == ")" and len(word) < 8:
        return False  # "(MELAS)"
    if len(plain) <= 4:
        return plain in SHORT_WORDS
    return plain.isalpha() and _VOWEL.search(plain) is not None
