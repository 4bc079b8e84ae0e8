"""Which names keep people out of a study."""

from rnnner.assertion import roles as r
from rnnner.assertion.grammar import (
    PREPOSITIONS,
    REACH,
    Sentence,
    after_adverbs,
    any_of,
    has_denied_subject,
    helpers,
    main_clause_verb,
    names_between,
    sentence_of,
    subject,
)
from rnnner.assertion.scopes import EMPTY, EXCLUSION, Rule, Scope

_PEOPLE = {r.PEOPLE, r.PERSON, r.THOSE, r.THEY, r.CASES_OF}
_MODIFIERS = {r.WORD, r.NUMBER, r.NAME, r.ADVERB, r.ANY, r.DEFINITE, r.ARTICLE, r.FINDING}
_OPENS_LIST = {r.COLON, r.BE, r.WAS, r.INCLUDE, r.EXAMPLE, r.FOLLOWING}
_OPENS_REASON = {r.FOR, r.COLON, r.FOLLOWING, r.EXAMPLE, r.WITH, r.WHO, r.THOSE, r.THEY}
_OPENS_REASON |= r.CONDITIONS
_ENDS_SUBJECT = {r.SEMICOLON, r.ENROLLED, r.INCLUDE, r.INCLUSION, r.BREAK, r.EXCLUDED, r.BARRED}
_MAY_END_LIST = any_of({r.CLOSE, r.ENROLLED, r.INCLUSION, r.HEADING, r.STUDY_PART})
_BRACKETS = r.OPEN, r.CLOSE
_LONGEST_LEAD = 8  # words, as in "exclusion criteria for the patients in this study were"


def excludes_people(sentence: Sentence, cue: int) -> bool:
    """Whether "excluded" or its like leaves people out, and does not rule a disease out."""
    roles, senses = sentence
    if senses[cue] not in (r.EXCLUDED, r.EXCLUDE, r.EXCLUDING, r.BARRED):
        return False
    if _is_active(sentence, cue):
        stop = cue + 1
        while senses[stop] in _MODIFIERS and stop - cue < _LONGEST_LEAD:
            stop += 1
        return senses[stop] in _PEOPLE or senses[stop] == r.FOLLOWING and r.PEOPLE in senses
    if cue <= 2 and roles[cue + 1] == r.BE:  # "Excluded were those with gout"
        return senses[cue + 2] in _PEOPLE
    start = _subject_start(sentence, cue)
    for i in range(start, cue):
        if senses[i] in _PEOPLE:
            return True
        if roles[i] == r.NAME and senses[i + 1] not in _PEOPLE:
            return False
    has_reason = senses[cue + 1] in r.CONDITIONS
    return has_reason or senses[cue] == r.BARRED or r.NUMBER in senses[start:cue]


def _is_active(sentence: Sentence, cue: int) -> bool:
    roles, senses = sentence
    if senses[cue] == r.BARRED:
        return roles[cue - 1] == r.AUXILIARY  # "we did not include"
    if senses[cue] != r.EXCLUDED:
        return True
    following = senses[cue + 1]
    is_object = following in _PEOPLE or following in _MODIFIERS - {r.ADVERB}
    return is_object and r.BE not in helpers(roles, cue)


def _subject_start(sentence: Sentence, verb: int) -> int:
    """Where the verb's subject starts. It may hold lists and relative clauses."""
    roles, senses = sentence
    start = verb - len(helpers(roles, verb))
    while start > max(verb - 3 * REACH, 1):
        before = senses[start - 1]
        is_list = before in (r.SEMICOLON, r.BREAK) and senses[start] not in _PEOPLE
        if before in _ENDS_SUBJECT and not (is_list and r.WITH in senses[:start]):
            break
        if before in r.CONDITIONS and senses[start] in _PEOPLE:  # "because patients with gout are"
            break
        if before == r.OPEN and r.CLOSE not in roles[start:verb]:
            break
        start -= 1
    if start <= (earlier := main_clause_verb(sentence)) < verb - len(helpers(roles, verb)):
        for i in range(earlier, verb):  # "all must have gout, and those with lupus are"
            if senses[i] in _PEOPLE and roles[i - 1] in (r.AND, r.COMMA):
                return i
    if roles[start] in PREPOSITIONS or roles[start] == r.OF:  # "Of 90 adults with gout, two were"
        return roles.find(r.COMMA, start, verb) + 1 or start
    return start


def _excluded(sentence: Sentence, cue: int) -> Scope:
    roles, senses = sentence
    is_denied = r.NOT in helpers(roles, cue) or has_denied_subject(roles, cue)
    from_study = (
        senses[cue] == r.BARRED and r.BE in helpers(roles, cue) and _names_study(senses, cue)
    )
    if is_denied or not (from_study or excludes_people(sentence, cue)):
        return EMPTY
    if senses[cue] == r.EXCLUDING:
        return EXCLUSION, names_between(roles, cue, _end_of_aside(sentence, cue))
    if _is_active(sentence, cue):
        names = names_between(roles, cue, _end_of_list(sentence, cue))
        return EXCLUSION, names or subject(roles, cue)  # "gout excluded patients from the trial"
    is_relative = senses[cue - len(helpers(roles, cue)) - 1] in (r.WHO, r.WHICH)
    if senses[cue] == r.BARRED and (is_relative or senses[cue + 1] in (r.FOR, r.TO)):
        return EMPTY  # "ineligible for surgery"
    reason = cue + 1
    while senses[reason] not in _OPENS_REASON and reason - cue < _LONGEST_LEAD:
        if roles[reason] in (r.BREAK, r.AND, r.COMMA) or roles[reason] in r.VERBS:
            break
        reason += 1
    if senses[reason] in _OPENS_REASON or senses[reason] in (r.BE, r.WAS):
        names = names_between(roles, reason, _end_of_list(sentence, reason))
        if names or senses[reason] in r.CONDITIONS:  # the subject is then the population
            return EXCLUSION, names
    names = names_between(roles, _subject_start(sentence, cue), cue)
    if _adds_people(sentence, reason):
        names += names_between(roles, reason, _end_of_list(sentence, reason))
    return EXCLUSION, names


def _adds_people(sentence: Sentence, word: int) -> bool:
    """As in ", as were those with gout" and "as well as those with gout"."""
    roles, senses = sentence
    word += roles[word] == r.COMMA
    if roles[word] == r.AND and senses[word + 1] in _PEOPLE:
        return not main_clause_verb(sentence_of(senses[word + 1 : -2]))
    return roles[word] == r.PREPOSITION and roles[word + 1] == r.BE


def _names_study(senses: bytes, cue: int) -> bool:
    """As in "gout was excluded from the study"."""
    return senses[cue + 1 : cue + 3] in (bytes((r.DEFINITE, r.TOPIC)), bytes((r.DEFINITE, r.WORD)))


def _end_of_list(sentence: Sentence, start: int) -> int:
    """Criteria run to the sentence's end, unless it turns to those who were let in."""
    senses = sentence.senses
    for found in _MAY_END_LIST.finditer(senses, start + 1):
        i = found.start()
        if senses[i] == r.CLOSE and r.OPEN not in senses[start:i]:
            return i
        if senses[i] == r.ENROLLED and senses[i - 1] == r.WAS:
            return max(senses.rfind(join, start, i) for join in (r.COMMA, r.SEMICOLON, r.AND))
        if opens_section(sentence, i):
            return i
    return len(senses)


def _end_of_aside(sentence: Sentence, cue: int) -> int:
    """The aside "after excluding men with gout" ends at the last comma before the main verb."""
    roles, senses = sentence
    for i in range(cue + 1, min(cue + 2 * REACH, len(roles))):
        if roles[i] == r.BREAK and senses[i] != r.WHO:
            return i
        if roles[i] in r.VERBS and r.WHO not in senses[i - 3 : i] and r.COMMA in roles[cue:i]:
            return roles.rfind(r.COMMA, cue, i)
        if senses[i] in (r.BE, r.WAS) and {r.WHO, r.WHICH}.isdisjoint(senses[cue:i]):
            return i
        if roles[i] == r.CLOSE and r.OPEN not in roles[cue:i]:
            return i
    return cue + 2 * REACH


def opens_section(sentence: Sentence, word: int) -> bool:
    """Whether the word heads the inclusion criteria, or another part of a protocol."""
    roles, senses = sentence
    if senses[word] == r.HEADING:
        opens = senses[word - 1] in (r.BREAK, r.SEMICOLON, r.NUMBER, r.MARKER)
        return opens and roles[word + 1] == r.COLON
    if senses[word] == r.STUDY_PART:
        is_label = roles[word + 1] == r.COLON or (roles[word - 1], roles[word + 1]) == _BRACKETS
        return is_label and not _is_object(roles, word)
    if senses[word] != r.INCLUSION or _is_object(roles, word):
        return False
    return word <= 3 or senses[word + 1] in _OPENS_LIST


def _is_object(roles: bytes, word: int) -> bool:
    """As in "those who met any of the exclusion criteria"."""
    before = word - 1
    while roles[before] in (r.DEFINITE, r.ADVERB, r.ANY, r.ARTICLE, r.WORD) and word - before < 3:
        before -= 1
    return roles[before] in (*PREPOSITIONS, r.OF, r.SHOW, r.HAVE, r.NO, r.WITHOUT, r.NOT)


def _criteria(sentence: Sentence, cue: int) -> Scope:
    roles, senses = sentence
    verb = cue - 1
    while verb and cue - verb < 4 and roles[verb] not in (r.BE, r.SHOW, r.SUSPECTED, r.BREAK):
        verb -= 1
    if roles[verb] in r.VERBS | {r.SUSPECTED} and roles[after_adverbs(roles, cue)] == r.BREAK:
        is_denied = r.NOT in roles[verb - 1 : cue]  # "gout was not an exclusion criterion"
        return EMPTY if is_denied else (EXCLUSION, subject(roles, verb))
    start = cue + 1
    if senses[start] not in (r.COLON, r.OPEN, r.EXAMPLE):
        if _is_object(roles, cue) and r.COLON not in senses[start : start + _LONGEST_LEAD]:
            return EMPTY
        if senses[cue - 1] == r.INCLUSION or senses[start] == r.INCLUSION:
            return EMPTY
    if roles[start] in PREPOSITIONS or roles[start] == r.OF:  # "for the trial in gout were"
        while senses[start] not in _OPENS_LIST:
            start += 1
            if start - cue > 2 * _LONGEST_LEAD or start == len(senses):
                return EMPTY
    if senses[start] == r.OPEN and r.NAME in roles[start : roles.find(r.CLOSE, start) + 1]:
        return EXCLUSION, names_between(roles, start, roles.find(r.CLOSE, start))
    return EXCLUSION, names_between(roles, start, _end_of_list(sentence, start))


RULES: dict[int, Rule] = {
    r.EXCLUSION: _criteria,
    r.EXCLUDED: _excluded,
    r.EXCLUDE: _excluded,
    r.EXCLUDING: _excluded,
    r.BARRED: _excluded,
}
