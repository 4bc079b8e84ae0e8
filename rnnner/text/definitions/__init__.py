"""What a document says that its abbreviations stand for.

`layouts` finds where a definition may stand, `spelling_out` aligns a short form's letters with the
words there, and `choosing` keeps the places where that is cheap.
"""

from typing import NamedTuple

import numpy as np

from rnnner.text.cleaning import visible
from rnnner.text.definitions.choosing import chosen
from rnnner.text.definitions.layouts import find_places
from rnnner.text.definitions.words import ACRONYM, EQUALS, FACTS, OPENER, Words
from rnnner.text.document import Span
from rnnner.text.tokens import Tokens

Array = np.ndarray


class Definition(NamedTuple):
    short: str
    long: str  # written out, and as it would be typed
    short_span: Span
    long_span: Span
    head_end: int  # where the last word of `long` ends: past the span, if another name shares it


def find_definitions(text: str) -> list[Definition]:
    """Every definition in one text, in order. A batch has them in its `Analysis`."""
    tokens = Tokens(text)
    rows = definition_tokens(tokens, np.array([0, len(tokens.words)]))
    return definitions_at(rows, tokens, np.zeros(len(rows), np.int64))


def definition_tokens(tokens: Tokens, offsets: Array) -> Array:
    """[A, 6] the first token and the stop of each short form, long form and shared head.

    A long form that shares no head has an empty one at its end. None leaves its sentence.
    """
    facts = FACTS.of(tokens.forms)
    if not (facts & (OPENER | EQUALS | ACRONYM)).any():
        return np.empty((0, 6), np.int64)
    words = Words(facts[tokens.words], tokens.gaps, tokens.words, *tokens.spelling)
    return chosen(find_places(words.facts, words.gaps, offsets), words)


def definitions_at(rows: Array, tokens: Tokens, origins: Array) -> list[Definition]:
    """The records of those rows, each with its offsets counted from its origin."""
    if not len(rows):
        return []
    text, found = tokens.text, []
    starts, ends = tokens.starts.take(rows[:, 0::2], mode="clip"), tokens.ends[rows[:, 1::2] - 1]
    columns = origins.tolist(), *starts.T.tolist(), *ends.T.tolist()
    for origin, short_start, start, head_start, short_end, end, head_end in zip(*columns):
        long = (
            text[start:end] if end == head_end else f"{text[start:end]} {text[head_start:head_end]}"
        )
        spans = (short_start - origin, short_end - origin), (start - origin, end - origin)
        found.append(
            Definition(text[short_start:short_end], visible(long), *spans, head_end - origin)
        )
    return found
