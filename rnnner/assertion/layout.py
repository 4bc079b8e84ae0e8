"""How a statement stands on the page: its line, indent, bullet and section."""

import re
from bisect import bisect_right
from collections.abc import Iterator
from typing import NamedTuple

from rnnner.assertion.grammar import Sentence, sentence_of
from rnnner.assertion.reading import Reading
from rnnner.text.analysis import Analysis
from rnnner.text.document import Document

SAME_LINE, NEXT_LINE, NEXT_PARAGRAPH = range(3)

_BULLET = re.compile(
    r"""(?P<sign> [-*+·–—o]\s | [-*](?=\w) | [~•◦▪▫‣●○■□➢►✓✔☐\uf0b7] )
      | (?P<number> \(?[A-Z]?\d{1,3} (?: (?:\.\d\d?)*[.):-] | (?:\.\d\d?)+ ) (?=\s|$) )
      | (?P<letter> \(?(?:[a-zA-Z]|[ivx]{1,4})[.)](?=\s|$) )""",
    re.VERBOSE,
)
_LINE_END = re.compile(r"\r\n?|\n")


class Statement(NamedTuple):
    sentence: Sentence
    origin: int  # word i of the sentence is unit origin + i of the batch
    text: str
    start: int  # in the analysis's text
    place: int  # SAME_LINE, NEXT_LINE or NEXT_PARAGRAPH
    indent: int
    bullet: str | None  # "sign", "number" or "letter"
    section: str | None


def statements_from(
    first: int, reading: Reading, analysis: Analysis, document: Document
) -> Iterator[Statement]:
    """The statement of that number, and the rest of its document."""
    text, number = analysis.text, reading.documents[first]
    origin = analysis.origins[number]
    passages = sorted([(0, 0, ""), *document.passage_sections()])
    edges = sorted([document.title_end or 0, *(start for start, _, _ in passages)])
    for s in range(first, reading.documents.searchsorted(number, "right")):
        token, (unit, stop) = reading.openings[s], reading.offsets[s : s + 2].tolist()
        start = int(analysis.starts[token])
        before = max(int(analysis.ends[token - 1]), origin) if token else 0
        after = analysis.starts[reading.openings[s + 1]] if stop < len(reading.senses) else None
        lines = _LINE_END.split(text[before:start])
        is_block = "\u2029" in text[before:start] or start == origin
        is_block |= bisect_right(edges, before - 1 - origin) < bisect_right(edges, start - origin)
        _, end, section = passages[bisect_right(passages, (start - origin + 1,)) - 1]
        bullet = _BULLET.match(text, start)
        yield Statement(
            sentence_of(reading.senses[unit:stop].tobytes()),
            unit - 1,
            text[start:after].rstrip(),
            start,
            NEXT_PARAGRAPH if is_block else min(len(lines) - 1, NEXT_PARAGRAPH),
            len(lines[-1].expandtabs(4)) if len(lines) > 1 else 0,
            bullet and bullet.lastgroup,
            section if start - origin < end else None,
        )
