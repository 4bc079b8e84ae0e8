"""Which line ends part paragraphs or the items of a list, and which only wrap prose."""

import re
from collections.abc import Iterator
from itertools import accumulate, compress, groupby

from rnnner.text.english import FUNCTION_WORDS, word_set

_BLANK_LINE = re.compile(r"\n[^\S\n]*\n|\r[ \t]*\r")
_BULLET = re.compile(r"\s*(?:[-*+·–—]\s|[-*](?=[A-Z]))")
_NUMBER = re.compile(r"\s*\(?(?:\d{1,3}|[a-z]|[ivx]{1,4})[.)]\s")
_STOP = re.compile(r"[.?!](?:\s|$)")
_CLAUSE_WORDS = word_set("""
    are be been can could did had has have he is it may she that these they this was we were which
    who will would
""")
_NARROWEST_COLUMN, _FULL = 25, 0.75  # characters; and the share of a column that a full line takes


def item_starts(text: str) -> Iterator[int]:
    """Where the lines start that are items of lists."""
    start = 0
    for is_blank, paragraph in groupby(text.splitlines(keepends=True), str.isspace):
        lines = list(paragraph)
        *inner, end = list(accumulate(map(len, lines), initial=start))[1:]
        if _BULLET.match(lines[0]) or _NUMBER.match(lines[0]):
            yield start
        if inner and not is_blank:
            yield from compress(inner, _partings([line.strip() for line in lines]))
        start = end


def paragraph_starts(text: str) -> Iterator[int]:
    return (blank_line.end() for blank_line in _BLANK_LINE.finditer(text))


def _partings(lines: list[str]) -> Iterator[bool]:
    """For each line of a paragraph but the first, whether it starts a new item."""
    numbered = sum(bool(_NUMBER.match(line)) for line in lines) > 1
    width = max(map(len, lines))
    is_prose = any(_has_clause(line) or _STOP.search(line, 5) for line in lines)
    in_lower_case = len(lines) > 2 and 2 * sum(line[0].islower() for line in lines) > len(lines)
    for line, following in zip(lines, lines[1:]):
        full = len(line) + 1 + len(following.split()[0]) >= _FULL * max(width, _NARROWEST_COLUMN)
        if _BULLET.match(following) or (numbered and _NUMBER.match(following)):
            yield True
        elif _is_unfinished(line) or _has_clause(line) or (is_prose and full):
            yield False
        elif following[0].islower():
            yield in_lower_case and not _has_clause(following) and not _STOP.search(following)
        else:
            yield following[0].isupper() and not _has_clause(following)


def _has_clause(line: str) -> bool:
    words = line.split()
    return words[0].lower() in _CLAUSE_WORDS or not _CLAUSE_WORDS.isdisjoint(words)


def _is_unfinished(line: str) -> bool:
    return line[-1] in ",-‐\u00ad/(&" or line.split()[-1] in FUNCTION_WORDS
