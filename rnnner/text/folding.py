"""Make typeset text look like the plain ASCII prose that the models learn from."""

import re
import unicodedata
from functools import lru_cache

from rnnner.text.characters import BLANKS
from rnnner.text.english import LETTERED_WORDS, SHORT_WORDS

_GREEK_NAMES = """alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron
    pi rho sigma sigma tau upsilon phi chi psi omega"""
_GREEK = dict(zip("αβγδεζηθικλμνξοπρςστυφχψω", _GREEK_NAMES.split()))
_LETTERS = _GREEK | {
    "æ": "ae", "œ": "oe", "ø": "o", "ł": "l", "đ": "d", "ð": "d", "þ": "th", "ħ": "h",
    "ɑ": "alpha", "ɛ": "epsilon", "ɣ": "gamma",
}  # fmt: skip
_SIGNS = {
    "‘’‚‛′‵´ʹʻʼ‹›": "'", "“”„‟″‶«»": '"', "−⁃˗": "-", "⁄∕": "/", "×": "x", "·•∙⋅。": ".",
    "≤⩽≦": "<=", "≥⩾≧": ">=", "±": "+/-", "∼≈˜": "~", "∗": "*", "ß": "ss", "ẞ": "SS", "ı": "i",
    "∆": "Delta", "≠": "!=",
}  # fmt: skip
_ASCII = (
    {letter.upper(): name.capitalize() for letter, name in _LETTERS.items()}
    | _LETTERS
    | {sign: plain for signs, plain in _SIGNS.items() for sign in signs}
)

LOWER_CASE_RUN = re.compile("[a-z]{3}")
_WORD = re.compile(r"[^\W_](?:[^\W_]|[\u00ad\u0300-\u036f])*")
_VOWEL = re.compile("[aeiouy]")


def fold(word: str) -> str:
    """The word in ASCII, in its own case. Characters with no ASCII form stay as they are."""
    if word.isascii():
        return word
    return "".join(map(_fold_character, word)) or word


@lru_cache(maxsize=4096)
def _fold_character(character: str) -> str:
    if character in _ASCII:
        return _ASCII[character]
    if character in BLANKS:
        return " " if character.isspace() else ""
    category = unicodedata.category(character)
    if category == "Pd":
        return "-"
    if category == "Mn":
        return ""
    parts = unicodedata.normalize("NFKD", character)
    if parts == character:
        return character
    folded = "".join(map(_fold_character, parts))
    return folded if folded.isascii() and " " not in folded else character


def recase(sentence: str) -> str:
    """Prose set in capitals, in sentence case and at the same length; anything else unchanged.

    Likely acronyms keep their capitals: words with a digit or no vowel, and short words that are
    not common English.
    """
    if LOWER_CASE_RUN.search(sentence):
        return sentence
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
