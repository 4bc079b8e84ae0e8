"""The roles that words play in a sentence, and the finer senses that some rules tell apart.

Each is a number below 256, so a sentence is a `bytes`. `phrases.py` lists the words of each.
"""

_ROLE_OF_SENSE = bytearray()


def _role() -> int:
    return _sense_of(len(_ROLE_OF_SENSE))


def _sense_of(role: int) -> int:
    _ROLE_OF_SENSE.append(role)
    return len(_ROLE_OF_SENSE) - 1


WORD = _role()  # a word that is not listed
NAME = _role()  # a mention, however many words it has
SILENT = _role()  # a mark that no rule reads; it is left out of the sentence

# Cues of negation and doubt
NO = _role()  # denies the noun phrase after it, or as a subject the verb's object: "no fever"
WITHOUT = _role()  # denies the noun phrase after it
NOT = _role()  # denies a verb; what follows from that depends on the verb
NON = _role()  # denies the one word that it is joined to
ABSENT = _role()  # a verb or adjective that denies its object, or else its subject
GONE = _role()  # as ABSENT; but what has "not resolved" is there, while "not excluded" is in doubt
NEGATIVE = _role()  # denies a name just before it, or its subject
FREE = _role()  # denies a name just before it
EXCLUDE = _role()  # an aim, and so a doubt: "to rule out embolism"
POSSIBLE = _role()  # doubts the noun phrase after it
SUSPECTED = _role()  # doubts its object, or else its subject
WHETHER = _role()  # doubts what its clause's subject has: "we suspected that she had lupus"
DIFFERENTIAL = _role()  # doubts the object of its verb
MAY = _role()  # doubts the object of "be" or "have"

# Verbs
BE = _role()
HAVE = _role()
AUXILIARY = _role()
SHOW = _role()  # says that its object exists
PRESENT = _role()  # says that its subject exists
VERB = _role()  # any other
VERBS = frozenset({BE, HAVE, AUXILIARY, SHOW, VERB, MAY})

# The rest of the grammar
LINK = _role()  # passes a cue on to what follows: "no evidence of X" denies X
LIKE = _role()  # a LINK, but after a comma it opens a conclusion
EXAMPLE = _role()  # passes it on even after a comma
ASSOCIATED = _role()  # a LINK after a symptom, but not after a risk factor
TOPIC = _role()  # does not: "no treatment of X" leaves X standing
ADVERB = _role()
ANY = _role()
ARTICLE = _role()
DEFINITE = _role()  # takes for granted that its noun exists
FINDING = _role()  # an adjective that opens a positive finding: "no rash, mild oedema"
STATE = _role()  # one that closes it: "no rash, asthma controlled"
OF = _role()
TO = _role()
PREPOSITION = _role()
AND = _role()
OR = _role()
COMMA = _role()
COLON = _role()
OPEN = _role()
CLOSE = _role()
WHICH = _role()
BREAK = _role()  # opens another clause

# Whose disease
FAMILY_HISTORY = _sense_of(WORD)
FAMILY_HISTORY_OF = _sense_of(LINK)
RELATIVE = _sense_of(WORD)
RELATIVES = _sense_of(WORD)  # may be the patients themselves: "we describe two brothers"
IN_FAMILY = _sense_of(WORD)
PERSON = _sense_of(TOPIC)
PEOPLE = _sense_of(TOPIC)  # or whatever else a study enrols
HE = _sense_of(BREAK)
THEY = _sense_of(BREAK)
HIS = _sense_of(DEFINITE)
THOSE = _sense_of(DEFINITE)
GENITIVE = _sense_of(WORD)
AGED = _sense_of(WORD)
REPORT = _sense_of(SHOW)  # its subject is a witness: "her mother noticed a rash"
DIED = _sense_of(VERB)

# When
HISTORY = _sense_of(WORD)  # may be that of the present illness
PAST_HISTORY = _sense_of(WORD)
HISTORY_OF = _sense_of(LINK)
STATUS_POST = _sense_of(LINK)
NO_KNOWN = _sense_of(NO)
YEARS_OF = _sense_of(LINK)  # "a ten-year history of"
DAYS_OF = _sense_of(LINK)  # "a three-day history of", which is the present illness
EARLIER = _sense_of(WORD)  # "previous stroke"
FORMERLY = _sense_of(ADVERB)  # "previously had a stroke"
AGO = _sense_of(WORD)  # a time that is past in any sentence
THEN = _sense_of(WORD)  # one that is past if it is told of a person: "in childhood"
NOW = _sense_of(WORD)
SINCE = _sense_of(WORD)  # "since childhood"
CURRENTLY = _sense_of(ADVERB)
CHILDHOOD = _sense_of(WORD)
WAS = _sense_of(BE)
HAD = _sense_of(HAVE)
PRESENTED = _sense_of(SHOW)
BEGAN = _sense_of(VERB)
TREATED_WITH = _sense_of(VERB)
RECOVERY_FROM = _sense_of(WITHOUT)
NO_LONGER = _sense_of(NOT)

# Who may take part
EXCLUSION = _sense_of(WORD)  # "exclusion criteria"
INCLUSION = _sense_of(WORD)
EXCLUDED = _sense_of(ABSENT)  # a disease is ruled out, but people are left out
EXCLUDING = _sense_of(WITHOUT)
BARRED = _sense_of(WORD)  # only people are: "ineligible"
CASES_OF = _sense_of(LINK)
ENROLLED = _sense_of(VERB)
INCLUDE = _sense_of(VERB)
ALLOWED = _sense_of(WORD)
MAY_JOIN = _sense_of(VERB)
MUST = _sense_of(AUXILIARY)

# Forms, lists and clauses
YES = _sense_of(BREAK)
FALSE = _sense_of(WORD)  # "no", but only as an answer
UNKNOWN = _sense_of(WORD)
QUESTION = _sense_of(COLON)
HEADING = _sense_of(WORD)  # of another part of a text, if it opens a sentence: "Results"
STUDY_PART = _sense_of(WORD)  # a heading wherever it stands: "primary outcome:"
FOLLOWING = _sense_of(WORD)
NUMBER = _sense_of(WORD)
MARKER = _sense_of(ADVERB)  # of an item: "2)"
UNDONE = _sense_of(WORD)  # "exclusion of lymphoma was impossible"
SEMICOLON = _sense_of(BREAK)
WHO = _sense_of(BREAK)
IF = _sense_of(BREAK)
BECAUSE = _sense_of(BREAK)
CONDITIONS = frozenset({IF, BECAUSE})
EXCEPT = _sense_of(BREAK)
OTHER_THAN = _sense_of(BREAK)
ADVICE = _sense_of(WORD)  # "call if fever develops"
RETURN = _sense_of(PRESENT)  # advice, or what a disease does
ON_TREATMENT = _sense_of(PREPOSITION)  # "on insulin"
LASTING = _sense_of(PREPOSITION)  # "for three days"
WITH = _sense_of(PREPOSITION)
IN = _sense_of(PREPOSITION)
FOR = _sense_of(PREPOSITION)
BY = _sense_of(PREPOSITION)

ROLE_OF_SENSE = bytes(_ROLE_OF_SENSE).ljust(256)  # for `bytes.translate`
