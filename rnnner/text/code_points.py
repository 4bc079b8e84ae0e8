"""A text as an array, and what the compiled passes need to know of each character."""

import numpy as np

from rnnner.text.characters import BLANKS, JOINERS, is_word_character

BLANK, JOINER, LINE_END, SYMBOL, IN_WORD, ALPHANUMERIC, DIGIT, BULLET = (1 << k for k in range(8))

_LINE_ENDS, _BULLETS = "\n\r\u2029", "•◦▪▫‣●○■□➢►✓✔☐\uf0b7"


def _traits_of(character: str) -> int:
    if character in BLANKS:
        return BLANK | JOINER * (character in JOINERS) | LINE_END * (character in _LINE_ENDS)
    if is_word_character(character):
        return IN_WORD | ALPHANUMERIC * character.isalnum() | DIGIT * character.isdecimal()
    return SYMBOL | BULLET * (character in _BULLETS)


# The bits above, for every character that `code_points` has met. Threads only write equal values.
TRAITS = np.zeros(0x110000, np.uint8)
TRAITS[:128] = [_traits_of(chr(code)) for code in range(128)]


def code_points(text: str) -> np.ndarray:
    """The text as a read-only uint32 array, indexed like the string."""
    codes = np.frombuffer(text.encode("utf-32-le", "surrogatepass"), "<u4")
    if not text.isascii():
        rare = codes[codes > 127]
        for code in set(rare[TRAITS[rare] == 0].tolist()):
            TRAITS[code] = _traits_of(chr(code))
    return codes
