"""The fields of a form: "Gout: No", "Asthma - yes", "Do you have epilepsy? Not sure"."""

from rnnner.assertion import roles as r
from rnnner.assertion.grammar import REACH, Sentence, ends, names_between
from rnnner.assertion.scopes import AFFIRMED, EMPTY, NEGATED, UNCERTAIN, Scope

ANSWERS = {
    r.YES: AFFIRMED,
    r.UNKNOWN: UNCERTAIN,
    **dict.fromkeys((r.NO, r.NO_KNOWN, r.FALSE, r.NOT, r.WITHOUT, r.ABSENT, r.NEGATIVE), NEGATED),
}
_YES_OR_NO = (r.YES, r.NO)
_PADDING = frozenset({r.HISTORY, r.PAST_HISTORY, r.PRESENT, r.SHOW, r.REPORT})
_LONGEST_LABEL = 4  # words


def is_answer(sentence: Sentence, cue: int) -> bool:
    """Whether the word answers what comes before it, and so is no cue for what follows."""
    roles, senses = sentence
    before = roles[cue - 1]
    is_plain = senses[cue] in _YES_OR_NO
    if before != r.COLON and not (is_plain or senses[cue] == r.UNKNOWN and before == r.NAME):
        return False
    if before in (r.COMMA, r.OPEN):  # "gout (no)"
        return roles[cue - 2] == r.NAME and ends(roles, cue)
    if before not in (r.COLON, r.NAME, r.CLOSE, r.WORD):
        return False
    if ends(roles, cue) or (is_plain and roles[cue + 1] == r.OPEN):
        return True
    if before == r.COLON and _PADDING.issuperset(senses[cue + 1 : -2]):  # "no known history"
        return senses[cue] != r.FALSE
    if senses[cue + 1] == r.NUMBER:  # "gout: no 2)", "gout no 2019", but not "gout: n = 30"
        return is_plain and before != r.WORD and roles[cue + 2] in (r.BREAK, r.NAME)
    if before == r.COLON and (senses[cue] == r.YES or senses[cue + 1] == r.HE):
        return True
    return senses[cue] != r.FALSE and _opens_field(sentence, cue + 1, before == r.COLON)


def _opens_field(sentence: Sentence, start: int, has_colons: bool) -> bool:
    """Whether a label and its answer follow, on the same line."""
    roles, senses = sentence
    for i in range(start, min(start + _LONGEST_LABEL, len(roles) - 2)):
        if roles[i] in r.VERBS or roles[i] in (r.BREAK, r.COMMA, r.COLON, r.NO):
            break
        if has_colons and roles[i + 1] == r.COLON:
            one_name = roles.count(r.NAME, start, i + 1) <= 1
            return i == start or (one_name and senses[i + 2] in ANSWERS)
        if not has_colons and roles[i] == r.NAME and senses[i + 1] in _YES_OR_NO:
            return roles[start - 2] == r.NAME and _ends_in_answer(senses)
    return False


def _ends_in_answer(senses: bytes) -> bool:
    """This tells "gout no asthma no" from "cough no fever no chills"."""
    return senses[-3] in _YES_OR_NO


def answered(sentence: Sentence, cue: int) -> Scope:
    """The names in the label or question that the word at `cue` answers."""
    roles, senses = sentence
    end = cue - (roles[cue - 1] in (r.COLON, r.COMMA, r.OPEN))
    is_question = senses[end] == r.QUESTION
    start = end
    while start > max(end - REACH, 1):
        sense = senses[start - 1]
        if sense in ANSWERS or sense in (r.COLON, r.QUESTION, r.SEMICOLON):
            break
        if not is_question and (sense in (r.TOPIC, r.BREAK) or roles[start] == r.TOPIC):
            return EMPTY  # "treatment for gout: none"
        if not is_question and sense == r.COMMA and r.OR not in roles[start:end]:
            break
        start -= 1
    if roles[end - 1] != r.NAME and roles[end] != r.COLON and roles[end - 1] != r.CLOSE:
        return EMPTY
    return ANSWERS[senses[cue]], names_between(roles, start, end)
