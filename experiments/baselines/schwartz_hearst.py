"""Abbreviations defined in a text as "long form (SF)", after Schwartz & Hearst (2003)."""

import re
from typing import NamedTuple

from rnnner.text.document import Span
from rnnner.text.english import FUNCTION_WORDS

_REACH = 160  # characters before the bracket in which a long form is sought

_SHORT_FORM = re.compile(
    r"""\( \s{0,2}
    ( (?=[^\s)\];,]{0,9}[A-Z]) [^\W_] [\w/+&'.‐‑–-]{1,9} (?:\ (?:[A-Z\d]{1,4}))? )
    \s{0,2} (?:[)\];] | [,:]\s)""",
    re.VERBOSE,
)
# Both are matched on reversed text. A long form holds no bracket, clause end or sentence end.
_CLAUSE = re.compile(r"\s*([^()\[\];:!?=]*)")
_WORD = re.compile(r"[^\W_]+(?:['’][^\W_]+)?")


class Abbreviation(NamedTuple):
    short: Span
    long: Span


def find_abbreviations(text: str) -> list[Abbreviation]:
    """Every definition, in the order of the text."""
    found = []
    for match in _SHORT_FORM.finditer(text.replace("[", "(")):  # one opener is faster to seek
        bracket = match.start()
        clause = _CLAUSE.match(text[max(bracket - _REACH, 0) : bracket][::-1])
        assert clause
        backwards = clause[1].partition(" .")[0]
        if length := _long_form_length(match[1], backwards):
            end = bracket - clause.start(1)
            found.append(Abbreviation(match.span(1), (end - length, end)))
    return found


def _long_form_length(short: str, backwards: str) -> int:
    """How many characters of the reversed clause spell out `short`; 0 if none do."""
    lower = backwards.replace("İ", "I").lower()  # the one letter that grows in lower case
    letters = [c for c in short.lower()[::-1] if c.isalnum()]
    if len(letters) < 2:
        return 0
    length = _spell_out(letters, lower)
    words = backwards[:length].split()
    too_long = len(words) > min(len(letters) + 5, 2 * len(letters))
    return 0 if too_long or length <= len(short) or short[::-1] in words else length


def _spell_out(letters: list[str], backwards: str) -> int:
    """Prefer plain initials, then the shorter of a subsequence and reordered initials."""
    initials, end = [], 0
    for _, word in zip(letters, _WORD.finditer(backwards)):
        end = word.end()
        initials.append(backwards[end - 1])
    if initials == letters:
        return end
    length = _by_subsequence(letters, backwards)
    if 0 < length <= end or sorted(initials) != sorted(letters):
        return length
    # "myotonic dystrophy (DM)"
    return end if FUNCTION_WORDS.isdisjoint(backwards[:end][::-1].split()) else length


def _by_subsequence(letters: list[str], backwards: str) -> int:
    """The shortest ending that has the letters in order, the first at the start of a word."""
    end = 0
    for letter in letters:
        end = backwards.find(letter, end) + 1
        if not end:
            return 0
    while end and backwards[end : end + 1].isalnum():
        end = backwards.find(letters[-1], end) + 1
    return end
