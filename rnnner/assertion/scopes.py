"""Which names each kind of cue applies to."""

from collections.abc import Callable

from rnnner.assertion import roles as r
from rnnner.assertion.grammar import (
    ENDS,
    OPENS_NOUN_PHRASE,
    PREPOSITIONS,
    REACH,
    follows_verb,
    helpers,
    main_verb,
    noun_phrase,
    object_or_subject,
    subject,
)

AFFIRMED, NEGATED, UNCERTAIN = "affirmed", "negated", "uncertain"

Scope = tuple[str, list[int]]  # an assertion, and the places of the names that get it
_EMPTY: Scope = AFFIRMED, []
_LONGEST_SUBJECT = 3  # words, as in "that the young patient had"


def assertions_of(roles: list[str]) -> list[str]:
    """The assertion of each NAME, in order. Negation outweighs doubt."""
    if CUES.isdisjoint(roles):
        return [AFFIRMED] * roles.count(r.NAME)
    found: dict[int, str] = {}
    roles = [r.BREAK, *roles, r.BREAK, r.BREAK]
    for cue in [i for i, role in enumerate(roles) if role in _RULES]:
        assertion, names = _RULES[roles[cue]](roles, cue)
        for name in names:
            if found.get(name) != NEGATED:
                found[name] = assertion
    return [found.get(i, AFFIRMED) for i, role in enumerate(roles) if role == r.NAME]


def _is_answer(roles: list[str], cue: int) -> bool:
    """As in "Diabetes: no"."""
    return roles[cue - 1] == r.COLON and roles[cue + 1] not in OPENS_NOUN_PHRASE


def _no(roles: list[str], cue: int) -> Scope:
    names = noun_phrase(roles, cue)
    if _is_answer(roles, cue):
        return NEGATED, subject(roles, cue) + names
    if roles[cue - 1] not in PREPOSITIONS and not follows_verb(roles, cue):
        for i in range(cue + 1, min(cue + REACH, len(roles))):
            if roles[i] in r.VERBS and roles[verb := main_verb(roles, i - 1)] in (r.HAVE, r.SHOW):
                names += noun_phrase(roles, verb)  # "none of the patients developed hepatitis"
            if roles[i] in r.VERBS or roles[i] in ENDS or roles[i] == r.COMMA:
                break
    return NEGATED, names


def _without(roles: list[str], cue: int) -> Scope:
    return _no(roles, cue) if _is_answer(roles, cue) else (NEGATED, noun_phrase(roles, cue))


def _not(roles: list[str], cue: int) -> Scope:
    verb = main_verb(roles, cue)
    role, auxiliaries = roles[verb], helpers(roles, verb)
    before = roles[verb - len(auxiliaries) - 1]
    if role in (r.EXCLUDE, r.ABSENT):  # "cannot be ruled out"
        return UNCERTAIN, object_or_subject(roles, verb)
    if role in (r.SHOW, r.PRESENT) and before == r.WHICH and r.BE in auxiliaries:
        return _EMPTY  # "a mass that was not seen last year"
    if role == r.PRESENT and roles[verb + 1] == r.TO:
        return _EMPTY  # "does not appear to invade"
    if role in (r.SHOW, r.PRESENT, r.SUSPECTED):
        return NEGATED, object_or_subject(roles, verb)
    if role in (r.HAVE, r.BE, r.LINK, r.LIKE, r.POSSIBLE) and (names := noun_phrase(roles, verb)):
        return NEGATED, names
    if role in (r.NAME, r.ARTICLE, r.FINDING):  # "is not anaemic", "asthma but not eczema"
        return NEGATED, noun_phrase(roles, verb - 1)
    if role == r.PREPOSITION and roles[verb + 1] == r.NAME and roles[cue - 1] == r.BE:
        return NEGATED, noun_phrase(roles, verb)  # "is not in pain"
    if role == r.ASSOCIATED and before in (r.NAME, r.BREAK, r.WHICH, r.COMMA, r.DEFINITE):
        return NEGATED, noun_phrase(roles, verb)  # "the pain was not", "it was not", "this was not"
    for i in range(verb, verb + 4):
        if roles[i] == r.ANY:  # "did not sustain any fracture"
            return NEGATED, noun_phrase(roles, i)
        if roles[i] in ENDS:
            break
    return _EMPTY


def _non(roles: list[str], cue: int) -> Scope:
    return (NEGATED, [cue + 1]) if roles[cue + 1] == r.NAME else _EMPTY


def _free(roles: list[str], cue: int) -> Scope:
    return (NEGATED, [cue - 1]) if roles[cue - 1] == r.NAME else _EMPTY


def _negative(roles: list[str], cue: int) -> Scope:
    if roles[cue - 1] in (r.BREAK, r.COLON, r.COMMA) and roles[cue + 1] == r.NAME:
        return NEGATED, [cue + 1]  # "Abdomen: negative tenderness"
    if roles[cue - 1] == r.NAME or roles[cue + 1] in OPENS_NOUN_PHRASE:
        return _free(roles, cue)  # "HIV-negative", but not "node negative breast cancer"
    return NEGATED, subject(roles, cue)


def _absent(roles: list[str], cue: int) -> Scope:
    if _is_answer(roles, cue):
        return _no(roles, cue)
    before = helpers(roles, cue)
    if r.NOT in before:
        return _EMPTY
    certain = {r.TO, r.MAY, r.AUXILIARY}.isdisjoint(before)  # not "must be excluded"
    return NEGATED if certain else UNCERTAIN, object_or_subject(roles, cue)


def _suspected(roles: list[str], cue: int) -> Scope:
    return UNCERTAIN, object_or_subject(roles, cue)


def _possible(roles: list[str], cue: int) -> Scope:
    is_last = roles[cue + 1] == r.COMMA or roles[cue + 1] == roles[cue + 2] == r.BREAK
    if is_last and r.BE in helpers(roles, cue):
        return UNCERTAIN, subject(roles, cue)  # "pneumonia is likely"
    verb = main_verb(roles, cue)  # "probably represents"
    return UNCERTAIN, noun_phrase(roles, verb if roles[verb] in (r.BE, r.HAVE, r.SHOW) else cue)


def _whether(roles: list[str], cue: int) -> Scope:
    for i in range(cue + 1, min(cue + _LONGEST_SUBJECT + 2, len(roles) - 1)):
        if roles[i] in r.VERBS:
            verb = main_verb(roles, i - 1)
            if roles[verb] in (r.HAVE, r.SHOW):
                return UNCERTAIN, noun_phrase(roles, verb)
            break
    return _EMPTY


def _differential(roles: list[str], cue: int) -> Scope:
    for i in range(cue + 1, min(cue + REACH, len(roles) - 1)):
        if roles[i] in r.VERBS or roles[i] in (r.COLON, r.EXAMPLE):
            return UNCERTAIN, noun_phrase(roles, i)
    return UNCERTAIN, noun_phrase(roles, cue)


def _may(roles: list[str], cue: int) -> Scope:
    verb = main_verb(roles, cue)
    if roles[verb] in (r.BE, r.HAVE) and roles[verb + 1] in (r.NAME, r.ARTICLE, r.FINDING):
        return UNCERTAIN, noun_phrase(roles, verb)
    if roles[verb] == r.PRESENT and roles[verb - 1] == r.BE:
        return UNCERTAIN, subject(roles, verb)
    return _EMPTY


_RULES: dict[str, Callable[[list[str], int], Scope]] = {
    r.NO: _no,
    r.WITHOUT: _without,
    r.NOT: _not,
    r.NON: _non,
    r.FREE: _free,
    r.NEGATIVE: _negative,
    r.ABSENT: _absent,
    r.GONE: _absent,
    r.SUSPECTED: _suspected,
    r.POSSIBLE: _possible,
    r.EXCLUDE: _possible,
    r.WHETHER: _whether,
    r.DIFFERENTIAL: _differential,
    r.MAY: _may,
}
CUES = frozenset(_RULES)
