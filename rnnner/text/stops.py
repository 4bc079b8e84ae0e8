"""Where a sentence ends. In doubt it does not: a long sentence costs less than a cut name.

A compiled pass finds each stop that a capital or a digit follows, and settles the plain ones. The
few that come after an initial or an abbreviation, or before a number, are weighed one by one.
"""

import re

import numpy as np

from rnnner.nn.tuned.jit import inline, kernel
from rnnner.text.code_points import ALPHANUMERIC, BLANK, BULLET, DIGIT, TRAITS, code_points
from rnnner.text.english import FUNCTION_WORDS, LETTERED_WORDS, word_set

Array = np.ndarray

_NEVER_LAST = word_set("""
    approx Approx ca cf Cf Dr Drs e.g E.g eg Eq Eqs eq Fig fig Figs figs i.e ie Mr Mrs Ms Mt Prof
    Nos Ref ref Refs refs St Ste Suppl suppl Tab viz Vol vol vs Vs
""")
_SELDOM_LAST = word_set("""
    al Co Corp Dept etc Inc Jr Ltd resp sp spp Sr ssp subsp Univ var v
""")
_MONTHS = word_set("Jan Feb Mar Apr Jun Jul Aug Sep Sept Oct Nov Dec")
_ABBREVIATIONS = _NEVER_LAST | _SELDOM_LAST
_LONG_ABBREVIATIONS = tuple(w for w in _ABBREVIATIONS if len(w) > 3 and w[-4:].islower())

_DOT, _QUESTION, _EXCLAMATION, _IDEOGRAPHIC_STOP, _NEW_PARAGRAPH = map(ord, ".?!。\u2029")
_LEFT_BRACKET, _RIGHT_BRACKET, _UNDERSCORE, _SMALL_A, _SMALL_Z = map(ord, "[]_az")
_CLOSERS, _OPENERS, _IN_CITATION = (tuple(map(ord, s)) for s in (")]\"'”’»", "([\"'“‘«¿*", ",–-"))
_SURE, _AT_BULLET = -1, -2

_SMALL_LETTERS = re.compile("[a-z]{4}")
_NEXT_WORD = re.compile(r"[a-z]{0,5}\w{1,21}")
_WORDS_BEFORE = re.compile(r"([\w.]*)\W*(\w*)")  # matched on the reversed text
_DOTTED = re.compile(r"(?:[A-Za-z]{1,2}\.)+[A-Za-z]")  # U.S, i.v, Ph.D


def sentence_cuts(text: str, codes: Array, edges: Array) -> tuple[Array, Array]:
    """The places where stops and paragraph marks end a sentence, and those of bullets.

    Document d is text[edges[d] : edges[d + 1] - 1].
    """
    found, count = np.empty((0, 4), np.int64), len(codes) // 32 + 1  # room for any prose
    while count > len(found):
        found = np.empty((count, 4), np.int64)
        count = _find_cuts(found, codes, TRAITS, edges, _ABBREVIATION_HASHES)
    found = found[:count]
    cuts, kinds = found[:, 0], found[:, 1]
    ends = kinds == _SURE
    doubtful = np.flatnonzero(kinds >= 0)
    ends[doubtful] = [_is_boundary(text, *places) for places in found[doubtful, 1:].tolist()]
    return cuts[ends], cuts[kinds == _AT_BULLET]


@kernel
def _find_cuts(found: Array, codes: Array, traits: Array, edges: Array, hashes: Array) -> int:
    """A row is a cut, then _SURE or _AT_BULLET; or a cut and the arguments of `_is_boundary`.

    Rows for which there is no room are only counted.
    """
    count = 0
    for d in range(len(edges) - 1):
        origin = edges[d]
        text = codes[origin : edges[d + 1] - 1]
        for i in range(len(text)):
            code, cut, kind, following = text[i], i + 1, _SURE, 0
            if code in (_DOT, _QUESTION, _EXCLAMATION):
                cut = _past_closers(text, traits, i + 1)
                following = _opening_word(text, traits, cut)
                if following < 0:
                    continue
                if code == _DOT and _is_doubtful(text, traits, i, following, hashes):
                    kind = origin + i
            elif code < 128:
                continue
            elif traits[code] & BULLET:
                cut, kind = i, _AT_BULLET
            elif code != _IDEOGRAPHIC_STOP and code != _NEW_PARAGRAPH:
                continue
            if count < len(found):
                found[count, 0], found[count, 1] = origin + cut, kind
                found[count, 2], found[count, 3] = origin + following, origin
            count += 1
    return count


@inline
def _past_closers(text: Array, traits: Array, at: int) -> int:
    """Past up to three closing marks, and then a citation such as "[1,2]"."""
    at = _past(text, at, _CLOSERS, 3)
    if at < len(text) and text[at] == _LEFT_BRACKET:
        for end in range(at + 1, min(at + 22, len(text))):
            if text[end] == _RIGHT_BRACKET and end > at + 1:
                return end + 1
            if not (traits[text[end]] & DIGIT or text[end] in _IN_CITATION):
                break
    return at


@inline
def _opening_word(text: Array, traits: Array, cut: int) -> int:
    """Where a word like "The", "p53" or "mRNA" starts after blanks; -1 for one like "coli"."""
    at = cut
    while at < len(text) and traits[text[at]] & BLANK:
        at += 1
    start = _past(text, at, _OPENERS, 3)
    for end in range(start, min(start + 6, len(text)) if at > cut else 0):
        if not _SMALL_A <= text[end] <= _SMALL_Z:
            return start if traits[text[end]] & ALPHANUMERIC else -1
    return -1


@inline
def _past(text: Array, at: int, marks: tuple[int, ...], most: int) -> int:
    limit = min(at + most, len(text))
    while at < limit and text[at] in marks:
        at += 1
    return at


@inline
def _is_doubtful(text: Array, traits: Array, stop: int, following: int, hashes: Array) -> bool:
    start = stop
    while start and (traits[text[start - 1]] & ALPHANUMERIC or text[start - 1] == _UNDERSCORE):
        start -= 1
    return (
        stop - start == 1
        or (start > 0 and text[start - 1] == _DOT)
        or text[following] > 127
        or traits[text[following]] & DIGIT != 0
        or hashes[_word_hash(text[start:stop])]
    )


@inline
def _word_hash(word: Array) -> int:
    """Twelve bits, blind to case."""
    digest = 0
    for code in word:
        digest = (digest * 37 + (int(code) | 32)) & 0xFFF
    return digest


_ABBREVIATION_HASHES = np.zeros(1 << 12, bool)
_ABBREVIATION_HASHES[[_word_hash(code_points(word)) for word in _ABBREVIATIONS]] = True


def _is_boundary(text: str, stop: int, next_start: int, origin: int) -> bool:
    opening = text[max(stop - 24, origin) : stop]
    if _SMALL_LETTERS.fullmatch(opening[-4:]) and not opening.endswith(_LONG_ABBREVIATIONS):
        return True
    before, after = _WORDS_BEFORE.match(opening[::-1]), _NEXT_WORD.match(text, next_start)
    assert before and after
    word, following = before[1][::-1], after[0]
    if word in _NEVER_LAST:
        return False
    if following.isupper() and word.isupper() and word.title() in _NEVER_LAST:
        return False  # "ST. LOUIS"
    if following[0].isdigit() and (len(word) < 3 or not word.isalpha() or word in _MONTHS):
        return False  # "2. 5", "No. 5", "Jan. 5"
    initial_follows = len(following) == 1 and text.startswith(".", after.end())
    if len(word) == 1 and word.isupper():
        # An initial ("by J. Smith", "with S. Typhi") or the end of a name ("hepatitis B. Men").
        previous = before[2][::-1]
        doubtful = (
            len(previous) < 2
            or previous.lower() in FUNCTION_WORDS
            or previous in _NEVER_LAST
            or (initial_follows and previous.lower() not in LETTERED_WORDS)
        )
    else:
        doubtful = word in _SELDOM_LAST or ("." in word and _DOTTED.fullmatch(word) is not None)
    if not doubtful:
        return True
    return following.istitle() and following.lower() in FUNCTION_WORDS and not initial_follows
