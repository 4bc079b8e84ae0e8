"""The characters that make up words, and those that belong to no token."""

import unicodedata

_BLANK_RANGES = (
    (0x0000, 0x0020),  # controls and the space
    (0x007F, 0x00A0),  # controls and the no-break space
    (0x061C, 0x061C),
    (0x1680, 0x1680),
    (0x180E, 0x180E),
    (0x2000, 0x200F),  # typographic spaces, zero-width characters, direction marks
    (0x2028, 0x202F),
    (0x205F, 0x206F),
    (0x3000, 0x3000),
    (0xFE00, 0xFE0F),  # variation selectors
)

# Invisible, and no break in a word: soft hyphen, zero-width (non-)joiner, word joiners.
JOINERS = "\u00ad\u200c\u200d\u2060\ufeff"
BLANKS = frozenset(JOINERS).union(*(map(chr, range(low, high + 1)) for low, high in _BLANK_RANGES))


def is_word_character(character: str) -> bool:
    """A letter, a digit or a combining mark."""
    return unicodedata.category(character)[0] in "LNM" and character not in BLANKS
