"""Which of the places hold a definition, and where its long form lies."""

import numpy as np

from rnnner.nn.tuned.jit import inline, kernel
from rnnner.text.definitions import words as w
from rnnner.text.definitions.layouts import ALIAS, BRACKETED, ENTRY, EXPLAINED
from rnnner.text.definitions.spelling_out import MOST_LETTERS, NEVER, cheapest
from rnnner.text.definitions.words import Words, initial, length, small, spelling
from rnnner.text.tokens import SPACE, TOUCHING

Array = np.ndarray
_LONGEST_HEAD = 3  # words
_MOST_BEFORE_HEAD = 6  # the cost of "psoriatic" for the "Ps" of "PsA" is within this
_NEARLY_INITIALS = 3  # a cost
_NEAR = 4  # tokens between two entries of a glossary, or after its heading


def chosen(places: Array, words: Words) -> Array:
    """Rows of token bounds: the short form, the long form, and a head that it shares or none."""
    found = np.empty((len(places), 6), np.int64)
    scratch = np.empty(MOST_LETTERS, np.int64), np.empty(MOST_LETTERS + 1, np.int64)
    _choose(found, places, words, *scratch)
    is_found = found[:, 2] < found[:, 3]
    found, is_entry = found[is_found], places[is_found, 4] == ENTRY
    return found[~is_entry | _in_glossary(found, words.facts)] if is_entry.any() else found


def _in_glossary(found: Array, facts: Array) -> Array:
    """Whether each definition adjoins another with its short form first, or follows a heading."""
    short_first = found[:, 0] < found[:, 2]
    adjoins = short_first[:-1] & short_first[1:] & (found[1:, 0] - found[:-1, 3] <= _NEAR)
    before = (found[:, :1] - np.arange(1, _NEAR + 1)).clip(0)
    has_heading = (facts[before] & w.HEADING).any(axis=1)
    return np.append(adjoins, False) | np.append(False, adjoins) | has_heading


@kernel
def _choose(found: Array, places: Array, words: Words, letters: Array, costs: Array) -> None:
    """From the last place to the first, since a name takes its head from the one after it."""
    facts, later = words.facts, -1  # the nearest later row that is bracketed and found
    for n in range(len(places) - 1, -1, -1):
        short_first, short_stop, layout = places[n, 0], places[n, 1], places[n, 4]
        first, stop = _trimmed(facts, places[n, 2], places[n, 3], layout)
        count = _fill_letters(letters, words, short_first, short_stop)
        limit = _limit(count, facts[short_first:short_stop], layout)
        cost, start, head = NEVER, stop, (stop, stop)
        for size in range(min(count, 1 + _LONGEST_HEAD) if limit >= 0 else 0):  # the head's words
            own_head = (stop, stop)
            if size:
                if layout != BRACKETED or (cost < NEVER and not facts[stop - 1] & w.ADJECTIVE):
                    break
                own_head = _head(letters[count - size : count], words, short_stop + 1, found, later)
                if own_head[0] == own_head[1]:
                    continue
            most = _MOST_BEFORE_HEAD if size else limit
            own = cheapest(letters[: count - size], words, first, stop, layout > ALIAS, most, costs)
            if own[0] < cost:
                (cost, start), head = own, own_head
        if head[0] == head[1] and _says_nothing(
            words, short_first, short_stop, start, stop, layout
        ):
            start = stop
        elif layout == BRACKETED:
            start, later = _with_prefixes(words, first, start), n
        elif layout == ENTRY and _needs_no_glossary(words, short_stop, start, stop, cost):
            places[n, 4] = EXPLAINED
        found[n, 0], found[n, 1], found[n, 2], found[n, 3] = short_first, short_stop, start, stop
        found[n, 4], found[n, 5] = head


@inline
def _trimmed(facts: Array, first: int, stop: int, layout: int) -> tuple[int, int]:
    while first < stop and facts[stop - 1] & (w.QUOTE | w.COMMA | w.DASH):
        stop -= 1
    while layout > ALIAS and first + 1 < stop and facts[first] & (w.ARTICLE | w.QUOTE):
        first += 1
    return first, stop


@inline
def _fill_letters(letters: Array, words: Words, first: int, stop: int) -> int:
    """Copy a short form's letters and digits, and count them; 0 if there are too many."""
    count = 0
    for t in range(first, stop):
        start, end = spelling(words, t)
        for at in range(start, end if words.facts[t] & w.WORD else start):
            if count == MOST_LETTERS:
                return 0
            letters[count] = words.letters[at]
            count += 1
    return count


@inline
def _limit(letters: int, facts: Array, layout: int) -> int:
    """The most that a long form may cost; below zero if these tokens are no short form."""
    capitals = words = common_words = has_stop = 0
    for own in facts:
        capitals += 2 if own & w.ACRONYM else own & w.CAPITAL != 0
        words += own & w.WORD != 0 and not own & w.NUMBER
        common_words += own & w.COMMON != 0 and not own & (w.ACRONYM | w.SINGLE)
        has_stop |= own & w.STOP  # "(i.e.)"
    if letters < 2 or not words:
        return -1
    if capitals > 1:
        return 12 + 5 * letters if layout == BRACKETED else 3 + 3 * letters
    if layout != BRACKETED or common_words == words or has_stop or letters > 6:
        return -1
    return 3 * (letters - 1) + 8 * capitals  # "(bpm)", "(Hb)"


@inline
def _head(initials: Array, words: Words, after: int, found: Array, later: int) -> tuple[int, int]:
    """The words with these initials that follow a bracket, or end the next name of its series.

    "systolic (SBP) and diastolic (DBP) blood pressure"; "bladder (BC) or prostate cancer (PC)"
    """
    facts, first = words.facts, after
    if later >= 0 and after < len(facts) and facts[after] & w.CONJUNCTION:
        for t in range(after, found[later, 2]):
            if not facts[t] & (w.CONJUNCTION | w.ARTICLE) or t > after + 3:
                return 0, 0
        first = found[later, 5] - len(initials)
        if first <= found[later, 2]:
            return 0, 0
    for k in range(len(initials)):
        t = first + k
        if t >= len(facts) or facts[t] & w.FUNCTION or words.gaps[t] != SPACE:
            return 0, 0
        if initial(words, t) != small(initials[k]):
            return 0, 0
    return first, first + len(initials)


@inline
def _says_nothing(
    words: Words, short_first: int, short_stop: int, first: int, stop: int, layout: int
) -> bool:
    """Like "the WD gene (WD)", or one small word with the letters by chance: "MS (males)"."""
    letters = 0
    for t in range(first, stop):
        letters += length(words, t)
        if short_stop == short_first + 1 and words.numbers[t] == words.numbers[short_first]:
            return True
    if layout > ALIAS and stop == first + 1:
        return letters < 9
    for t in range(short_first, short_stop):
        letters -= length(words, t)
    return letters < 2


@inline
def _needs_no_glossary(words: Words, mark: int, first: int, stop: int, cost: int) -> bool:
    """Like "MI: motivational interviewing", but not "CD: controlled" or "CT: continue tablets"."""
    facts = words.facts
    is_marked = facts[mark] & w.COLON or (facts[mark] & w.DASH and words.gaps[mark] == SPACE)
    is_note = facts[first] & w.PLAN or facts[stop - 1] & w.ADJECTIVE
    return is_marked != 0 and not is_note and (cost <= _NEARLY_INITIALS or stop == first + 1)


@inline
def _with_prefixes(words: Words, first: int, start: int) -> int:
    """Take in what the first word is fused to: "2,6-diaminopurine", "c-Jun", "non-", "poly("."""
    for t in range(start - 1, first - 1, -1):
        own = words.facts[t]
        is_prefix = own & w.PREFIX or (own & w.WORD and words.facts[t + 1] & w.OPENER)
        joins = own & (w.DASH | w.COMMA | w.QUOTE | w.OPENER)
        if words.gaps[t + 1] != TOUCHING or not (is_prefix or joins):
            break
        start = t if is_prefix else start
    return start
