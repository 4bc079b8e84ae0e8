"""How far a heading reaches: over a plain list, or over a study's criteria for exclusion."""

import re
from dataclasses import dataclass, field

from rnnner.assertion import roles as r
from rnnner.assertion.grammar import SOMEONE, main_clause_verb
from rnnner.assertion.layout import NEXT_LINE, NEXT_PARAGRAPH, SAME_LINE, Statement
from rnnner.assertion.scopes import FAMILY

_LONGEST_LABEL = 5  # words
_LONGEST_ASIDE = 4  # statements of prose between two criteria
_NUMBERING = bytes([r.NUMBER, r.MARKER])
_BARE_HEADINGS = [bytes([sense]) for sense in (r.PAST_HISTORY, r.FAMILY_HISTORY, r.EXCLUSION)]
# A bullet or number in a list that has lost its line ends
_RUN_IN_ITEM = re.compile(r"\s[-*]\s+[A-Z]|(?:^|[\s:;])\(?\d\d?[.)](?:\s|$)")
_NUMBER_AT_END = re.compile(r"(?:^|\s)\d\d?\.$")


@dataclass
class Heading:
    """Its list ends at the next label, and at whatever is not set out like its first entry."""

    statement: Statement
    marks: int
    has_entry: bool  # on its own line: "Past history: gout."
    first: Statement | None = None  # the first entry on a later line
    is_tight: bool = False  # whether entries follow each other with no blank line

    def take(self, statement: Statement) -> list[Statement] | None:
        """The statements that, with this one, prove to be under the heading. None if it ends."""
        if self._is_ended_by(statement):
            return None
        if statement.place == SAME_LINE:
            return [statement] if self.first else self._take_run_in(statement)
        if self.first is None:
            self.first = statement
            return [statement] if self._opens_with(statement) else None
        self.is_tight |= statement.place == NEXT_LINE and statement.indent <= self.first.indent
        head = self.statement
        is_nested = self.first.bullet != head.bullet or self.first.indent > head.indent
        if is_nested and _is_beside(statement, head):
            return None  # back in the list that the heading is an item of
        return self._take_line(statement, self.first)

    def _is_ended_by(self, statement: Statement) -> bool:
        if statement.text.startswith("#"):
            return True
        if (self.has_entry or self.first) and statement.section != (
            self.first or self.statement
        ).section:
            return True
        if self.first and statement.bullet and statement.bullet == self.first.bullet:
            return False
        words = statement.sentence.senses[1:-2].lstrip(_NUMBERING)
        is_alone = len(words) == 1 or words[1:2] in (
            bytes([r.COLON]),
            bytes([r.BE]),
            bytes([r.WAS]),
        )
        return (is_alone and words[0] in (r.HEADING, r.STUDY_PART)) or self._is_label(
            statement, words
        )

    def _is_label(self, statement: Statement, words: bytes) -> bool:
        label = words.partition(bytes([r.COLON]))[0]
        is_label = len(label) <= _LONGEST_LABEL and (label != words or words in _BARE_HEADINGS)
        names_relative = r.RELATIVE in label or r.RELATIVES in label
        is_entry = r.NAME in label or (names_relative and self.marks & FAMILY > 0)
        return is_label and not is_entry and not (statement.bullet and self.first is None)

    def _take_run_in(self, statement: Statement) -> list[Statement] | None:
        return [statement] if statement.bullet or _is_fragment(statement) else None

    def _opens_with(self, statement: Statement) -> bool:
        is_set_off = statement.bullet is not None or statement.indent > self.statement.indent
        return not _is_beside(statement, self.statement) and (is_set_off or not self.has_entry)

    def _take_line(self, statement: Statement, first: Statement) -> list[Statement] | None:
        if statement.bullet or statement.indent > self.statement.indent:
            return [statement] if statement.indent >= first.indent else None
        is_near = statement.place == NEXT_LINE or not self.is_tight
        return [statement] if is_near and not first.bullet and _is_fragment(statement) else None


class Exceptions(Heading):
    """Under "any cancer except:", only entries that are set off count. The rest are criteria."""

    def _take_run_in(self, statement: Statement) -> list[Statement] | None:
        is_nested = statement.bullet not in (None, self.statement.bullet)
        return [statement] if is_nested else None

    def _take_line(self, statement: Statement, first: Statement) -> list[Statement] | None:
        is_like_first = statement.bullet == first.bullet and statement.indent >= first.indent
        return [statement] if is_like_first else None


@dataclass
class Criteria(Heading):
    """These may have labels and prose among them. Prose counts if another criterion follows."""

    is_sentence: bool = False  # "Exclusion criteria were ...", which only items can continue
    asides: list[Statement] = field(default_factory=list)
    previous: Statement | None = None  # on the same line
    runs_in: bool = False  # whether its items are bulleted or numbered within lines

    def _is_label(self, statement: Statement, words: bytes) -> bool:
        """As in "Patients are eligible if they have:"."""
        lets_in = r.ENROLLED in words or (r.INCLUDE in words and r.PEOPLE in words)
        is_outer = statement.indent <= self.statement.indent and not statement.bullet
        denies = not {r.NOT, r.EXCLUSION, r.EXCLUDED, r.BARRED}.isdisjoint(words)
        return lets_in and is_outer and words[-1] == r.COLON and not denies

    def _take_run_in(self, statement: Statement) -> list[Statement] | None:
        self.runs_in |= _RUN_IN_ITEM.search(self.statement.text) is not None
        self.runs_in |= statement.bullet is not None and not self.statement.bullet
        is_numbered = _NUMBER_AT_END.search((self.previous or self.statement).text[-4:])
        self.previous = statement
        if self.runs_in and (
            statement.bullet or is_numbered or _RUN_IN_ITEM.search(statement.text)
        ):
            return self._confirm(statement)
        if self.is_sentence and not self.runs_in:
            return None
        return self._weigh(statement)

    def _opens_with(self, statement: Statement) -> bool:
        if _is_beside(statement, self.statement):  # a heading that was bulleted like its items
            return r.EXCLUSION in self.statement.sentence.senses[:4] and not self.is_sentence
        if self.is_sentence:
            return statement.bullet is not None and not self.statement.bullet
        goes_on = statement.place == NEXT_LINE and r.COLON not in statement.sentence.senses
        return super()._opens_with(statement) or (goes_on and _is_criterion(statement))

    def _take_line(self, statement: Statement, first: Statement) -> list[Statement] | None:
        if statement.bullet or statement.indent > max(self.statement.indent, first.indent - 1):
            return self._confirm(statement)
        is_plain_list = not first.bullet and statement.place != NEXT_PARAGRAPH
        if is_plain_list and not self.asides and not _is_story(statement):
            return [statement]
        return self._weigh(statement)

    def _weigh(self, statement: Statement) -> list[Statement] | None:
        """For a statement that nothing but its wording shows to be a criterion."""
        is_itemised = self.runs_in or (self.first is not None and self.first.bullet is not None)
        could_be_title = r.NAME not in statement.sentence.roles
        if _is_criterion(statement):
            return [] if self.asides and could_be_title else self._confirm(statement)
        self.asides.append(statement)
        moves_on = _is_story(statement) and not is_itemised and statement.place != NEXT_LINE
        return None if moves_on or len(self.asides) > _LONGEST_ASIDE else []

    def _confirm(self, statement: Statement) -> list[Statement]:
        taken, self.asides = [*self.asides, statement], []
        return taken


def _is_beside(statement: Statement, item: Statement) -> bool:
    """Whether it is a later item of the same list."""
    same_bullet = item.bullet is not None and statement.bullet == item.bullet
    return same_bullet and statement.indent <= item.indent


def _is_fragment(statement: Statement) -> bool:
    opening = statement.sentence.senses[1]
    return not main_clause_verb(statement.sentence) and opening not in (r.BREAK, r.DEFINITE)


def _is_criterion(statement: Statement) -> bool:
    """A fragment, or a clause such as "the subject has gout" or "is pregnant"."""
    senses, verb = statement.sentence.senses, main_clause_verb(statement.sentence)
    if not verb:
        return _is_fragment(statement) or not SOMEONE.isdisjoint(senses[:4])
    is_of_candidate = verb == 1 or not SOMEONE.isdisjoint(senses[:verb])
    return is_of_candidate and senses[verb] in (r.BE, r.HAVE, r.MUST) and senses[1] != r.BREAK


def _is_story(statement: Statement) -> bool:
    """Whether it tells what was done."""
    senses, verb = statement.sentence.senses, main_clause_verb(statement.sentence)
    return verb > 1 and (senses[verb] == r.WAS or (senses[1] == r.BREAK and verb == 2))
