"""The names that a criterion spares, as in "any cancer except basal cell carcinoma"."""

from rnnner.assertion import roles as r
from rnnner.assertion.eligibility import excludes_people
from rnnner.assertion.grammar import REACH, SOMEONE, Sentence, helpers, names_between
from rnnner.assertion.scopes import EMPTY, EXCLUSION, SPARED, Rule, Scope

_EXCLUDES = {r.EXCLUSION, r.EXCLUDED, r.EXCLUDE, r.BARRED}
_OPENS_CRITERION = {r.ANY, r.HISTORY_OF, r.PAST_HISTORY, r.NOW, r.HAVE, r.HAD, r.BE}
_FINITE = {r.BE, r.HAVE, r.AUXILIARY, r.MAY}
_ENDS_EXCEPTION = {r.BREAK, r.SEMICOLON, r.MARKER, r.EXCEPT, r.OTHER_THAN, r.COLON} | _EXCLUDES
_ENDS_ALLOWANCE = _ENDS_EXCEPTION | {r.EXCLUDING}
_JOINS = (r.COMMA, r.AND, r.OR)


def _excepted(sentence: Sentence, cue: int) -> Scope:
    roles, senses = sentence
    names = names_between(roles, cue, _end_of_exception(sentence, cue))
    before = senses[max(cue - REACH, 0) : cue]
    lets_in = r.ENROLLED in before or (r.INCLUDE in before and r.PEOPLE in before)
    if lets_in and senses[cue + 1] in SOMEONE and {r.NOT, r.NO, *_EXCLUDES}.isdisjoint(before):
        return EXCLUSION, names  # "all adults were enrolled except those with gout"
    return SPARED, names


def _end_of_exception(sentence: Sentence, cue: int) -> int:
    """It runs to the end of its bracket or its clause, or to where the next criterion opens."""
    roles, senses = sentence
    is_bracketed = roles[cue - 1] == r.OPEN
    is_listed = r.COLON in roles[cue + 1 : cue + (3 if senses[cue] == r.EXCEPT else 2)]
    depth, has_name, is_relative = 0, False, False
    last = min(cue + 2 * REACH, len(roles) - 2)
    for i in range(cue + 1, last):
        depth += (roles[i] == r.OPEN) - (roles[i] == r.CLOSE)
        if depth < 0:
            return i
        if is_bracketed or is_listed:
            continue
        if senses[i] == r.EXAMPLE and senses[cue] == r.OTHER_THAN and has_name:
            return i  # "liver disease other than hepatitis B, such as cirrhosis"
        if depth:
            continue
        if has_name and _is_run_in(sentence, i):
            return i
        has_name |= roles[i] == r.NAME
        is_relative |= senses[i] in (r.WHO, r.WHICH, r.IF)
        if senses[i] in _ENDS_EXCEPTION or (roles[i] in _FINITE and not is_relative):
            return i
        if roles[i] in _JOINS and i > cue + 1 and _opens_criterion(sentence, cue, i):
            return i
    return last


def _is_run_in(sentence: Sentence, word: int) -> bool:
    """Whether a criterion opens here, in a list that has lost its line ends and has no stops."""
    roles, senses = sentence
    opens = senses[word] in (r.PEOPLE, r.HISTORY_OF, r.ANY, r.NAME, r.NOW, r.PRESENT)
    follows_word = roles[word - 1] == r.WORD and senses[word] in (r.PEOPLE, r.HISTORY_OF, r.ANY)
    return follows_word or (opens and roles[word - 1] in (r.NAME, r.CLOSE))


def _opens_criterion(sentence: Sentence, cue: int, join: int) -> bool:
    """Whether what follows a comma, "and" or "or" is no longer part of the exception."""
    roles, senses = sentence
    following = senses[join + 1]
    if following in SOMEONE:
        return senses[cue + 1] not in SOMEONE or (roles[join] == r.COMMA and cue == 1)
    if following in _OPENS_CRITERION and r.WHO not in senses[cue:join]:
        return True
    if roles[join] != r.COMMA:
        return False
    is_set_off = roles[cue - 1] == r.COMMA and r.COMMA not in roles[cue:join]
    if cue == 1 or (is_set_off and roles[join + 1] in (r.AND, r.OR, r.WHICH)):
        return True  # "any cancer, except melanoma, or diabetes"
    before = senses[max(cue - REACH, 0) : cue - 1]
    is_in_prose = roles[cue - 1] != r.COMMA and not _EXCLUDES.isdisjoint(before)
    is_one_of_many = is_in_prose or (r.COMMA in before and r.OR not in before)
    return is_one_of_many and r.NAME in roles[cue:join]


def _set_aside(sentence: Sentence, cue: int) -> Scope:
    """As in "any cancer, excluding melanoma" and "arthritis but not gout"."""
    roles, senses = sentence
    if senses[cue] == r.NOT and senses[cue - 1] not in (r.BREAK, r.OPEN):
        return EMPTY
    if senses[cue] == r.NOT and roles[cue + 1] not in (r.NAME, r.WORD, r.FINDING):
        return EMPTY
    if r.NAME not in roles[max(cue - REACH, 0) : cue] or excludes_people(sentence, cue):
        return EMPTY
    return SPARED, names_between(roles, cue, _end_of_exception(sentence, cue))


def _allowed(sentence: Sentence, cue: int) -> Scope:
    """As in "patients with treated metastases are eligible" and "vitiligo is allowed"."""
    roles, senses = sentence
    before = helpers(roles, cue)
    if senses[cue] == r.ALLOWED and roles[cue + 1] == r.COLON and r.NOT not in before:
        return SPARED, names_between(roles, cue, _end_of_exception(sentence, cue))
    is_predicate = r.BE in before or senses[cue] == r.MAY_JOIN
    if not is_predicate or (r.NOT in before) != (senses[cue] in _EXCLUDES):
        return EMPTY
    if senses[cue] == r.EXCLUDED and (before[0] != r.BE or not excludes_people(sentence, cue)):
        return EMPTY  # "patients in whom cancer cannot be excluded"
    start, depth = cue - len(before), 0
    while start > max(cue - 2 * REACH, 1):
        depth += (roles[start - 1] == r.CLOSE) - (roles[start - 1] == r.OPEN)
        if depth < 0 or (not depth and senses[start - 1] in _ENDS_ALLOWANCE):
            break
        if senses[start] == r.PEOPLE and roles[start - 1] not in _JOINS and not depth:
            start -= roles[start - 1] == r.NAME  # "diabetic patients"
            break
        start -= 1
    return EMPTY if senses[start] == r.NO else (SPARED, names_between(roles, start, cue))


RULES: dict[int, Rule] = {
    r.EXCEPT: _excepted,
    r.OTHER_THAN: _excepted,
    r.EXCLUDING: _set_aside,
    r.NOT: _set_aside,
    r.ENROLLED: _allowed,
    r.ALLOWED: _allowed,
    r.MAY_JOIN: _allowed,
    r.EXCLUDED: _allowed,
    r.BARRED: _allowed,
}
