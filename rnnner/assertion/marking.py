"""The stage that sets `Mention.assertion` and `Mention.context`."""

import re
from collections.abc import Iterable

import numpy as np

from rnnner.assertion import roles as r
from rnnner.assertion.grammar import sentence_of
from rnnner.assertion.headings import HEADINGS, mark_under_headings
from rnnner.assertion.layout import statements_from
from rnnner.assertion.problem_list import history_entries
from rnnner.assertion.reading import Reading, read
from rnnner.assertion.rules import CUES, marks_of
from rnnner.assertion.scopes import EXCLUSION, FAMILY, PAST, meaning
from rnnner.assertion.tables import excluded_in_table, is_table_header
from rnnner.text.analysis import Analysis, analysis_of
from rnnner.text.document import Document
from rnnner.text.drafts import changed
from rnnner.text.stage import Stage

_DEEPEST = 4  # a mention inside more mentions than this gets the marks of one around it
_MEANINGS = [meaning(marks) for marks in range(2 * EXCLUSION)]
_SECTIONS = {
    EXCLUSION: re.compile(r"(?i)[\W\d]*(?:(?:key|main|major)\W)?(?:exclusion|non\W?inclusion)"),
    FAMILY: re.compile(r"(?i)[\W\d]*family.history"),
    PAST: re.compile(r"(?i)[\W\d]*(?:past.)?(?:past|medical).history"),
}


def _flags(*groups: Iterable[int]) -> np.ndarray:
    """For each sense, a bit for each group that it is in."""
    senses = np.arange(256)
    bits = [np.isin(senses, list(group)) << bit for bit, group in enumerate(groups)]
    return np.sum(bits, axis=0, dtype=np.uint8)


_FLAGS = _flags([r.NAME], CUES, HEADINGS)
_HAS_NAME, _HAS_CUE, _HAS_HEADING = 1, 2, 4


def load_marker() -> Stage:
    """A stage that gives each mention its assertion and its context."""
    return mark_documents


def mark_documents(documents: list[Document]) -> list[Document]:
    if not any(document.mentions for document in documents):
        return list(documents)
    marks = iter(_marks_of_mentions(analysis_of(documents), documents).tolist())
    marked = []
    for document in documents:
        mentions = []
        for mention, from_section in zip(document.mentions, _section_marks(document)):
            assertion, context = _MEANINGS[next(marks) | from_section]
            mentions.append(changed(mention, assertion=assertion, context=context))
        marked.append(changed(document, mentions=tuple(mentions)) if mentions else document)
    return marked


def _section_marks(document: Document) -> list[int]:
    """What each mention gets from a section with a name such as "exclusion criteria"."""
    marks = [0] * len(document.mentions)
    for start, end, section in document.passage_sections() if document.passages else ():
        for mark, name in _SECTIONS.items():
            if name.match(section):
                for i, mention in enumerate(document.mentions):
                    marks[i] |= mark * (start <= mention.start < end)
    return marks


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
    flags = np.bitwise_or.reduceat(_FLAGS[reading.senses], offsets[:-1])
    cued = np.flatnonzero(flags & (_HAS_NAME | _HAS_CUE) == _HAS_NAME | _HAS_CUE)
    for start, stop in zip(offsets[cued].tolist(), offsets[cued + 1].tolist()):
        for word, mark in marks_of(sentence_of(senses[start:stop])).items():
            marks[start - 1 + word] = mark
    for unit in history_entries(reading, analysis, documents):
        marks[unit] = PAST

    leads_on = reading.senses[offsets[1:] - 1] == r.COLON
    leads_on[:-1] |= np.isin(reading.openings[1:], analysis.items)
    may_head = (flags & _HAS_HEADING > 0) | (leads_on & (flags & _HAS_CUE > 0))
    done = -1
    for first in np.flatnonzero(may_head).tolist():
        if offsets[first] > done:
            document = documents[reading.documents[first]]
            last = mark_under_headings(statements_from(first, reading, analysis, document), marks)
            done = last.origin + 1
            if is_table_header(last):
                for unit in excluded_in_table(last, reading, analysis):
                    marks[unit] |= EXCLUSION
    return np.frombuffer(marks, np.uint8)
