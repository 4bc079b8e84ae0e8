"""The places where a definition may stand: a short form, and the tokens that may spell it out."""

import numpy as np

from rnnner.nn.tuned.jit import inline, kernel
from rnnner.text.definitions import words as w
from rnnner.text.tokens import NEW_LINE, SPACE, TOUCHING

Array = np.ndarray
# The layouts. Up to ALIAS the long form ends with its tokens; after that it starts with them.
BRACKETED = 0  # Wilson disease (WD)
ALIAS = 1  # Wilson disease, or WD; (Wilson disease, WD); Wilson disease = WD
EXPLAINED = 2  # WD (Wilson disease); WD = Wilson disease; WD, Wilson disease;
ENTRY = 3  # WD: Wilson disease. Notes are written so too, so it needs a close fit or a glossary

_SEPARATORS = w.COMMA | w.COLON | w.EQUALS | w.DASH | w.VERB
_REACH, _LONGEST_SHORT_FORM = 32, 9  # tokens


def find_places(facts: Array, gaps: Array, offsets: Array) -> Array:
    """Rows of: the short form's first token and stop, the long form's bounds, and the layout."""
    marks = np.count_nonzero(facts & (w.OPENER | _SEPARATORS | w.ACRONYM))
    places = np.empty((4 * marks + 1, 5), np.int64)  # a mark makes at most four
    return places[: _find_places(places, facts, gaps, offsets)]


@kernel
def _find_places(places: Array, all_facts: Array, all_gaps: Array, offsets: Array) -> int:
    count = 0
    for s in range(len(offsets) - 1):
        start, first_row = offsets[s], count
        facts, gaps = all_facts[start : offsets[s + 1]], all_gaps[start : offsets[s + 1]]
        for t in range(1, len(facts)):
            if facts[t] & w.OPENER:
                count = _at_bracket(places, count, facts, gaps, t)
            elif facts[t] & _SEPARATORS and t + 1 < len(facts):
                count = _at_separator(places, count, facts, gaps, t)
            elif facts[t - 1] & w.ACRONYM and gaps[t - 1] == NEW_LINE and gaps[t] == SPACE:
                count = _add(places, count, (t - 1, t, t, _phrase_end(facts, gaps, t), ENTRY))
        for row in range(first_row, count):
            for column in range(4):
                places[row, column] += start
    return count


@inline
def _add(places: Array, count: int, place: tuple[int, int, int, int, int]) -> int:
    """Keep the place, unless one of its sides is empty."""
    for column in range(5):
        places[count, column] = place[column]
    return count + (place[0] < place[1] and place[2] < place[3])


@inline
def _nesting(facts: int) -> int:
    return 1 if facts & w.OPENER else -1 if facts & w.CLOSER else 0


@inline
def _at_bracket(places: Array, count: int, facts: Array, gaps: Array, opener: int) -> int:
    depth, first_part_end, last_part, closer = 1, 0, 0, opener + 1
    while closer < min(opener + _REACH, len(facts)):
        own = facts[closer]
        depth += _nesting(own)
        if not depth:
            break
        spaced = closer + 1 < len(facts) and gaps[closer + 1] != TOUCHING
        if depth == 1 and (own & w.SEMICOLON or (own & (w.COMMA | w.COLON) and spaced)):
            first_part_end, last_part = first_part_end or closer, closer + 1
        closer += 1
    if depth and not first_part_end:
        return count
    end = first_part_end or closer
    first, stop = _short_form_within(facts, gaps, opener + 1, end)
    if first < stop:
        count = _add(
            places, count, (first, stop, _clause_start(facts, gaps, opener), opener, BRACKETED)
        )
    first, stop = _short_form_ending(facts, gaps, opener)
    count = _add(places, count, (first, stop, opener + 1, end, EXPLAINED))
    if last_part and not depth:
        count = _add(places, count, (first, stop, opener + 1, closer, EXPLAINED))
        first, stop = _short_form_within(facts, gaps, last_part, closer)
        count = _add(places, count, (first, stop, opener + 1, last_part - 1, ALIAS))
    return count


@inline
def _at_separator(places: Array, count: int, facts: Array, gaps: Array, t: int) -> int:
    own = facts[t]
    if own & w.EQUALS or (own & w.COMMA and facts[t + 1] & w.LEAD_IN):
        first, stop = _short_form_within(facts, gaps, t + 1, _phrase_end(facts, gaps, t + 1))
        if first < stop and facts[first] & w.ACRONYM:
            count = _add(places, count, (first, stop, _clause_start(facts, gaps, t), t, ALIAS))
    first, stop = _short_form_ending(facts, gaps, t)
    if first == stop:
        return count
    start = t + 1 + (own & w.VERB != 0 and facts[t + 1] & w.FUNCTION != 0)  # "stands for"
    end = _phrase_end(facts, gaps, start)
    before = w.SEMICOLON if not first or gaps[first] == NEW_LINE else facts[first - 1]
    if own & (w.EQUALS | w.VERB):
        layout = EXPLAINED
    elif not before & (
        w.SEMICOLON | w.COLON | w.COMMA | w.OPENER | w.BULLET | w.CONJUNCTION | w.STOP
    ):
        return count
    else:
        closed = end < len(facts) and facts[end] & w.SEMICOLON and not before & w.CONJUNCTION
        layout = EXPLAINED if own & w.COMMA and closed else ENTRY
    return _add(places, count, (first, stop, start, end, layout))


@inline
def _short_form_within(facts: Array, gaps: Array, first: int, stop: int) -> tuple[int, int]:
    """The tokens without quotes or a "hereafter", if they could be a short form; else none."""
    while (
        first + 1 < stop
        and facts[first] & (w.LEAD_IN | w.QUOTE)
        and facts[first + 1] & (w.WORD | w.QUOTE)
    ):
        first += 1
    stop -= stop - first > 1 and facts[stop - 1] & w.QUOTE != 0
    blanks = 0
    for t in range(first, stop):
        blanks += t > first and gaps[t] != TOUCHING and facts[t] & facts[t - 1] & w.WORD != 0
        if not facts[t] & (w.WORD | w.LINK) or blanks > 1 or t - first == _LONGEST_SHORT_FORM:
            return first, first
    return first, stop if first < stop and facts[first] & w.WORD else first


@inline
def _short_form_ending(facts: Array, gaps: Array, stop: int) -> tuple[int, int]:
    """The tokens that end here with no blank among them, if they have two capitals; else none."""
    first, capitals = stop, 0
    while first and stop - first < _LONGEST_SHORT_FORM:
        own = facts[first - 1]
        if not own & (w.WORD | w.LINK) or own & (w.OPENER | w.CLOSER | w.COMMA | w.STOP | w.QUOTE):
            break
        first -= 1
        capitals += 2 if own & w.ACRONYM else own & w.CAPITAL != 0 and own & w.SINGLE != 0
        if gaps[first] != TOUCHING:
            break
    first += first < stop and not facts[first] & w.WORD  # a bullet
    return (first if capitals > 1 else stop), stop


@inline
def _clause_start(facts: Array, gaps: Array, stop: int) -> int:
    """Going back from `stop`, as far as a long form could reach. It may hold whole brackets."""
    start, depth = stop, 0
    for t in range(stop - 1, max(stop - _REACH, 0) - 1, -1):
        own = facts[t]
        depth -= _nesting(own)
        ends_sentence = (
            own & w.STOP and gaps[t + 1] != TOUCHING and not (t and facts[t - 1] & w.SINGLE)
        )
        if depth < 0 or (not depth and (own & (w.SEMICOLON | w.COLON | w.EQUALS) or ends_sentence)):
            break
        start = start if depth else t
    return start


@inline
def _phrase_end(facts: Array, gaps: Array, start: int) -> int:
    """The next mark, line or entry."""
    for t in range(start, min(start + _REACH, len(facts))):
        own, spaced = facts[t], t + 1 == len(facts) or gaps[t + 1] != TOUCHING
        if own & w.EQUALS:
            return max(t - 1, start)
        if own & (w.SEMICOLON | w.OPENER | w.CLOSER) or (
            own & (w.COMMA | w.STOP | w.COLON) and spaced
        ):
            return t
        if t > start and gaps[t] == NEW_LINE and own & (w.CAPITAL | w.BULLET):
            return t
    return min(start + _REACH, len(facts))
