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
PREFIX = 1 << 24
DIGIT_SHIFT = 25  # the bits above hold the value of a numeral such as "II" or "two"

_LISTED = {
    OPENER: "( [", CLOSER: ") ]", COMMA: ",", SEMICOLON: ";", COLON: ":", EQUALS: "=", DASH: "-",
    STOP: ". ? !", QUOTE: "\" '", BULLET: ". * - |", ARTICLE: "a an the",
    LINK: "- / + & ' . , ( )",  # they may stand inside a short form
    CONJUNCTION: ", / and or nor versus vs",
    LEAD_IN: "or also abbreviated aka as called hereafter hereinafter known referred termed to",
    VERB: "denotes indicates means represents stands",
    HEADING: "abbreviation abbreviations acronym acronyms glossary key legend",
}  # fmt: skip
_LISTED_WORDS = {bit: word_set(words) for bit, words in _LISTED.items()}
_NUMERALS = {
    word: value
    for series in ("i ii iii iv v vi vii viii ix", "one two three four five six seven eight nine")
    for value, word in enumerate(series.split(), 1)
}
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


def _facts_of(form: str) -> int:
    lower = form.lower()
    return (
        WORD * form[0].isalnum()
        | NUMBER * form.isdigit()
        | SINGLE * (len(form) == 1)
        | CAPITAL * (form != lower)
        | ACRONYM * (len(form) > 1 and any(map(is_short_form, (form, form[:4], form[-3:]))))
        | FUNCTION * (lower in FUNCTION_WORDS and not (form.isupper() and len(form) > 1))
        | PREFIX * (form.isdigit() or lower == "non" or (len(form) == 1 and form.isalpha()))
        | COMMON * (lower in SHORT_WORDS)
        | ADJECTIVE * lower.endswith(_ADJECTIVE_ENDINGS)
        | sum(bit for bit, words in _LISTED_WORDS.items() if lower in words)
        | _NUMERALS.get(lower, 0) << DIGIT_SHIFT
    ) & ~((LEAD_IN | CONJUNCTION | ARTICLE) * (form.isupper() and len(form) > 1))


FACTS = WordFacts(_facts_of)
