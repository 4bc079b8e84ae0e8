"""Carry the marks of a heading, such as "Exclusion criteria" or "She denies:", to what it heads.

A heading's marks are those that a name would get if it stood at the heading's end.
"""

from collections.abc import Iterable

from rnnner.assertion import roles as r
from rnnner.assertion.eligibility import opens_section
from rnnner.assertion.forms import ANSWERS
from rnnner.assertion.grammar import main_clause_verb, names_between, noun_phrase, sentence_of
from rnnner.assertion.layout import Statement
from rnnner.assertion.lists import Criteria, Exceptions, Heading
from rnnner.assertion.rules import CUES, marks_of
from rnnner.assertion.scopes import ASSERTION_MARKS, EXCLUSION, FAMILY, PAST, SPARED
from rnnner.assertion.tables import is_table_header

# These may head what follows even without a colon at the line's end.
HEADINGS = {r.EXCLUSION, r.EXCLUDED, r.EXCLUDE, r.BARRED, r.PAST_HISTORY, r.FAMILY_HISTORY}
_HISTORIES = (r.PAST_HISTORY, r.FAMILY_HISTORY)
_LEADS_ON = {r.LINK, r.LIKE, r.EXAMPLE, r.ANY, r.OF, r.WITHOUT, r.SHOW, r.HAVE, r.ABSENT}
_LEADS_ON |= {r.EXCLUDE, r.POSSIBLE, r.SUSPECTED, r.GONE, r.NO}
_NAME, _COLON = bytes([r.NAME]), bytes([r.COLON])


def mark_under_headings(statements: Iterable[Statement], marks: bytearray) -> Statement:
    """Add to the units' `marks` for as long as a heading is in force. Gives the last one read."""
    headings: list[Heading] = []
    for statement in statements:
        in_force, inherited = [], 0
        stop = _next_section(statement, in_list=any(heading.first for heading in headings))
        for heading in headings:
            if (taken := heading.take(statement)) is not None:
                in_force.append(heading)
                inherited |= heading.marks
                for entry in taken:
                    _inherit(entry, heading.marks, stop if entry is statement else None, marks)
        if stop is not None:
            in_force, inherited = [], 0
        if (new := _as_heading(statement)) and new.marks & ~inherited:
            in_force.append(new)
        elif isinstance(new, Criteria) and r.EXCLUSION in statement.sentence.senses[:4]:
            in_force = [new]  # another list of them, perhaps set out in another way
        if not (headings := in_force):
            break
    return statement


def _inherit(entry: Statement, inherited: int, stop: int | None, marks: bytearray) -> None:
    """A context goes to every name. A denial goes only to a bare entry, with no answer or verb."""
    roles, senses = entry.sentence
    for name in names_between(roles, 0, stop or len(roles)):
        marks[entry.origin + name] |= inherited & ~ASSERTION_MARKS
    is_answered = r.YES in senses or (r.COLON in roles and not ANSWERS.keys().isdisjoint(senses))
    if inherited & ASSERTION_MARKS and not is_answered and not main_clause_verb(entry.sentence):
        for name in noun_phrase(roles, 0):
            marks[entry.origin + name] |= inherited


def _next_section(statement: Statement, in_list: bool) -> int | None:
    """The word at which the inclusion criteria, or another part of a study, begin."""
    senses = statement.sentence.senses
    if r.INCLUSION not in senses and r.STUDY_PART not in senses:
        return None
    opens_line_only = in_list and senses[-3] != r.COLON
    for word in range(1, min(4, len(senses)) if opens_line_only else len(senses)):
        is_entry = senses[word] != r.INCLUSION and statement.bullet is not None and in_list
        if opens_section(statement.sentence, word) and not is_entry:
            return word
    return None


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
        if marks & SPARED:
            return Exceptions(statement, SPARED, has_entry=True)
        return (Criteria if marks & EXCLUSION else Heading)(statement, marks, has_entry=False)
    if is_title and last_role in (r.LINK, r.WITHOUT):
        return Heading(statement, _marks_at_end(senses), has_entry=False)
    if HEADINGS.isdisjoint(senses):
        return None
    marks = _marks_at_end(senses + bytes([r.COMMA]))
    if marks & EXCLUSION:
        has_verb = r.EXCLUSION not in senses or main_clause_verb(statement.sentence) > 0
        is_sentence = has_verb and r.COLON not in senses
        return Criteria(statement, EXCLUSION, has_entry=not is_title, is_sentence=is_sentence)
    if any(bytes([history, r.COLON]) in senses for history in _HISTORIES):
        return Heading(statement, marks & (PAST | FAMILY), has_entry=True)
    return None


def _marks_at_end(senses: bytes) -> int:
    return marks_of(sentence_of(senses + _NAME)).get(len(senses) + 1, 0)
