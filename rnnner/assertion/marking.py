"""The stage that sets `Mention.assertion` and `Mention.context`."""

import re
from bisect import bisect_left
from collections.abc import Iterable
from functools import lru_cache
from itertools import groupby

import numpy as np

from rnnner.assertion.grammar import sentence_of
from rnnner.assertion.headings import mark_under_headings
from rnnner.assertion.layout import Page
from rnnner.assertion.problem_list import history_entries
from rnnner.assertion.reading import Reading, read
from rnnner.assertion.rules import marks_of
from rnnner.assertion.scopes import EXCLUSION, FAMILY, PAST, SPARED, meaning
from rnnner.assertion.screening import screen
from rnnner.assertion.tables import excluded_in_table, is_table_header
from rnnner.text.analysis import Analysis, analysis_of
from rnnner.text.document import Document, Mention
from rnnner.text.stage import Stage
from rnnner.text.unfrozen import new_mention, with_mentions

_DEEPEST = 4  # a mention inside more mentions than this gets the marks of one around it
_MEANINGS = [meaning(marks) for marks in range(2 * SPARED)]
_SECTIONS = {
    EXCLUSION: re.compile(r"(?i)[\W\d]*(?:(?:key|main|major)\W)?(?:exclusion|non\W?inclusion)"),
    FAMILY: re.compile(r"(?i)[\W\d]*family.history"),
    PAST: re.compile(r"(?i)[\W\d]*(?:past.)?(?:past|medical).history"),
}


def load_marker() -> Stage:
    """A stage that gives each mention its assertion and its context."""
    return mark_documents


def mark_documents(documents: list[Document]) -> list[Document]:
    if not any(document.mentions for document in documents):
        return list(documents)
    marks = _marks_of_mentions(analysis_of(documents), documents).tolist()
    marked, first = [], 0
    for document in documents:
        own = marks[first : first + len(document.mentions)]
        first += len(own)
        if document.passages:
            _add_section_marks(document, own)
        marked.append(with_mentions(document, map(_marked, document.mentions, own)))
    return marked


def _marked(m: Mention, marks: int) -> Mention:
    """Naming the fields takes less than half the time of `changed`."""
    assertion, context = _MEANINGS[marks]
    return new_mention(
        m.start, m.end, m.text, m.type, m.score, m.concept, m.fragments, m.parts, m.concept_name,
        m.concept_score, m.long_form, assertion, m.section, context, m.codes,
    )  # fmt: skip


def _add_section_marks(document: Document, marks: list[int]) -> None:
    """Mark the mentions in a section with a name such as "exclusion criteria"."""
    sections = sorted(
        (start, end, mark)
        for start, end, section in document.passage_sections()
        if (mark := _mark_of_section(section))
    )
    for i, mention in enumerate(document.mentions if sections else ()):
        start, end, mark = sections[bisect_left(sections, (mention.start + 1,)) - 1]
        if start <= mention.start < end:
            marks[i] |= mark


@lru_cache(1000)
def _mark_of_section(section: str) -> int:
    return next((mark for mark, name in _SECTIONS.items() if name.match(section)), 0)


def _marks_of_mentions(analysis: Analysis, documents: list[Document]) -> np.ndarray:
    """Mentions may overlap: the outermost are read first, and then those inside them."""
    firsts, stops = analysis.mention_tokens(documents)
    marks = np.zeros(len(firsts), np.uint8)
    pending = np.lexsort((-stops, firsts))
    pending = pending[firsts[pending] < stops[pending]]
    for _ in range(_DEEPEST):
        if not len(pending):
            break
        reached = np.maximum.accumulate(stops[pending])
        is_outer = firsts[pending] >= np.append(0, reached[:-1])
        outer, around = pending[is_outer], is_outer.cumsum() - 1
        reading = read(analysis, firsts[outer], stops[outer])
        marks[pending] = _marks_of_units(reading, analysis, documents)[reading.names[around]]
        is_done = (firsts[pending] == firsts[outer][around]) & (
            stops[pending] == stops[outer][around]
        )
        pending = pending[~is_done]
    return marks


def _marks_of_units(reading: Reading, analysis: Analysis, documents: list[Document]) -> np.ndarray:
    """Python reads only the statements with both a name and a cue, and those under a heading."""
    senses, offsets = reading.senses.tobytes(), reading.offsets
    marks = bytearray(len(senses))
    cued, headings = screen(reading, analysis.items)
    for start, stop in zip(offsets[cued].tolist(), offsets[cued + 1].tolist()):
        for word, mark in marks_of(sentence_of(senses[start:stop])).items():
            marks[start - 1 + word] = mark
    for unit in history_entries(reading, analysis, documents):
        marks[unit] = PAST

    for number, firsts in groupby(headings.tolist(), reading.documents.item):
        _mark_lists(Page(number, documents[number], analysis, reading), firsts, marks)
    return np.frombuffer(marks, np.uint8)


def _mark_lists(page: Page, headings: Iterable[int], marks: bytearray) -> None:
    done = -1  # the first unit of the last statement that was read
    for heading in headings:
        if page.reading.offsets[heading] > done:
            last = mark_under_headings(page.statements_from(heading), marks)
            done = last.origin + 1
            for unit in excluded_in_table(last, page) if is_table_header(last) else ():
                marks[unit] |= EXCLUSION
