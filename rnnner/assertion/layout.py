"""How a statement stands on the page: its line, indent, bullet and section."""

import re
from bisect import bisect_left, bisect_right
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


class Page:
    """One document of a batch."""

    def __init__(
        self, number: int, document: Document, analysis: Analysis, reading: Reading
    ) -> None:
        self.number, self.analysis, self.reading = number, analysis, reading
        self.origin = analysis.origins[number]
        self._passages = sorted([(0, 0, ""), *document.passage_sections()])
        self._edges = sorted([document.title_end or 0, *(start for start, _, _ in self._passages)])
        self._stop = int(reading.documents.searchsorted(number, "right"))

    def statements_from(self, first: int) -> Iterator[Statement]:
        return map(self._statement, range(first, self._stop))

    def _statement(self, number: int) -> Statement:
        analysis, reading, text = self.analysis, self.reading, self.analysis.text
        unit, stop = reading.offsets[number : number + 2].tolist()
        token = reading.openings[number]
        start = int(analysis.starts[token])
        is_last = number + 1 == len(reading.openings)
        end = len(text) if is_last else analysis.starts[reading.openings[number + 1]]
        gap = text[max(analysis.ends[token - 1], self.origin) : start] if token else ""
        lines = _LINE_END.split(gap)
        at = start - self.origin
        is_block = "\u2029" in gap or bisect_left(self._edges, at - len(gap)) < bisect_right(
            self._edges, at
        )
        _, passage_end, section = self._passages[bisect_left(self._passages, (at + 1,)) - 1]
        bullet = _BULLET.match(text, start)
        return Statement(
            sentence=sentence_of(reading.senses[unit:stop].tobytes()),
            origin=unit - 1,
            text=text[start:end].rstrip(),
            start=start,
            place=NEXT_PARAGRAPH if is_block else min(len(lines) - 1, NEXT_PARAGRAPH),
            indent=len(lines[-1].expandtabs(4)) if len(lines) > 1 else 0,
            bullet=bullet.lastgroup if bullet else None,
            section=section if at < passage_end else None,
        )
