"""Make typeset text look like the plain ASCII prose that the models learn from."""

import unicodedata
from functools import lru_cache

from rnnner.text.characters import BLANKS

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
