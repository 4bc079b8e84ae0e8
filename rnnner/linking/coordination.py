"""A name that lists several diseases, as the names that it may stand for.

In "breast and ovarian cancer" the first item borrows the last one's ending; in "hepatitis B or C"
the last borrows the first one's beginning. The grammar cannot tell which, so every reading is
offered, and the vocabulary decides.
"""

import re

Items = list[list[str]]

_CONJUNCTION = r"\s(?:and\s?/\s?or|and|or|&)\s|/"
_HAS_CONJUNCTION = re.compile(_CONJUNCTION, re.IGNORECASE)
_SEPARATOR = re.compile(rf",?(?:{_CONJUNCTION})|,\s", re.IGNORECASE)
_WORD = re.compile(r"[A-Za-z]+(?=\d+$)|\d+$|[^\s-]+")  # the stem of "SCA1" can be lent
_MOST_ITEMS, _MOST_LENT = 8, 3


def is_spelt_out(name: str) -> bool:
    """Whether a word joins the items. "Glucose/galactose malabsorption" is one name."""
    return bool(_HAS_CONJUNCTION.search(name.replace("/", " ")))


def readings(name: str) -> Items:
    """For each item of a list, what it may stand for, fullest first. Empty if it is no list."""
    if not _HAS_CONJUNCTION.search(name):
        return []
    items = [words for item in _SEPARATOR.split(name) if (words := _WORD.findall(item.strip()))]
    if not 2 <= len(items) <= _MOST_ITEMS:
        return []
    first, last = items[0], items[-1]
    beginnings = [first[:k] for k in range(1, len(first))][-_MOST_LENT:]
    endings = [last[k:] for k in range(1, len(last))][:_MOST_LENT]
    found = []
    for item in items:
        before = [[]] if item is first else [[], *beginnings]
        after = [[]] if item is last else [[], *endings]
        forms = sorted(([*b, *item, *a] for b in before for a in after), key=len, reverse=True)
        found.append([" ".join(form) for form in forms])
    return found
