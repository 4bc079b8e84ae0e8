"""Which names belong to a relative."""

from rnnner.assertion import roles as r
from rnnner.assertion.grammar import REACH, Sentence, main_verb, names_between
from rnnner.assertion.history import after_history, after_history_of, before_history
from rnnner.assertion.scopes import EMPTY, FAMILY, Rule, Scope

_KIN = (r.RELATIVE, r.RELATIVES)
_MODIFIERS = {r.WORD, r.NUMBER, r.AGED, r.ADVERB, r.DEFINITE, r.HIS, r.ARTICLE, r.FINDING}
_BEFORE_PREDICATE = _MODIFIERS | {*_KIN, r.AND, r.OR, r.COMMA, r.WHO, r.FORMERLY, r.THEN}
_SOMEONE_ELSE = {r.PERSON, r.PEOPLE, r.HE, r.SEMICOLON, r.WHICH, r.PRESENTED, r.REPORT}
_OWN = {r.PERSON, r.PRESENTED, r.FAMILY_HISTORY_OF, r.HISTORY_OF}
_OF_THE_PATIENT = bytes((r.OF, r.DEFINITE, r.PERSON))
_ILL = {r.DIED, r.TREATED_WITH, r.WITH, r.COLON, r.GENITIVE, r.OPEN}
_CARE = (r.WORD, r.TOPIC)


def _history_of(sentence: Sentence, cue: int) -> Scope:
    return FAMILY, after_history_of(sentence, cue)


def _history(sentence: Sentence, cue: int) -> Scope:
    return FAMILY, after_history(sentence, cue) + before_history(sentence, cue)


def _in_family(sentence: Sentence, cue: int) -> Scope:
    if sentence.roles[cue + 1] == r.HAVE:  # "nobody in the family has"
        return FAMILY, _predicate(sentence, cue)
    return FAMILY, _names_before(sentence, cue)


def _relative(sentence: Sentence, cue: int) -> Scope:
    roles, senses = sentence
    first = cue  # of "her two older sisters"
    while senses[first - 1] in _MODIFIERS and cue - first < 4:
        first -= 1
    modifiers, before = senses[first:cue], senses[first - 1]
    if r.HIS not in modifiers and roles[first - 1] != r.HAVE:
        is_label = roles[cue + 1] == r.COLON
        if r.AGED in modifiers or (senses[cue] == r.RELATIVES and not is_label):
            return EMPTY  # "a 30-year-old mother", "two brothers": they are the patients
    if before == r.BY or (before == r.PREPOSITION and roles[cue + 1] == r.WORD):
        return EMPTY  # "brought in by her mother with fever", "after her husband left"
    names = _predicate(sentence, cue)
    is_aside = before == r.OPEN and roles[first - 2] == r.NAME  # "glaucoma (mother)"
    if is_aside:
        names.append(first - 2)
    elif before == r.IN and roles[cue + 1] != r.OF:  # "glaucoma in her mother"
        names += _names_before(sentence, first - 1)
    return FAMILY, names


def _predicate(sentence: Sentence, cue: int) -> list[int]:
    """The names in what is said of the relative, if that is about their own health."""
    roles, senses = sentence
    start = cue + 1
    if senses[start : start + 3] == _OF_THE_PATIENT and roles[start + 3] in r.VERBS:
        start += 3
    while start - cue < REACH:
        if senses[start] == r.OPEN and roles[start + 1] != r.NAME and r.CLOSE in roles[start:]:
            start = roles.index(r.CLOSE, start)  # "her mother (II-2) had"
        elif senses[start] not in _BEFORE_PREDICATE:
            break
        start += 1
    if roles[start - 1] in (r.AND, r.OR):
        return []  # "lives with her mother and has asthma"
    if roles[start] in (r.BE, r.HAVE, r.SHOW, r.AUXILIARY):
        verb = main_verb(roles, start + (roles[start + 1] == r.NOT) - 1)
        if senses[verb] == r.REPORT and r.BE not in roles[start:verb]:
            return []
        start = verb if senses[verb] == r.REPORT else start
    elif senses[start] not in _ILL and not _is_entry(sentence, cue, start):
        return []
    stop = start + 1
    while stop < min(start + REACH, len(roles) - 2) and not _ends_predicate(sentence, start, stop):
        stop += 1
    return names_between(roles, start, stop)


def _is_entry(sentence: Sentence, cue: int, start: int) -> bool:
    """As in "Mother - glaucoma", or "her mother underwent surgery for glaucoma"."""
    roles, senses = sentence
    if senses[start] == r.NAME:
        return start == cue + 1
    return senses[start] == r.VERB and senses[start + 1 + (roles[start + 1] in _CARE)] == r.FOR


def _ends_predicate(sentence: Sentence, start: int, word: int) -> bool:
    roles, senses = sentence
    if senses[word] in _SOMEONE_ELSE:  # but not in "had it as a young woman", "when she was"
        return senses[word - 1] not in (r.BE, r.WAS, *r.CONDITIONS)
    if senses[word] == r.HIS:  # "was worried about his fever", but not "in her forties"
        return roles[word + 1] == r.NAME or roles[word - 1] in (r.VERB, r.SHOW)
    if roles[word] in r.VERBS and roles[start] not in r.VERBS and roles[start] != r.COLON:
        return r.WHO not in senses[start:word]  # "a mother with HIV developed", of her child
    return roles[word] == r.BREAK and senses[word] not in (r.WHO, *r.CONDITIONS)


def _names_before(sentence: Sentence, word: int) -> list[int]:
    """The names of the clause up to `word`, without those of the patient's own verb."""
    roles, senses = sentence
    start = word
    while start > max(word - REACH, 1):
        if roles[start - 1] in (r.BREAK, r.COLON, r.WHICH, r.HAVE) or senses[start - 1] in _OWN:
            break
        start -= 1
    return names_between(roles, start, word)


RULES: dict[int, Rule] = {
    r.FAMILY_HISTORY_OF: _history_of,
    r.FAMILY_HISTORY: _history,
    r.IN_FAMILY: _in_family,
    r.RELATIVE: _relative,
    r.RELATIVES: _relative,
}
