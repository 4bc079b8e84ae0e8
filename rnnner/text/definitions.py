"""What a document says that its abbreviations stand for."""

from typing import NamedTuple

from rnnner.text.abbreviations import find_abbreviations
from rnnner.text.cleaning import visible
from rnnner.text.document import Span


class Definition(NamedTuple):
    short: str
    long: str  # written out, and as it would be typed
    short_span: Span
    long_span: Span
    head_end: int  # where the last word of `long` ends: past the span, if another name shares it


def find_definitions(text: str) -> list[Definition]:
    """Every definition, in the order of the text."""
    return bracketed_definitions(text)


def bracketed_definitions(text: str) -> list[Definition]:
    return [
        Definition(text[slice(*short)], visible(text[slice(*long)]), short, long, long[1])
        for short, long in find_abbreviations(text)
    ]
