"""Which names belong to the medical history, and which have resolved."""

from rnnner.assertion import roles as r
from rnnner.assertion.grammar import (
    PREPOSITIONS,
    REACH,
    Sentence,
    has_denied_subject,
    helpers,
    main_verb,
    names_between,
    noun_phrase,
    object_or_subject,
)
from rnnner.assertion.scopes import EMPTY, PAST, RESOLVED, Rule, Scope

_PERSONAL = frozenset({r.HE, r.HIS, r.PERSON, r.AGED})
_PRESENT_ILLNESS = {r.NOW, r.SINCE, r.CURRENTLY, r.DAYS_OF, r.PRESENTED, r.BEGAN}
_OTHER_HISTORY = {r.FAMILY_HISTORY, r.FAMILY_HISTORY_OF, r.PAST_HISTORY, r.HEADING}
_ENDS_HISTORY = _PRESENT_ILLNESS | _OTHER_HISTORY | {r.HE, r.PEOPLE, r.PERSON}
_OPENS_LIST = {r.COLON, r.BE, r.WAS, r.INCLUDE, r.SHOW, r.EXAMPLE, r.EXCEPT, r.OTHER_THAN}
_FALLING_ILL = {r.HAD, r.HAVE, r.SHOW, r.LIKE}
_MODIFIERS = {r.WORD, r.FINDING, r.ADVERB, r.ARTICLE, r.DEFINITE, r.ANY, r.NO}
_CLAUSE_EDGES = {r.BREAK, r.WHICH, r.WHETHER, r.COLON}
_LONGEST_LEAD = 3  # words, as in "previous episode of severe X"


def after_history_of(sentence: Sentence, cue: int) -> list[int]:
    """The names after "history of", up to the next verb, clause or person."""
    roles, senses = sentence
    start = stop = cue + 1 + (roles[cue + 1] == r.COLON)
    depth, in_aside = 0, False
    while stop < min(start + 2 * REACH, len(roles) - 2):
        role = roles[stop]
        depth += (role == r.OPEN) - (role == r.CLOSE)
        if depth < 0 or (not depth and senses[stop] in _ENDS_HISTORY and not in_aside):
            break
        if not depth:  # "gout, which was treated with colchicine, and asthma"
            in_aside = role == r.WHICH or (in_aside and role not in (r.COMMA, r.AND))
            if not in_aside and _ends_history(sentence, stop):
                break
        stop += 1
    if roles[stop] in r.VERBS and roles[stop - 1] not in (r.COMMA, r.AND):
        stop = _before_subject(sentence, cue, stop)
    return names_between(roles, start, stop)


def _before_subject(sentence: Sentence, cue: int, verb: int) -> int:
    """Where the history ends, if the names just before `verb` are that verb's own subject."""
    roles = sentence.roles
    comma, last_and = roles.rfind(r.COMMA, cue, verb), roles.rfind(r.AND, cue, verb)
    is_fronted = roles[1] in PREPOSITIONS or roles[1] in (r.BREAK, r.OF)
    if is_fronted and comma > 0 and r.COMMA not in roles[:cue]:
        return comma  # "In men with a history of stroke, dementia was common"
    if sentence.senses[verb] in (r.BE, r.WAS) and r.HAVE in roles[max(cue - 3, 0) : cue]:
        return max(comma, last_and) if max(comma, last_and) > 0 else verb
    return verb


def _ends_history(sentence: Sentence, word: int) -> bool:
    roles, senses = sentence
    role, following = roles[word], senses[word + 1]
    if role in r.VERBS:  # but not a participle: "a stroke diagnosed in 2001"
        is_dated = role == r.SHOW and following in (r.THEN, r.IN, r.BY, r.NUMBER, r.PREPOSITION)
        is_noun = senses[word - 1] == r.HIS  # "by her report"
        return senses[word] != r.TREATED_WITH and not is_dated and not is_noun
    if senses[word] == r.SEMICOLON:
        return senses.count(r.SEMICOLON) < 2
    if role == r.TOPIC:
        return following == r.OF  # "a history of gout and risk of stroke"
    return role in _CLAUSE_EDGES or role in (r.NO, r.ASSOCIATED)


def after_history(sentence: Sentence, cue: int) -> list[int]:
    """The names after "her medical history included" or "past history:"."""
    roles, senses = sentence
    start = cue + 1
    while roles[start] in (r.ADVERB, r.AND, r.OPEN, r.CLOSE, r.WHICH) or senses[start] == r.WORD:
        start += 1
    if senses[start] not in _OPENS_LIST and not (roles[start] == r.NAME and cue == 1):
        return []
    if roles[start] in r.VERBS and roles[start - 1] != r.WHICH and _is_object(roles, cue):
        return []  # "a man with no medical history developed pneumonia"
    stop = start + 1
    while stop < len(roles) - 2 and not _ends_list(sentence, start, stop):
        stop += 1
    return names_between(roles, start, stop)


def _is_object(roles: bytes, word: int) -> bool:
    """Whether a preposition governs the noun phrase that ends in `word`."""
    before = word - 1
    while roles[before] in _MODIFIERS and word - before < REACH:
        before -= 1
    return roles[before] in PREPOSITIONS or roles[before] == r.WITHOUT


def _ends_list(sentence: Sentence, start: int, word: int) -> bool:
    roles, senses = sentence
    if senses[word] in _OTHER_HISTORY or senses[word] in (r.PRESENTED, r.DAYS_OF):
        return True
    if senses[word] == r.COLON:  # the next label, unless it is a name or a relative
        return senses[word - 1] == r.WORD and r.COLON in senses[start:word]
    is_new_clause = senses[word] == r.HE and roles[word - 1] in (r.AND, r.COMMA, r.BREAK)
    return is_new_clause and roles[start] != r.COLON


def before_history(sentence: Sentence, cue: int) -> list[int]:
    """As in "her stroke history"."""
    roles = sentence.roles
    return [cue - 1] if roles[cue - 1] == r.NAME and roles[cue + 1] != r.COLON else []


def _history_of(sentence: Sentence, cue: int) -> Scope:
    senses = sentence.senses
    if senses[cue - 1] == r.DEFINITE and cue == 2 and _PERSONAL.isdisjoint(senses):
        return EMPTY  # "The history of leprosy"
    return PAST, after_history_of(sentence, cue)


def _status_post(sentence: Sentence, cue: int) -> Scope:
    """In "colon cancer status post resection", both are past."""
    treated = cue - 1 - (sentence.roles[cue - 1] in (r.COMMA, r.OPEN))
    return PAST, names_between(sentence.roles, treated, cue) + after_history_of(sentence, cue)


def _no_known(sentence: Sentence, cue: int) -> Scope:
    """To have "no known heart disease" is to have no history of it."""
    return PAST, noun_phrase(sentence.roles, cue)


def _years_of(sentence: Sentence, cue: int) -> Scope:
    """After "presented with", a "two-year history" is the present illness."""
    before = sentence.senses[max(cue - REACH, 0) : cue]
    if r.PRESENTED in before or r.VERB in before:
        return EMPTY
    return PAST, after_history_of(sentence, cue)


def _past_history(sentence: Sentence, cue: int) -> Scope:
    return PAST, after_history(sentence, cue) + before_history(sentence, cue)


def _history(sentence: Sentence, cue: int) -> Scope:
    """As in "her history included", but not "clinical history:", the reason for a visit."""
    roles, senses = sentence
    if roles[cue + 1] in r.VERBS and (cue == 1 or senses[cue - 1] in (r.HIS, r.DEFINITE)):
        return PAST, after_history(sentence, cue)
    return PAST, before_history(sentence, cue)


def _earlier(sentence: Sentence, cue: int) -> Scope:
    roles = sentence.roles
    name = roles.find(r.NAME, cue, cue + _LONGEST_LEAD + 2)
    lead = set(roles[cue + 1 : name])
    if name < 0 or not lead <= {r.WORD, r.LINK, r.FINDING, r.ADVERB}:
        return EMPTY
    if sentence.senses[cue - 1] == r.DEFINITE and lead:
        return EMPTY  # "over the previous week fever"
    return PAST, list({*noun_phrase(roles, cue)} & {*after_history_of(sentence, cue)})


def _childhood(sentence: Sentence, cue: int) -> Scope:
    """As in "she had childhood asthma", but not "childhood asthma is common"."""
    is_own = sentence.senses[cue - 1] in (r.HAD, r.HIS)
    return _earlier(sentence, cue) if is_own else EMPTY


def _formerly(sentence: Sentence, cue: int) -> Scope:
    """As in "previously had", and of a person "previously diagnosed with" or "treated for"."""
    roles, senses = sentence
    verb = main_verb(roles, cue)
    is_ill = roles[verb] == r.HAVE or senses[verb] in (r.SHOW, r.LIKE)
    is_treated = senses[verb] == r.VERB and senses[verb + 1] == r.FOR
    if senses[verb] == r.HAD or ((is_ill or is_treated) and _is_of_people(sentence, cue)):
        return PAST, after_history_of(sentence, verb)
    return EMPTY


def _is_of_people(sentence: Sentence, word: int) -> bool:
    before = sentence.senses[max(word - REACH, 0) : word]
    return word == 1 or r.PEOPLE in before or not _PERSONAL.isdisjoint(before)


def _time(sentence: Sentence, cue: int) -> Scope:
    """The names in the clause that "two years ago" or "in childhood" dates."""
    roles, senses = sentence
    if (opening := roles.rfind(r.OPEN, 0, cue)) > roles.rfind(r.CLOSE, 0, cue):
        is_date = senses[cue] == r.AGO and r.VERBS.isdisjoint(roles[opening:cue])
        return PAST, names_between(
            roles, opening - 1, cue
        ) if is_date else []  # "stroke (two years ago)"
    start = stop = cue
    while start > max(cue - REACH, 1) and not _parts_clauses(sentence, start - 1):
        start -= 1
    if r.NAME not in roles[start:cue] and r.VERBS.isdisjoint(roles[start:cue]):
        stop = _end_of_next_clause(sentence, cue)  # "In 2005, she had a stroke"
    clause = senses[start:stop]
    if not _PRESENT_ILLNESS.isdisjoint(clause):
        return EMPTY
    if not _is_told_of_someone(sentence, start, stop, cue):
        return EMPTY
    verb = next((i for i in range(start, stop) if senses[i] in _FALLING_ILL), 0)
    if not verb and senses[cue] == r.THEN and r.FOR not in clause:
        return EMPTY  # "a man with gout was transferred in 2013"
    if r.PERSON in senses[start:verb]:  # "a man with gout had a stroke ten years ago"
        start = verb
    return PAST, names_between(roles, start, stop)


def _parts_clauses(sentence: Sentence, word: int) -> bool:
    roles, senses = sentence
    if roles[word] in (r.AND, r.COMMA):  # "has asthma and had measles as a child"
        following = word + 1 + (roles[word + 1] == r.ADVERB)
        return roles[following] in r.VERBS and senses[following] != r.SHOW
    return roles[word] in _CLAUSE_EDGES or senses[word] in (r.AGO, r.THEN, r.HISTORY_OF)


def _end_of_next_clause(sentence: Sentence, cue: int) -> int:
    roles, senses = sentence
    stop = cue + 1
    while stop < min(cue + REACH, len(roles) - 2):
        has_verb = not r.VERBS.isdisjoint(roles[cue:stop])
        if (has_verb or senses[stop] == r.BREAK) and _parts_clauses(sentence, stop):
            break
        stop += 1
    return stop


def _is_told_of_someone(sentence: Sentence, start: int, stop: int, cue: int) -> bool:
    """Not "it was described a century ago", nor "asthma is common in childhood"."""
    roles, senses = sentence
    has_verb = not r.VERBS.isdisjoint(roles[start:stop])
    if not _PERSONAL.isdisjoint(senses[max(start - REACH, 0) : min(stop + 1, cue + 5)]):
        clause = senses[start:stop]
        is_present = r.BE in clause or r.HAVE in clause
        return senses[cue] == r.AGO or not is_present or r.HAD in clause
    if has_verb:
        return r.HAD in senses[start:stop] and senses[cue] == r.AGO or senses[start] in _TOLD
    return senses[cue] == r.AGO


_TOLD = (r.HAD, r.LIKE)  # a note's "Had measles in childhood"


def _gone(sentence: Sentence, cue: int) -> Scope:
    roles = sentence.roles
    unsure = not {r.NOT, r.TO, r.MAY, r.AUXILIARY}.isdisjoint(helpers(roles, cue))
    if unsure or has_denied_subject(roles, cue):
        return EMPTY
    return RESOLVED, object_or_subject(roles, cue)


def recovered_from(sentence: Sentence, cue: int) -> list[int]:
    """The names after "resolution of", unless that is denied or only aimed at."""
    before = sentence.roles[max(cue - 2, 0) : cue]
    is_fact = {r.NO, r.NOT, r.WITHOUT, r.TO, r.MAY, r.AUXILIARY}.isdisjoint(before)
    return noun_phrase(sentence.roles, cue) if is_fact else []


def _recovery_from(sentence: Sentence, cue: int) -> Scope:
    return RESOLVED, recovered_from(sentence, cue)


def _no_longer(sentence: Sentence, cue: int) -> Scope:
    roles = sentence.roles
    verb = main_verb(roles, cue)
    if roles[verb] in (r.HAVE, r.SHOW, r.PRESENT):
        return RESOLVED, object_or_subject(roles, verb)
    return (RESOLVED, [verb]) if roles[verb] == r.NAME else EMPTY


RULES: dict[int, Rule] = {
    r.HISTORY_OF: _history_of,
    r.STATUS_POST: _status_post,
    r.NO_KNOWN: _no_known,
    r.YEARS_OF: _years_of,
    r.PAST_HISTORY: _past_history,
    r.HISTORY: _history,
    r.EARLIER: _earlier,
    r.CHILDHOOD: _childhood,
    r.FORMERLY: _formerly,
    r.AGO: _time,
    r.THEN: _time,
    r.GONE: _gone,
    r.RECOVERY_FROM: _recovery_from,
    r.NO_LONGER: _no_longer,
}
