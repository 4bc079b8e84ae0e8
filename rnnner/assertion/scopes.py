"""Which names a cue applies to. A sentence is a list of roles, and a name is an index into it."""

from rnnner.assertion import roles as r

NEGATED, UNCERTAIN, AFFIRMED = "negated", "uncertain", "affirmed"

REACH = 50  # roles on either side of a cue; it keeps the time linear in a text without stops

_JOINS = {r.COMMA, r.AND, r.OR}
_ENDS = {r.BREAK, r.WHICH, r.COLON, r.CLOSE, r.NO, r.WITHOUT, r.NOT, r.ABSENT, r.EXCLUDE}
_PREPOSITIONS = {r.PREPOSITION, r.TO}
_DETERMINERS = {r.ARTICLE, r.DEFINITE}
_OPENS_NOUN_PHRASE = {r.NAME, r.WORD, r.ANY, r.FINDING, r.LINK, r.TOPIC, r.POSSIBLE} | _DETERMINERS
_OPENS_STATEMENT = {r.FINDING, r.ADVERB} | _DETERMINERS
_NEVER_IN_LIST = {r.POSSIBLE, r.SUSPECTED, r.PRESENT} | _PREPOSITIONS | r.VERBS


def assertions_of(roles: list[str]) -> list[str]:
    """The assertion of each NAME, in order. Negation outweighs doubt."""
    found: dict[int, str] = {}
    padded = [r.BREAK, *roles, r.BREAK, r.BREAK]  # so that no rule need look out for the ends
    for cue in [i for i, role in enumerate(padded) if role in r.CUES]:
        assertion, names = _scope(padded, cue)
        for name in names:
            if found.get(name) != NEGATED:
                found[name] = assertion
    return [found.get(i, AFFIRMED) for i, role in enumerate(padded) if role == r.NAME]


def _scope(roles: list[str], cue: int) -> tuple[str, list[int]]:
    role, before, after = roles[cue], roles[cue - 1], roles[cue + 1]
    if (
        role in (r.NO, r.NEGATIVE, r.ABSENT)
        and before == r.COLON
        and after not in _OPENS_NOUN_PHRASE
    ):
        return NEGATED, _subject(roles, cue - 1)  # "Diabetes: no"
    if role == r.NO:
        return NEGATED, _noun_phrase(roles, cue) + _object_of_negative_subject(roles, cue)
    if role == r.WITHOUT:
        return NEGATED, _noun_phrase(roles, cue)
    if role == r.NOT:
        return _negated_verb(roles, cue)
    if role == r.NON:
        return NEGATED, [cue + 1] if after == r.NAME else []
    if role in (r.FREE, r.NEGATIVE) and before == r.NAME:
        return NEGATED, [cue - 1]
    if role == r.NEGATIVE and after not in _OPENS_NOUN_PHRASE:
        return NEGATED, _subject(roles, cue)
    if role in (r.ABSENT, r.SUSPECTED):
        helpers = _helpers(roles, cue)
        if r.NOT in helpers:
            return AFFIRMED, []  # that cue decides
        wished = r.TO in helpers or r.MAY in helpers or r.AUXILIARY in helpers  # "must be excluded"
        return NEGATED if role == r.ABSENT and not wished else UNCERTAIN, _argument(roles, cue)
    if role in (r.POSSIBLE, r.EXCLUDE):
        return UNCERTAIN, _doubted(roles, cue)
    if role == r.MAY:
        verb = _main_verb(roles, cue)
        if roles[verb] in (r.BE, r.HAVE, r.SHOW) and roles[verb + 1] != r.WORD:
            return UNCERTAIN, _noun_phrase(roles, verb)
    return AFFIRMED, []


def _noun_phrase(roles: list[str], cue: int) -> list[int]:
    """The names in the noun phrase, or list of them, that follows `cue`."""
    names: list[int] = []
    aside = False  # within a prepositional phrase, which the next item of a list ends
    last_join = depth = 0
    start = cue + 1 + (roles[cue + 1] == r.COLON)
    for i in range(start, min(start + REACH, len(roles) - 1)):
        role, following = roles[i], roles[i + 1]
        if role == r.OPEN or (depth and role == r.CLOSE):
            depth += 1 if role == r.OPEN else -1
        elif depth:
            if role == r.NAME and not aside and roles[i - 1] in (r.OPEN, r.LINK, r.COMMA, r.OR):
                names.append(i)  # an abbreviation or examples
        elif role == r.NAME:
            if aside:
                break
            if following != r.TOPIC:  # "no cancer treatment"
                names.append(i)
        elif role in _JOINS:
            if i == start or _leaves_list(roles, i):
                break
            aside = aside and role == r.AND
            last_join = i
        elif role in _PREPOSITIONS or (role == r.OF and following == r.DEFINITE):
            aside = True
        elif role == r.TOPIC and not aside and (following == r.OF or following in _PREPOSITIONS):
            break
        elif role in _DETERMINERS and roles[i - 1] == r.WORD and i > start:
            break  # that word was a verb
        elif role == r.SHOW and i == start:
            continue  # "no reported fever", "without causing pain"
        elif role in r.VERBS or role == r.ABSENT:
            if last_join and _opens_clause(roles, cue, last_join):
                return [name for name in names if name < last_join]
            break
        elif role in _ENDS:
            break
    return names


def _leaves_list(roles: list[str], join: int) -> bool:
    """Whether what follows a comma or "and" is a new statement, not another item."""
    following = roles[join + 1]
    if roles[join] == r.OR:
        return False
    if following in _NEVER_IN_LIST:
        return True
    if following not in _OPENS_STATEMENT:
        return False
    for role in roles[join + 1 : join + REACH]:  # "no fever, severe pain or rash" is one list
        if role == r.OR:
            return roles[join] == r.AND
        if role in _ENDS or role in r.VERBS:
            break
    return True


def _opens_clause(roles: list[str], cue: int, join: int) -> bool:
    """Whether the words between `join` and a verb are that verb's subject, and not the cue's."""
    if roles[join] == r.OR:
        return False
    return _follows_verb(roles, cue) or (roles[join] == r.COMMA and roles[cue] != r.NO)


def _follows_verb(roles: list[str], position: int) -> bool:
    """Whether the clause has had its verb."""
    for i in range(position, max(position - REACH, 0), -1):
        if roles[i] in r.VERBS:
            return True
        if roles[i] in (r.BREAK, r.COLON, r.AND, r.COMMA):
            break
    return False


def _object_of_negative_subject(roles: list[str], cue: int) -> list[int]:
    """As in "none of the patients developed hepatitis"."""
    if roles[cue - 1] in _PREPOSITIONS or _follows_verb(roles, cue):
        return []
    for i in range(cue + 1, min(cue + REACH, len(roles))):
        if roles[i] in (r.HAVE, r.SHOW):
            verb = _main_verb(roles, i - 1)
            return _noun_phrase(roles, verb) if roles[verb] != r.BE else []
        if roles[i] in r.VERBS or roles[i] in _ENDS or roles[i] == r.COMMA:
            break
    return []


def _negated_verb(roles: list[str], cue: int) -> tuple[str, list[int]]:
    verb = _main_verb(roles, cue)
    role = roles[verb]
    if role in (r.EXCLUDE, r.ABSENT):  # "cannot be ruled out"
        return UNCERTAIN, _argument(roles, verb)
    if role in (r.SHOW, r.PRESENT, r.SUSPECTED):
        return NEGATED, _argument(roles, verb)
    if role in (r.HAVE, r.BE, r.LINK, r.POSSIBLE):
        return NEGATED, _noun_phrase(roles, verb)
    if role in (r.NAME, r.ARTICLE, r.FINDING):  # "is not anaemic", "asthma but not eczema"
        return NEGATED, _noun_phrase(roles, verb - 1)
    for i in range(verb, min(verb + 4, len(roles))):
        if roles[i] == r.ANY:  # "was not associated with any pain"
            return NEGATED, _noun_phrase(roles, i)
        if roles[i] in _ENDS:
            break
    return AFFIRMED, []


def _main_verb(roles: list[str], cue: int) -> int:
    """The last of the verbs after `cue`: "seen" in "not yet been seen"."""
    verb = _next(roles, cue)
    for _ in range(4):
        following = _next(roles, verb) if roles[verb] != r.BREAK else verb
        if roles[verb] in (r.SHOW, r.PRESENT) and roles[following] == r.TO:  # "appear to have"
            following = _next(roles, following)
            if roles[following] not in (r.BE, r.HAVE, r.SHOW):
                break
        elif roles[verb] not in (r.BE, r.HAVE) or roles[following] not in _PARTICIPLES:
            break
        verb = following
    return verb


_PARTICIPLES = {r.BE, r.SHOW, r.PRESENT, r.ABSENT, r.VERB, r.SUSPECTED}


def _next(roles: list[str], position: int) -> int:
    position += 1
    while roles[position] == r.ADVERB:
        position += 1
    return position


_HELPERS = {r.BE, r.HAVE, r.AUXILIARY, r.MAY, r.NOT, r.ADVERB, r.TO}


def _helpers(roles: list[str], verb: int) -> list[str]:
    """The words such as "could not be" that stand before a verb."""
    first = verb
    while roles[first - 1] in _HELPERS and verb - first < REACH:
        first -= 1
    return roles[first:verb]


def _argument(roles: list[str], verb: int) -> list[int]:
    """The verb's object; if it is passive or has none, its subject."""
    if roles[verb + 1] in _OPENS_NOUN_PHRASE:
        if r.BE not in _helpers(roles, verb) or roles[verb + 1] == r.NAME:
            return _noun_phrase(roles, verb)
        if roles[verb] == r.SUSPECTED:
            return []  # "is considered a rare disease"
    return _subject(roles, verb)


def _subject(roles: list[str], verb: int) -> list[int]:
    """The names in the noun phrase, or list of them, that comes before the verb."""
    end = verb - len(_helpers(roles, verb))
    relative = roles[end - 1] == r.WHICH
    end -= relative
    end -= roles[end - 1] in (r.COMMA, r.OPEN)  # "obstruction, resolved"
    joins: list[int] = []  # from right to left
    start = depth = 0
    for start in range(end - 1, max(end - REACH, 0) - 1, -1):
        role = roles[start]
        if role == r.CLOSE or (depth and role == r.OPEN):
            depth += 1 if role == r.CLOSE else -1
        elif depth:
            continue
        elif role == r.COMMA and not joins:
            break  # a list would have had its "and"
        elif role in _JOINS:
            joins.append(start)
        elif relative and role in _PREPOSITIONS:
            break
        elif role in r.VERBS or role in _ENDS or role == r.OPEN:
            if joins and not relative and role not in (r.BREAK, r.COLON, r.OPEN):
                start = _clause_start(roles, joins)
            break
    if roles[start + 1] in _PREPOSITIONS:  # "After surgery, fever and pain resolved"
        start = next((join for join in reversed(joins) if join > start), start)
    return [
        name
        for name in _noun_phrase([r.BREAK, *roles[start + 1 : end], r.BREAK], 0)
        for name in [name + start]
    ]


def _clause_start(roles: list[str], joins: list[int]) -> int:
    """Of the joins between two verbs, the one that parts their clauses."""
    ands = [join for join in joins if roles[join] == r.AND]
    with_comma = [join for join in ands if roles[join - 1] == r.COMMA]
    return (with_comma or ands[:1] or joins)[-1]


def _doubted(roles: list[str], cue: int) -> list[int]:
    if r.NOT in _helpers(roles, cue):
        return []  # that cue decides
    verb = _main_verb(roles, cue)
    if roles[verb] in (r.BE, r.SHOW, r.VERB):  # "probably represents", "the differential was"
        return _noun_phrase(roles, verb)
    return _noun_phrase(roles, cue)
