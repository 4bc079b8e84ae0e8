"""Just enough grammar to find a noun phrase, a main verb and its subject.

A sentence's roles have one BREAK before them and two after. A word is an index into them.
"""

import re
from collections.abc import Iterable
from typing import NamedTuple

from rnnner.assertion import roles as r


class Sentence(NamedTuple):
    roles: bytes
    senses: bytes  # as the roles, but finer


def sentence_of(senses: bytes) -> Sentence:
    padded = b"%c%b%c%c" % (r.BREAK, senses, r.BREAK, r.BREAK)
    return Sentence(padded.translate(r.ROLE_OF_SENSE), padded)


REACH = 50  # words on either side of a cue; it keeps the time linear in a text without stops
_LONGEST_PREDICATE = 6

_DENIALS = {r.ABSENT, r.GONE}
ENDS = {r.BREAK, r.WHICH, r.WHETHER, r.COLON, r.CLOSE, r.NO, r.WITHOUT, r.NOT, r.EXCLUDE} | _DENIALS
PREPOSITIONS = {r.PREPOSITION, r.TO, r.ASSOCIATED}
_DETERMINERS = {r.ARTICLE, r.DEFINITE}
OPENS_NOUN_PHRASE = {r.NAME, r.WORD, r.ANY, r.FINDING, r.LINK, r.TOPIC, r.POSSIBLE} | _DETERMINERS
_JOINS = {r.COMMA, r.AND, r.OR}
_OPENS_STATEMENT = {r.FINDING, r.STATE, r.ADVERB} | _DETERMINERS
_NEVER_IN_LIST = {r.POSSIBLE, r.SUSPECTED, r.PRESENT, r.LIKE} | PREPOSITIONS | r.VERBS
_BEFORE_PARTICIPLE = {r.ADVERB, r.ANY, r.LINK, r.OF}
_ENDS_SUBJECT = ENDS - {r.NO} | {r.COMMA}
_BEFORE_NOR = bytes((r.COMMA, r.NAME, r.NO))  # "neither gout, sepsis nor lupus"
SOMEONE = {r.PERSON, r.PEOPLE, r.HE, r.THEY, r.THOSE}
_SUBORDINATE = {r.WHO, r.WHICH, r.TO, r.COLON} | r.CONDITIONS
_FINITE = {r.BE, r.WAS, r.HAVE, r.HAD, r.AUXILIARY, r.MUST, r.MAY, r.PRESENTED, r.INCLUDE, r.DIED}
_OPENS_CLAUSE = {r.HE, r.HIS, r.THEY, r.BREAK, r.DEFINITE}
_HELPERS = {r.BE, r.HAVE, r.AUXILIARY, r.MAY, r.NOT, r.ADVERB, r.TO}
_PARTICIPLES = {r.BE, r.SHOW, r.PRESENT, r.VERB, r.SUSPECTED} | _DENIALS


def noun_phrase(roles: bytes, cue: int) -> list[int]:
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
            if role == r.NAME and not aside and roles[i - 1] in (r.OPEN, r.EXAMPLE, r.COMMA, r.OR):
                names.append(i)  # an abbreviation, or examples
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
        elif role in PREPOSITIONS or (role == r.OF and following == r.DEFINITE):
            aside = True
        elif role == r.TOPIC and not aside and (following == r.OF or following in PREPOSITIONS):
            break
        elif role in _DETERMINERS and roles[i - 1] == r.WORD and i > start:
            break  # that word was a verb
        elif role == r.SHOW and (i == start or roles[i - 1] in _BEFORE_PARTICIPLE and not names):
            continue  # "no previously reported fever", "without causing pain"
        elif role in r.VERBS or role in _DENIALS:
            if last_join and _opens_clause(roles, cue, last_join, i):
                return [name for name in names if name < last_join]
            break
        elif role in ENDS:
            break
    return names


def _leaves_list(roles: bytes, join: int) -> bool:
    """Whether what follows a comma or "and" is a new statement, not another item."""
    following = roles[join + 1]
    if roles[join] == r.OR:
        return False
    if following in _NEVER_IN_LIST:
        return True
    if following == r.NAME:  # "no rash, asthma well controlled"
        state = after_adverbs(roles, join + 1)
        return roles[state] == r.STATE or (roles[state] == r.FINDING and ends(roles, state))
    if following not in _OPENS_STATEMENT:
        return False
    for role in roles[join + 1 : join + REACH]:  # "no fever, severe pain or rash" is one list
        if role == r.OR:
            return roles[join] == r.AND
        if role in ENDS or role in r.VERBS:
            break
    return True


def _opens_clause(roles: bytes, cue: int, join: int, verb: int) -> bool:
    """Whether the words between `join` and a verb are that verb's subject, and not the cue's."""
    if roles[join] == r.OR:
        return False
    is_sighting = roles[main_verb(roles, verb - 1)] in (r.SHOW, r.PRESENT)  # "no X, Y was seen"
    is_list = roles[cue] == r.NO and is_sighting
    return follows_verb(roles, cue) or (roles[join] == r.COMMA and not is_list)


def follows_verb(roles: bytes, word: int) -> bool:
    """Whether the clause has had its verb."""
    for i in range(word, max(word - REACH, 0), -1):
        if roles[i] in r.VERBS:
            return roles[i] != r.AUXILIARY
        if roles[i] in (r.BREAK, r.WHICH, r.COLON, r.AND, r.COMMA):
            break
    return False


def main_verb(roles: bytes, cue: int) -> int:
    """The last of the verbs after `cue`, as "seen" in "not yet been seen"; else the next word."""
    verb = after_adverbs(roles, cue)
    while roles[verb] in (r.BE, r.HAVE, r.SHOW, r.PRESENT) and verb - cue < REACH:
        following = after_adverbs(roles, verb)
        if roles[verb] in (r.BE, r.HAVE):
            if roles[following] not in _PARTICIPLES:
                break
        elif roles[following] == r.TO and roles[following + 1] in (r.BE, r.HAVE, r.SHOW):
            following += 1  # "appear to have"
        else:
            break
        verb = following
    return verb


def after_adverbs(roles: bytes, word: int) -> int:
    word += 1
    while roles[word] == r.ADVERB:
        word += 1
    return word


def ends(roles: bytes, word: int) -> bool:
    """Whether the word is the last of its clause, or stands before a comma."""
    return roles[word + 1] in (r.BREAK, r.COMMA, r.CLOSE)


def helpers(roles: bytes, verb: int) -> bytes:
    """The words such as "could not be" that stand before a verb."""
    first = verb
    while roles[first - 1] in _HELPERS and verb - first < REACH:
        first -= 1
    return roles[first:verb]


def object_or_subject(roles: bytes, verb: int) -> list[int]:
    """The names in the verb's object; if it is passive or has none, in its subject."""
    following = roles[after_adverbs(roles, verb)]
    if following == r.WORD and roles[verb - 1] in (r.NAME, r.WHICH):  # "pain resolved overnight"
        return noun_phrase(roles, verb) or subject(roles, verb)
    if following in (r.SHOW, r.PRESENT) and roles[verb] == r.GONE:
        return subject(roles, verb)  # "patients in remission reported fatigue"
    if following in OPENS_NOUN_PHRASE or following in (r.SHOW, r.PRESENT, r.COLON):
        if r.BE not in helpers(roles, verb) or roles[verb + 1] == r.NAME:
            names = noun_phrase(roles, verb)
            return names if names or roles[verb] != r.GONE else subject(roles, verb)
        if roles[verb] == r.SUSPECTED:
            return []  # "is considered a rare disease"
    return subject(roles, verb)


def subject(roles: bytes, verb: int) -> list[int]:
    """The names in the noun phrase, or list of them, that comes before the verb."""
    end = verb - len(helpers(roles, verb))
    if roles[end - 1] == r.OR:
        return []  # "is mild or absent"
    if roles[end - 1] == r.AND:  # "the rash was mild and resolved"
        for first in range(end - 2, max(end - _LONGEST_PREDICATE, 0), -1):
            if roles[first] in r.VERBS and r.AND not in roles[first - 3 : first]:
                return subject(roles, first) if r.NAME not in roles[first:end] else []
    relative = roles[end - 1] == r.WHICH
    end -= relative
    end -= roles[end - 1] in (r.COMMA, r.OPEN, r.COLON)  # "obstruction, resolved"
    before = _before_subject(roles, end, relative)
    alone = b"%c%b%c%c" % (r.BREAK, roles[before + 1 : end], r.BREAK, r.BREAK)
    return [before + name for name in noun_phrase(alone, 0)]


def _before_subject(roles: bytes, end: int, relative: bool) -> int:
    """The word that stands before a subject which runs up to `end`."""
    joins: list[int] = []  # from right to left
    before = depth = 0
    for before in range(end - 1, max(end - REACH, 0) - 1, -1):
        role = roles[before]
        if role == r.CLOSE or (depth and role == r.OPEN):
            depth += 1 if role == r.CLOSE else -1
        elif depth:
            continue
        elif role == r.COMMA and (not joins or roles[before + 1] == r.DEFINITE):
            break  # a list would have had its "and"
        elif role in _JOINS:
            joins.append(before)
        elif role in (r.BREAK, r.WHICH, r.COLON, r.OPEN) or (relative and role in PREPOSITIONS):
            break
        elif role in r.VERBS or role in ENDS:
            if joins and not relative:  # one of the joins parts that clause from this
                ands = [join for join in joins if roles[join] == r.AND]
                after_comma = [join for join in ands if roles[join - 1] == r.COMMA]
                before = (after_comma or ands[:1] or joins)[-1]
            break
    if roles[before + 1] in PREPOSITIONS:  # "After surgery, fever and pain resolved"
        return min((join for join in joins if join > before), default=before)
    return before


def verb_after(roles: bytes, word: int) -> int:
    """The main verb of the clause whose subject holds `word`, or else 0."""
    for i in range(word + 1, min(word + REACH, len(roles))):
        if roles[i] in r.VERBS or roles[i] in _DENIALS:
            return main_verb(roles, i - (roles[i] not in (r.AUXILIARY, r.MAY)))
        if roles[i] in _ENDS_SUBJECT and roles[i : i + 3] != _BEFORE_NOR:
            break
    return 0


def has_denied_subject(roles: bytes, verb: int) -> bool:
    """As in "neither gout nor sepsis was excluded"."""
    if r.NO not in roles:
        return False
    if roles[verb - 1] == r.NO:  # "neither confirms nor excludes"
        return True
    for i in range(verb - len(helpers(roles, verb)) - 1, max(verb - REACH, 0), -1):
        if roles[i] == r.NO:
            return is_subject(roles, i)
        if roles[i] in r.VERBS or roles[i] in _ENDS_SUBJECT or roles[i] == r.AND:
            break
    return False


def is_subject(roles: bytes, word: int) -> bool:
    """Whether the noun phrase that opens at `word` can be its clause's subject."""
    return roles[word - 1] not in PREPOSITIONS and not follows_verb(roles, word)


def main_clause_verb(sentence: Sentence) -> int:
    """Where the sentence's own verb is. A fragment such as "adults who have gout" gives 0."""
    roles, senses = sentence
    depth = 0
    for i in range(1, len(senses) - 2):
        depth += (roles[i] == r.OPEN) - (roles[i] == r.CLOSE)
        if depth > 0:
            continue
        if senses[i] in _SUBORDINATE:
            break
        is_verb = roles[i] in r.VERBS and senses[i] != r.TREATED_WITH
        has_subject = senses[1] in _OPENS_CLAUSE or senses[i - 1] in SOMEONE
        if senses[i] in _FINITE or (is_verb and has_subject):
            return i
    return 0


def any_of(senses: Iterable[int]) -> re.Pattern[bytes]:
    """A pattern that finds these senses in a sentence, with no step of Python for each word."""
    return re.compile(b"[%b]" % re.escape(bytes(sorted(senses))))


_NAME = any_of([r.NAME])


def names_between(roles: bytes, start: int, stop: int) -> list[int]:
    return [name.start() for name in _NAME.finditer(roles, start, stop)]
