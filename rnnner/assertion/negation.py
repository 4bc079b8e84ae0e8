"""Which names each cue of negation or doubt applies to."""

from rnnner.assertion import roles as r
from rnnner.assertion.eligibility import excludes_people
from rnnner.assertion.grammar import (
    ENDS,
    OPENS_NOUN_PHRASE,
    REACH,
    SOMEONE,
    Sentence,
    has_denied_subject,
    helpers,
    is_subject,
    main_verb,
    names_between,
    noun_phrase,
    object_or_subject,
    subject,
    verb_after,
)
from rnnner.assertion.history import recovered_from
from rnnner.assertion.scopes import EMPTY, NEGATED, UNCERTAIN, Rule, Scope

_LONGEST_SUBJECT = 3  # words, as in "that the young patient had"
_DETAILS = {r.ON_TREATMENT, r.LASTING, r.SINCE, r.STATUS_POST, r.TREATED_WITH}
_BRACKETS = bytes((r.OPEN, r.CLOSE))
_OPENS_CLAUSE = (r.BREAK, r.COMMA, r.COLON, r.AND, r.OR, r.TO, r.AUXILIARY, r.ADVERB)


def _denied(sentence: Sentence, cue: int) -> list[int]:
    """The list after `cue`, up to an item with a detail that only a present disease has.

    In "no rash, diabetes on insulin" the diabetes is there. An "or" would have made it one list.
    """
    roles, senses = sentence
    names = noun_phrase(roles, cue)
    for name in names:
        after = name + (4 if roles[name + 1 : name + 4 : 2] == _BRACKETS else 1)  # "gout (GT)"
        after += senses[after] in (r.COMMA, r.OPEN)
        after += senses[after] in (r.CURRENTLY, r.FINDING)
        is_dated = senses[after] == r.SHOW and senses[after + 1] in (r.THEN, r.NUMBER)
        if senses[after] in _DETAILS or is_dated:
            join = max(roles.rfind(r.COMMA, cue, name), roles.rfind(r.AND, cue, name))
            if join > 0 and r.OR not in roles[join : roles.find(r.BREAK, name)]:
                return [earlier for earlier in names if earlier < join]
    return names


def _no(sentence: Sentence, cue: int) -> Scope:
    roles = sentence.roles
    names = _denied(sentence, cue)
    first = roles.find(r.NO, max(cue - 4, 0))
    if roles[first - 1] in (r.EXCLUDE, r.ABSENT):  # "could exclude neither gout nor sepsis"
        return UNCERTAIN, names
    if is_subject(roles, cue) and (verb := verb_after(roles, cue)):
        if roles[verb] in (r.HAVE, r.SHOW):
            names += noun_phrase(roles, verb)  # "none of the patients developed hepatitis"
        elif roles[verb] in (r.ABSENT, r.GONE) and has_denied_subject(roles, verb):
            return EMPTY  # the two denials cancel
    return NEGATED, names


def _without(sentence: Sentence, cue: int) -> Scope:
    return NEGATED, _denied(sentence, cue)


def _recovery_from(sentence: Sentence, cue: int) -> Scope:
    return NEGATED, recovered_from(sentence, cue)


def _not(sentence: Sentence, cue: int) -> Scope:
    roles = sentence.roles
    verb = main_verb(roles, cue)
    role, auxiliaries = roles[verb], helpers(roles, verb)
    before = roles[verb - len(auxiliaries) - 1]
    if role in (r.EXCLUDE, r.ABSENT) and excludes_people(sentence, verb):
        return EMPTY
    if role in (r.EXCLUDE, r.ABSENT):  # "cannot be ruled out"
        return UNCERTAIN, object_or_subject(roles, verb)
    if role in (r.SHOW, r.PRESENT) and before == r.WHICH and r.BE in auxiliaries:
        return EMPTY  # "a mass that was not seen last year"
    if role == r.PRESENT and roles[verb + 1] == r.TO:
        return EMPTY  # "does not appear to invade"
    if role in (r.SHOW, r.PRESENT, r.SUSPECTED):
        return NEGATED, object_or_subject(roles, verb)
    if role in (r.HAVE, r.BE, r.LINK, r.LIKE, r.POSSIBLE) and (names := _denied(sentence, verb)):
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
    return EMPTY


def _non(sentence: Sentence, cue: int) -> Scope:
    roles = sentence.roles
    return (NEGATED, [cue + 1]) if roles[cue + 1] == r.NAME else EMPTY


def _free(sentence: Sentence, cue: int) -> Scope:
    roles = sentence.roles
    return (NEGATED, [cue - 1]) if roles[cue - 1] == r.NAME else EMPTY


def _negative(sentence: Sentence, cue: int) -> Scope:
    roles = sentence.roles
    if roles[cue + 1] == r.LINK:  # "a negative family history of cancer"
        return NEGATED, noun_phrase(roles, cue)
    if roles[cue - 1] in (r.BREAK, r.COLON, r.COMMA) and roles[cue + 1] == r.NAME:
        return NEGATED, [cue + 1]  # "Abdomen: negative tenderness"
    if roles[cue - 1] == r.NAME or roles[cue + 1] in OPENS_NOUN_PHRASE:
        return _free(sentence, cue)  # "HIV-negative", but not "node negative breast cancer"
    return NEGATED, subject(roles, cue)


def _absent(sentence: Sentence, cue: int) -> Scope:
    roles, before = sentence.roles, helpers(sentence.roles, cue)
    if r.NOT in before or excludes_people(sentence, cue):
        return EMPTY
    if has_denied_subject(roles, cue):  # "none of the results excludes tuberculosis"
        return EMPTY if roles[cue] == r.GONE else (UNCERTAIN, _denied_names(roles, cue))
    certain = {r.TO, r.MAY, r.AUXILIARY}.isdisjoint(before)  # not "must be excluded"
    return NEGATED if certain else UNCERTAIN, object_or_subject(roles, cue)


def _denied_names(roles: bytes, verb: int) -> list[int]:
    """The verb's object, or else all that its subject denies: "neither X nor Y"."""
    neither = roles.rfind(r.NO, max(verb - 4, 0), verb - 1)
    if roles[verb - 1] == r.NO and neither > 0:  # "neither confirmed nor excluded"
        return noun_phrase(roles, verb) or subject(roles, neither)
    if r.BE not in helpers(roles, verb):
        return noun_phrase(roles, verb)
    first = roles.rfind(r.NO, 0, verb)
    while (earlier := roles.rfind(r.NO, max(verb - REACH, 0), first)) > 0:
        if verb_after(roles, earlier) != verb:
            break
        first = earlier
    return names_between(roles, first, verb)


def _excluding(sentence: Sentence, cue: int) -> Scope:
    """In "after exclusion of lymphoma" it is denied, unless that failed or is yet to come."""
    roles, senses = sentence
    if excludes_people(sentence, cue):
        return EMPTY
    verb = verb_after(roles, cue)
    around = senses[max(cue - 4, 0) : cue] + (senses[cue : verb + 3] if verb else b"")
    undone = not {r.NOT, r.NO, r.UNDONE, r.MUST}.isdisjoint(around)
    return UNCERTAIN if undone else NEGATED, noun_phrase(roles, cue)


def _suspected(sentence: Sentence, cue: int) -> Scope:
    roles = sentence.roles
    return UNCERTAIN, object_or_subject(roles, cue)


def _possible(sentence: Sentence, cue: int) -> Scope:
    roles = sentence.roles
    if roles[cue] == r.EXCLUDE and excludes_people(sentence, cue):
        return EMPTY
    is_last = roles[cue + 1] == r.COMMA or roles[cue + 1] == roles[cue + 2] == r.BREAK
    if is_last and r.BE in helpers(roles, cue):
        return UNCERTAIN, subject(roles, cue)  # "pneumonia is likely"
    verb = main_verb(roles, cue)  # "probably represents"
    return UNCERTAIN, noun_phrase(roles, verb if roles[verb] in (r.BE, r.HAVE, r.SHOW) else cue)


def _whether(sentence: Sentence, cue: int) -> Scope:
    roles = sentence.roles
    for i in range(cue + 1, min(cue + _LONGEST_SUBJECT + 2, len(roles) - 1)):
        if roles[i] in r.VERBS:
            verb = main_verb(roles, i - 1)
            if roles[verb] in (r.HAVE, r.SHOW):
                return UNCERTAIN, noun_phrase(roles, verb)
            break
    return EMPTY


def _differential(sentence: Sentence, cue: int) -> Scope:
    roles = sentence.roles
    for i in range(cue + 1, min(cue + REACH, len(roles) - 1)):
        if roles[i] in r.VERBS or roles[i] in (r.COLON, r.EXAMPLE):
            return UNCERTAIN, noun_phrase(roles, i)
    return UNCERTAIN, noun_phrase(roles, cue)


def _may(sentence: Sentence, cue: int) -> Scope:
    roles = sentence.roles
    verb = main_verb(roles, cue)
    if roles[verb] in (r.BE, r.HAVE) and roles[verb + 1] in (r.NAME, r.ARTICLE, r.FINDING):
        return UNCERTAIN, noun_phrase(roles, verb)
    if roles[verb] == r.PRESENT and roles[verb - 1] == r.BE:
        return UNCERTAIN, subject(roles, verb)
    return EMPTY


def _advice(sentence: Sentence, cue: int) -> Scope:
    """In "call if fever develops" there is no fever yet, unlike in "call if the fever persists"."""
    roles, senses = sentence
    before = cue - 1 - (cue == 2 and roles[1] == r.WORD)  # "Please call"
    if roles[before] not in _OPENS_CLAUSE:
        return EMPTY
    condition = senses.find(r.IF, cue, cue + REACH)
    stop = roles.find(r.BREAK, condition + 1 + (senses[condition + 1] in SOMEONE))
    if condition < 0:  # "If fever develops, call"
        condition, stop = senses.rfind(r.IF, max(cue - REACH, 0), cue), cue
    names = names_between(roles, condition, stop) if condition > 0 else []
    return UNCERTAIN, [
        name
        for name in names
        if roles[name - 1] != r.DEFINITE and roles[name + 1] not in (r.VERB, r.STATE)
    ]


RULES: dict[int, Rule] = {
    r.NO: _no,
    r.NO_KNOWN: _no,
    r.WITHOUT: _without,
    r.EXCLUDING: _excluding,
    r.RECOVERY_FROM: _recovery_from,
    r.NOT: _not,
    r.NO_LONGER: _not,
    r.NON: _non,
    r.FREE: _free,
    r.NEGATIVE: _negative,
    r.ABSENT: _absent,
    r.EXCLUDED: _absent,
    r.GONE: _absent,
    r.SUSPECTED: _suspected,
    r.POSSIBLE: _possible,
    r.EXCLUDE: _possible,
    r.WHETHER: _whether,
    r.DIFFERENTIAL: _differential,
    r.MAY: _may,
    r.ADVICE: _advice,
    r.RETURN: _advice,
}
