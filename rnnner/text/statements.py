"""The boundaries in doubt, which a sentence runs past but the scope of a "no" must not.

They are the stops before a small letter, and the line ends that do not merely wrap prose.
"""

import numpy as np

from rnnner.nn.tuned.jit import inline, kernel
from rnnner.text.english import FUNCTION_WORDS, LETTERED_WORDS, word_set
from rnnner.text.tokens import NEW_LINE, SPACE, TOUCHING
from rnnner.text.word_facts import WordFacts

Array = np.ndarray

_STOP, _DOT, _CLOSER, _OPENER, _LETTER, _LETTERS, _SMALL = (1 << k for k in range(7))
_NUMBER, _ABBREVIATION, _LETTERED, _FUNCTION, _UNFINISHED, _ANSWER = (1 << k for k in range(7, 13))
_COMMA = 1 << 13
_ABBREVIATIONS = word_set("""
    al approx cf dr drs eg fig figs ie incl mr mrs ms prof sp spp ssp st staph strep
    subsp var viz vs
""")
_UNFINISHED_AFTER = word_set(", and or nor of for any without")
_ANSWERS = word_set("no not denies denied")  # unfinished in prose, but not in a form
_LISTED = _ABBREVIATIONS | LETTERED_WORDS | FUNCTION_WORDS | _UNFINISHED_AFTER | _ANSWERS
_WRAPPED_LENGTH = 55  # a line this long that goes on in lower case was wrapped


def _facts_of(form: str) -> int:
    lower = form.lower()
    if len(form) > 1 and form.isalpha() and lower not in _LISTED and lower[-4:] != "itis":
        return _LETTERS | _SMALL if form[0].islower() else _LETTERS  # most words, and quickly
    return (
        _STOP * (form in (".", "?", "!"))
        | _DOT * (form == ".")
        | _COMMA * (form == ",")
        | _CLOSER * (form in (")", "]", '"', "'"))
        | _OPENER * (form in ("(", "["))
        | (_LETTER if len(form) == 1 else _LETTERS) * form[:2].isalpha()
        | _SMALL * form[0].islower()
        | _NUMBER * form[0].isdigit()
        | _ABBREVIATION * (lower in _ABBREVIATIONS and form not in ("MS", "MR", "AL", "CF", "IE"))
        | _LETTERED * (lower in LETTERED_WORDS or lower.endswith("itis"))
        | _FUNCTION * (lower in FUNCTION_WORDS or lower in _UNFINISHED_AFTER or lower in _ANSWERS)
        | _UNFINISHED * (lower in _UNFINISHED_AFTER)
        | _ANSWER * (lower in _ANSWERS)
    )


_FACTS = WordFacts(_facts_of)


def statement_offsets(
    offsets: Array, forms: list[str], words: Array, gaps: Array, starts: Array, ends: Array
) -> Array:
    """The sentences' `offsets`, and the first token after each further boundary."""
    opens = np.zeros(len(words) + 1, bool)
    opens[offsets] = True
    facts = _FACTS.of(forms).astype(np.int16).take(words)
    _mark_boundaries(opens, facts, gaps, starts, ends)
    return opens.nonzero()[0]


@kernel
def _mark_boundaries(opens: Array, facts: Array, gaps: Array, starts: Array, ends: Array) -> None:
    N, line_start = len(facts), 0
    for t in range(1, N):
        if gaps[t] == NEW_LINE:
            is_long = ends[t - 1] - starts[line_start] >= _WRAPPED_LENGTH
            goes_on = facts[t - 1] & _UNFINISHED or (is_long and facts[t] & _SMALL)
            if facts[t - 1] & _ANSWER and t > 1:
                goes_on = gaps[t - 1] == SPACE and _is_prose(facts[t - 2], is_long)
            opens[t] |= not (goes_on and facts[t] & (_LETTER | _LETTERS))
            line_start = t
        if facts[t] & _STOP and not opens[t]:
            following = t + 1
            while following < N and facts[following] & _CLOSER and gaps[following] == TOUCHING:
                following += 1
            if following < N and _ends_statement(facts, gaps, t, following):
                opens[following] = True


@inline
def _is_prose(before_no: int, is_long: bool) -> bool:
    """The next line goes on from "she has no", but not from "Gout: no" or "Gout no"."""
    if before_no & _LETTERS:
        return is_long or before_no & _FUNCTION != 0
    return is_long and before_no & _COMMA != 0


@inline
def _ends_statement(facts: Array, gaps: Array, stop: int, following: int) -> bool:
    before, after = facts[stop - 1], facts[following]
    needs_no_blank = after & _LETTERS or (after & _NUMBER and before & _LETTERS)
    if gaps[following] == TOUCHING and not needs_no_blank:
        return False  # "2.5" and "e.g", unlike "asthma.no" and "asthma.12"
    if not facts[stop] & _DOT:
        # "? pneumonia" and "(?pneumonia)" are doubts, and no questions
        return gaps[stop] == TOUCHING and not before & (_OPENER | _COMMA)
    if before & _LETTER:
        earlier = facts[stop - 2] if stop > 1 and gaps[stop - 1] != NEW_LINE else _OPENER
        if gaps[stop - 1] == TOUCHING and not earlier & _OPENER:
            return not earlier & _DOT  # "Crohn's." but not "e.g."
        # "hepatitis B. men", "38 C. has" and "on X. no", but not "L. monocytogenes"
        return earlier & (_LETTERED | _NUMBER) != 0 or after & _FUNCTION != 0
    return not before & _ABBREVIATION
