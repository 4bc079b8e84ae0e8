"""No name holds half of a pair of brackets."""

import re

from rnnner.text.abbreviations import is_short_form
from rnnner.text.document import Span

BRACKET = re.compile(r"[()\[\]{}]")
_CLOSER = {"(": ")", "[": "]", "{": "}"}
# A part has no punctuation at either end, and no conjunction at its start.
_CORE = re.compile(r"\b(?!(?:and|or)\b)[^\W_](?:.*[^\W_]|)[)\]}]*", re.DOTALL)


def balanced(text: str, start: int, end: int) -> list[Span]:
    """The span if its brackets pair up. Else the span with a last bracket closed, or its parts.

    "deficiency (type 1" gains its ")". "TB) infection" becomes "TB", and "chronic) gout" "gout".
    """
    stray = _stray_brackets(text, start, end)
    if not stray:
        return [(start, end)]
    closes_next = len(stray) == 1 and _CLOSER.get(text[stray[0]]) == text[end : end + 1]
    if closes_next and not is_short_form(text[stray[0] + 1 : end]):
        return [(start, end + 1)]
    cuts = [start - 1, *stray, end]
    cores = (_CORE.search(text, left + 1, right) for left, right in zip(cuts, cuts[1:]))
    parts = [c.span() for c in cores if c and not _stray_brackets(text, *c.span())]
    acronyms = [(a, b) for a, b in parts if is_short_form(text[a:b])]
    outside = [(a, b) for a, b in parts if not _is_bracketed(text, a, b, stray)]
    if parts and parts[0] in acronyms:  # the name came before the bracket, and this is its end
        return acronyms
    return sorted({*acronyms, *outside})


def _stray_brackets(text: str, start: int, end: int) -> list[int]:
    opened: list[int] = []
    stray = []
    for match in BRACKET.finditer(text, start, end):
        if match[0] in _CLOSER:
            opened.append(match.start())
        elif opened and _CLOSER[text[opened[-1]]] == match[0]:
            opened.pop()
        else:
            stray.append(match.start())
    return sorted(stray + opened)


def _is_bracketed(text: str, start: int, end: int, stray: list[int]) -> bool:
    closes_after = text[stray[0]] not in _CLOSER and end <= stray[0]
    return closes_after or (text[stray[-1]] in _CLOSER and start > stray[-1])
