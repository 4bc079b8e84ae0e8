"""What the search for definitions knows of each token."""

from typing import NamedTuple

import numpy as np

from rnnner.nn.tuned.jit import inline
from rnnner.text.abbreviations import is_short_form
from rnnner.text.english import FUNCTION_WORDS, SHORT_WORDS, word_set
from rnnner.text.word_facts import WordFacts

Array = np.ndarray
_A, _Z = map(ord, "AZ")

WORD, NUMBER, SINGLE, CAPITAL, ACRONYM, FUNCTION, COMMON, ADJECTIVE = (1 << k for k in range(8))
OPENER, CLOSER, COMMA, SEMICOLON, COLON, EQUALS, DASH, STOP = (1 << k for k in range(8, 16))
QUOTE, LINK, BULLET, ARTICLE, CONJUNCTION, LEAD_IN, VERB, HEADING = (1 << k for k in range(16, 24))
PREFIX, PLAN = 1 << 24, 1 << 25
DIGIT_SHIFT = 26  # the bits above hold the value of a numeral such as "II" or "two"

_LISTED = {
    OPENER: "( [", CLOSER: ") ]", COMMA: ",", SEMICOLON: ";", COLON: ":", EQUALS: "=", DASH: "-",
    STOP: ". ? !", QUOTE: "\" '", BULLET: ". * - |", ARTICLE: "a an the", PREFIX: "non",
    LINK: "- / + & ' . , ( )",  # they may stand inside a short form
    CONJUNCTION: ", / and or nor versus vs",
    LEAD_IN: "or also abbreviated aka as called hereafter hereinafter known referred termed to",
    VERB: "denotes indicates means represents stands",
    PLAN: "consider continue discontinue hold increase monitor resume stable start stop taper",
    HEADING: "abbreviation abbreviations acronym acronyms glossary key legend",
}  # fmt: skip
_NUMERALS = "i ii iii iv v vi vii viii ix", "one two three four five six seven eight nine"
_ADJECTIVE_ENDINGS = "ic", "al", "ar", "ary", "ive", "ous", "ile", "oid", "ute", "ian", "ant", "ed"


class Words(NamedTuple):
    """N tokens of V distinct words."""

    facts: Array  # [N] the bits above
    gaps: Array  # [N]
    numbers: Array  # [N] which word each token is
    letters: Array  # the code points of the V words, end to end
    spellings: Array  # [V + 1] where each starts in `letters`


@inline
def spelling(words: Words, t: int) -> tuple[int, int]:
    """Where token t starts and ends in `letters`."""
    return words.spellings[words.numbers[t]], words.spellings[words.numbers[t] + 1]


@inline
def length(words: Words, t: int) -> int:
    start, end = spelling(words, t)
    return end - start


@inline
def initial(words: Words, t: int) -> int:
    return small(words.letters[spelling(words, t)[0]])


@inline
def small(code: int) -> int:
    return int(code) + 32 * (_A <= code <= _Z)


def _facts_of_listed_words() -> dict[str, int]:
    lists = {bit: word_set(words) for bit, words in _LISTED.items()}
    lists |= {FUNCTION: FUNCTION_WORDS, COMMON: SHORT_WORDS}
    for value, words in enumerate(zip(*map(str.split, _NUMERALS)), 1):
        lists[value << DIGIT_SHIFT] = frozenset(words)
    facts: dict[str, int] = {}
    for bits, listed in lists.items():
        facts |= {word: facts.get(word, 0) | bits for word in listed}
    return facts


_LISTED_FACTS = _facts_of_listed_words()


def _facts_of(form: str) -> int:
    lower = form.lower()
    facts = _LISTED_FACTS.get(lower, 0) | ADJECTIVE * lower.endswith(_ADJECTIVE_ENDINGS)
    if form[0].isalnum():
        facts |= WORD | (NUMBER | PREFIX) * form.isdigit()
    if len(form) == 1:
        return facts | SINGLE | PREFIX * form.isalpha() | CAPITAL * (form != lower)
    if form[1:] == lower[1:]:
        return facts | CAPITAL * (form != lower) | ACRONYM * (form != lower and is_short_form(form))
    if form.isupper():  # "OR" and "AS" are no small words
        facts &= ~(FUNCTION | LEAD_IN | CONJUNCTION | ARTICLE)
    return facts | CAPITAL | ACRONYM * any(map(is_short_form, (form, form[:4], form[-3:])))


FACTS = WordFacts(_facts_of)
