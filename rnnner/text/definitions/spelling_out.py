"""How well some words spell out a short form: the cheapest alignment of its letters with them.

A letter that is a word's initial is free. Going back from the last word, costs[k] is the least
cost of finding all but the first k letters in the words so far:

    costs'[j] = min(costs[j] + skipping the word,  min over k of costs[k] + letters j to k in it)
"""

import numpy as np

from rnnner.nn.tuned.jit import inline, kernel
from rnnner.text.definitions import words as w
from rnnner.text.definitions.words import Words, initial, small, spelling
from rnnner.text.tokens import TOUCHING

Array = np.ndarray
MOST_LETTERS, NEVER = 12, 1000
_INNER_LETTER = 3
_ENTERED_MIDWAY = 8  # a word whose initial is not used
_STARTED_MIDWAY = 16  # the same, where that word is the whole long form
_SKIPPED_WORD, _SKIPPED_SMALL_WORD, _CROSSED_COMMA, _CROSSED_BRACKET = 10, 2, 1, 7
_STARTED_ON_FUNCTION_WORD = 8
_UNUSED_PLURAL, _UNUSED_NUMBER = 2, 8  # at the end of the short form: "ADRs", "COVID-19"
_REORDERED = 8
_ZERO, _NINE, _SMALL_S = map(ord, "09s")


@kernel
def cheapest(
    short: Array, words: Words, first: int, stop: int, whole: bool, limit: int, costs: Array
) -> tuple[int, int]:
    """The cost and the first token of the best long form that ends at `stop`; NEVER past `limit`.

    `short` is its letters and digits. A `whole` long form also starts at `first`.
    """
    M, facts = len(short), words.facts
    for k in range(M):
        costs[k] = NEVER
    costs[M] = 0
    if M > 2 and short[M - 1] == _SMALL_S:
        costs[M - 1] = _UNUSED_PLURAL
    for k in range(M - 1, max(M - 3, 2), -1):
        if not _is_digit(short[k]):
            break
        costs[k] = _UNUSED_NUMBER
    best, best_start, depth = limit + 1, stop, 0
    for t in range(stop - 1, first - 1, -1):
        depth += facts[t] & w.CLOSER != 0
        is_aside = depth > 0 and not _is_within_word(words, t, first)
        depth -= facts[t] & w.OPENER != 0
        skip = _skipping(words, t, is_aside)
        costs[0] = least = NEVER
        for j in range(M + 1):
            if j and j < M and facts[t] & w.WORD and not is_aside:
                costs[j] = min(costs[j] + skip, _through(short, j, words, t, costs))
            elif j:
                costs[j] += skip
            elif facts[t] & w.WORD and not is_aside and (t == first or not whole):
                cost = _through(short, 0, words, t, costs)
                cost += _STARTED_ON_FUNCTION_WORD * (
                    facts[t] & (w.FUNCTION | w.CAPITAL) == w.FUNCTION
                )
                if cost < best and ((t == stop - 1 and M > 2) or _opens_with(words, t, short[0])):
                    best, best_start = cost, t
            least = min(least, costs[j])
        if least >= best:
            break
    if best > _REORDERED:
        start = _reordered_start(short, words, first, stop)
        if (
            start >= first
            and (start == first or not whole)
            and (start > best_start or best > limit)
        ):
            best, best_start = _REORDERED, start
    return (best if best <= limit else NEVER), best_start


@inline
def _opens_with(words: Words, t: int, letter: int) -> bool:
    return initial(words, t) == small(letter) or _is_digit(letter) or _is_digit(initial(words, t))


@inline
def _is_within_word(words: Words, t: int, first: int) -> bool:
    """Whether the bracket around token t is part of a name, as in "benzo[a]pyrene"."""
    while t > first and not words.facts[t] & w.OPENER:
        t -= 1
    return words.gaps[t] == TOUCHING


@inline
def _skipping(words: Words, t: int, is_aside: bool) -> int:
    own = words.facts[t]
    if is_aside:
        return _CROSSED_BRACKET * (own & w.OPENER != 0)
    if not own & w.WORD:
        is_last = t + 1 == len(words.facts)
        return _CROSSED_COMMA * (own & w.COMMA != 0 and (is_last or words.gaps[t + 1] != TOUCHING))
    return _SKIPPED_SMALL_WORD if own & (w.FUNCTION | w.NUMBER | w.SINGLE) else _SKIPPED_WORD


@inline
def _through(short: Array, j: int, words: Words, t: int, costs: Array) -> int:
    """The least cost of the letters from j on, if the first of them lies in token t."""
    start, end = spelling(words, t)
    word, best = words.letters[start:end], NEVER
    numeral = words.facts[t] >> w.DIGIT_SHIFT
    if numeral and short[j] == _ZERO + numeral:
        return costs[j + 1]
    cost, k = 0, j
    for at in range(len(word)):
        if k < len(short) and small(word[at]) == small(short[k]):
            after_digit = at > 0 and _is_digit(word[at - 1]) != _is_digit(word[at])
            if at and not after_digit:
                cost += _INNER_LETTER if k > j else _ENTERED_MIDWAY if j else _STARTED_MIDWAY
            k += 1
            best = min(best, cost + costs[k])
    return best


@inline
def _is_digit(code: int) -> bool:
    return _ZERO <= code <= _NINE


@inline
def _reordered_start(short: Array, words: Words, first: int, stop: int) -> int:
    """Where the last words start if their initials are the letters: "myotonic dystrophy (DM)"."""
    used = 0  # a bit for each letter
    for t in range(stop - 1, first - 1, -1):
        if words.facts[t] & (w.FUNCTION | w.COMMA | w.CLOSER):
            break
        if words.facts[t] & w.WORD:
            letter, k = initial(words, t), 0
            while k < len(short) and (used >> k & 1 or small(short[k]) != letter):
                k += 1
            if k == len(short):
                break
            used |= 1 << k
            if used == (1 << len(short)) - 1:
                return t
    return -1
