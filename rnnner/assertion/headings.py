"""Carry the marks of a heading, such as "Exclusion criteria" or "She denies:", to what it heads.

A heading's marks are those that a name would get if it stood at the heading's end.
"""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from rnnner.assertion import roles as r
from rnnner.assertion.eligibility import opens_section
from rnnner.assertion.forms import ANSWERS
from rnnner.assertion.grammar import main_clause_verb, names_between, noun_phrase, sentence_of
from rnnner.assertion.layout import (
    NEXT_LINE,
    NEXT_PARAGRAPH,
    SAME_LINE,
    Statement,
    is_narrative,
)
from rnnner.assertion.rules import CUES, marks_of
from rnnner.assertion.scopes import ASSERTION_MARKS, EXCLUSION, FAMILY, PAST
from rnnner.assertion.tables import is_table_header

# These may head what follows even without a colon at the line's end.
HEADINGS = {r.EXCLUSION, r.EXCLUDED, r.EXCLUDE, r.BARRED, r.PAST_HISTORY, r.FAMILY_HISTORY}
_HISTORIES = (r.PAST_HISTORY, r.FAMILY_HISTORY)
_LEADS_ON = {r.LINK, r.LIKE, r.EXAMPLE, r.ANY, r.OF, r.WITHOUT, r.SHOW, r.HAVE, r.ABSENT}
_LEADS_ON |= {r.EXCLUDE, r.POSSIBLE, r.SUSPECTED, r.GONE, r.NO}
_LONGEST_LABEL = 5  # words
_NAME, _COLON = bytes([r.NAME]), bytes([r.COLON])
_NUMBER_AT_END = re.compile(r"(?:^|[\s:;.])\d{1,2}\.$")


@dataclass
class Heading:
    statement: Statement
    marks: int
    has_entry: bool  # on its own line: "Exclusion criteria: gout."
    is_prose: bool = False  # "Exclusion criteria were gout and ...", which only numbers continue
    first: Statement | None = None  # the first that it heads on a later line
    is_tight: bool = False  # whether its entries follow each other with no blank line
    asides: int = 0  # paragraphs of prose since its last entry


def marks_under_headings(
    statements: Iterable[Statement],
) -> Iterator[tuple[Statement, dict[int, int]]]:
    """Each statement with its names' inherited marks, for as long as a heading is in force."""
    headings: list[Heading] = []
    previous = None
    for statement in statements:
        headings = [h for h in headings if previous and _goes_on(h, statement, previous)]
        marks = 0
        for heading in headings:
            marks |= 0 if heading.asides else heading.marks
        stop = _next_section(statement)
        yield statement, _inherited(statement, marks, stop)
        if stop < len(statement.sentence.senses):
            headings.clear()
        if (new := _as_heading(statement)) and new.marks & ~marks:
            headings.append(new)
        if not headings:
            return
        previous = statement


def _inherited(statement: Statement, marks: int, stop: int) -> dict[int, int]:
    roles, senses = statement.sentence
    found = dict.fromkeys(names_between(roles, 0, stop), marks & ~ASSERTION_MARKS)
    answered = r.YES in senses or (r.COLON in roles and not ANSWERS.keys().isdisjoint(senses))
    if marks & ASSERTION_MARKS and not answered and not main_clause_verb(statement.sentence):
        found |= dict.fromkeys(noun_phrase(roles, 0), marks)
    return found


def _next_section(statement: Statement) -> int:
    """The word at which the inclusion criteria or another part begins, if any does."""
    senses = statement.sentence.senses
    if r.INCLUSION in senses or r.HEADING in senses or r.STUDY_PART in senses:
        for word in range(1, len(senses) - 2):
            is_entry = senses[word] != r.INCLUSION and statement.bullet in ("sign", "letter")
            if opens_section(statement.sentence, word) and not is_entry:
                return word
    return len(senses)


def _as_heading(statement: Statement) -> Heading | None:
    roles, senses = (own[1:-2] for own in statement.sentence)
    if CUES.isdisjoint(senses) or is_table_header(statement):
        return None
    bare = senses.removesuffix(_COLON)
    is_title = r.NAME not in senses and r.COLON not in senses and statement.text[-1] != "."
    last_role = r.ROLE_OF_SENSE[bare[-1]]
    announces = r.FOLLOWING in senses and r.NAME not in senses[senses.rfind(r.FOLLOWING) :]
    is_only_heading = bare[-1] in HEADINGS and len(bare) <= 3 and r.VERBS.isdisjoint(roles)
    if bare != senses or is_only_heading or (announces and r.COLON not in senses):
        marks = _marks_at_end(bare + _COLON)
        if announces or last_role in _LEADS_ON:
            marks |= _marks_at_end(bare)
        return Heading(statement, marks, has_entry=False)
    if is_title and last_role in (r.LINK, r.WITHOUT):
        return Heading(statement, _marks_at_end(senses), has_entry=False)
    if HEADINGS.isdisjoint(senses):
        return None
    marks = _marks_at_end(senses + bytes([r.COMMA]))
    if marks & EXCLUSION:
        has_verb = r.EXCLUSION not in senses or main_clause_verb(statement.sentence) > 0
        is_prose = has_verb and r.COLON not in senses
        return Heading(statement, EXCLUSION, has_entry=not is_title, is_prose=is_prose)
    if any(bytes([history, r.COLON]) in senses for history in _HISTORIES):
        return Heading(statement, marks & (PAST | FAMILY), has_entry=True)
    return None


def _marks_at_end(senses: bytes) -> int:
    return marks_of(sentence_of(senses + _NAME)).get(len(senses) + 1, 0)


def _goes_on(heading: Heading, statement: Statement, previous: Statement) -> bool:
    """Whether the heading is still in force. What it has seen so far is noted on it."""
    head, first = heading.statement, heading.first
    if statement.text.startswith("#") or _is_other_heading(heading, statement):
        return False
    if (heading.has_entry or first) and statement.section != (first or head).section:
        return False
    is_numbered = _NUMBER_AT_END.search(previous.text[-4:]) is not None
    if statement.place == SAME_LINE:
        if first:  # the rest of an entry's line
            return True
        if statement.bullet or (is_numbered and _is_numbered(head)):
            return not (heading.is_prose and head.bullet)
        return not heading.is_prose and _is_entry(heading, statement)
    if first is None:
        heading.first = statement
        return _opens_list(heading, statement)
    if statement.place == NEXT_LINE and statement.indent <= first.indent:
        heading.is_tight = True
    return _continues_list(heading, first, statement)


def _is_numbered(statement: Statement) -> bool:
    senses = statement.sentence.senses
    return r.NUMBER in senses or r.MARKER in senses


def _is_other_heading(heading: Heading, statement: Statement) -> bool:
    """Criteria may have headings among them, so only those of other parts of a study end them."""
    roles, senses = statement.sentence
    words = senses[1:-2].lstrip(bytes([r.NUMBER, r.MARKER]))
    if words and words[0] in (r.HEADING, r.STUDY_PART) and r.NAME not in words[:2]:
        is_alone = len(words) == 1 or roles[len(senses) - len(words) - 1] in (r.COLON, r.BE)
        is_sibling = heading.first and statement.bullet and statement.bullet == heading.first.bullet
        if is_alone and not is_sibling:
            return True
    if statement.bullet and heading.first and statement.bullet == heading.first.bullet:
        return False
    if heading.marks & EXCLUSION:  # "Patients are eligible if they have:"
        lets_in = r.ENROLLED in senses or r.INCLUDE in senses and r.PEOPLE in senses
        is_outer = statement.indent <= heading.statement.indent and not statement.bullet
        return lets_in and is_outer and roles[-3] == r.COLON and HEADINGS.isdisjoint(senses)
    label = words.partition(_COLON)[0]
    is_label = len(label) <= _LONGEST_LABEL and (label != words or words[-1:] in _ONLY_HEADINGS)
    is_entry = r.NAME in label or r.NUMBER in senses[:2] and not label
    is_entry |= heading.marks & FAMILY > 0 and (r.RELATIVE in label or r.RELATIVES in label)
    is_first_item = statement.bullet is not None and heading.first is None
    return is_label and not is_entry and not is_first_item


_ONLY_HEADINGS = [bytes([sense]) for sense in (*_HISTORIES, r.EXCLUSION)]


def _is_entry(heading: Heading, statement: Statement) -> bool:
    """Whether, with no bullet to show it, the statement reads as one of the list."""
    if heading.marks & EXCLUSION:
        return not is_narrative(statement.sentence)
    return not main_clause_verb(statement.sentence) and not is_narrative(statement.sentence)


def _opens_list(heading: Heading, statement: Statement) -> bool:
    head = heading.statement
    if head.bullet and head.bullet == statement.bullet and statement.indent <= head.indent:
        return r.EXCLUSION in head.sentence.senses[:4]  # else the next item of the same list
    if not heading.has_entry:
        return True
    if heading.is_prose:
        return statement.bullet is not None and not head.bullet
    if statement.bullet or statement.indent > head.indent:
        return True
    follows = heading.marks & EXCLUSION > 0 and statement.place == NEXT_LINE
    return follows and _is_entry(heading, statement) and r.COLON not in statement.sentence.senses


def _continues_list(heading: Heading, first: Statement, statement: Statement) -> bool:
    head, is_criteria = heading.statement, heading.marks & EXCLUSION > 0
    is_nested = head.bullet and (first.bullet != head.bullet or first.indent > head.indent)
    if is_nested and statement.bullet == head.bullet and statement.indent <= head.indent:
        return False  # back in the list that the heading is an item of
    if statement.bullet or statement.indent > max(head.indent, first.indent - 1):
        heading.asides = 0
        return is_criteria or statement.indent >= first.indent
    if not is_criteria:
        is_near = statement.place == NEXT_LINE or not heading.is_tight
        return not first.bullet and is_near and _is_entry(heading, statement)
    is_subheading = statement.sentence.roles[-3] == r.COLON
    may_be_prose = statement.place == NEXT_PARAGRAPH or first.bullet or statement.text[-1] == "."
    if may_be_prose and is_narrative(statement.sentence) and not is_subheading:
        heading.asides += 1 if statement.place == NEXT_PARAGRAPH or first.bullet else 0
    elif heading.asides and not is_subheading:
        return False
    return heading.asides < 2
