"""A token is a run of letters, digits and combining marks, or any other visible character."""

import numpy as np

from rnnner.text.characters import BLANKS, JOINERS, is_word_character
from rnnner.text.document import Document, Span
from rnnner.text.sentences import sentences_of

_UNSEEN, _JOINER, _BLANK, _SYMBOL, _WORD = range(5)
# The kind of each code point, filled on first sight. Threads can only write equal values.
_KINDS = np.zeros(0x110000, np.uint8)


def code_points(text: str) -> np.ndarray:
    """The text as a read-only uint32 array, indexed like the string."""
    return np.frombuffer(text.encode("utf-32-le", "surrogatepass"), "<u4")


def token_spans(codes: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The starts and the (exclusive) ends of the tokens in an array of code points."""
    kinds = _KINDS.take(codes)
    if len(kinds) and kinds.min() <= _JOINER:
        kinds = _settle(codes, kinds)
    first = kinds >= _SYMBOL
    last = first.copy()
    joined = kinds[:-1] + kinds[1:] == 2 * _WORD
    first[1:] ^= joined
    last[:-1] ^= joined
    return first.nonzero()[0], last.nonzero()[0] + 1


def sentence_tokens(document: Document) -> list[list[Span]]:
    """The token spans of each sentence: the document's own if it has them."""
    if document.tokens is not None:
        return [list(sentence) for sentence in document.tokens]
    starts, ends = token_spans(code_points(document.text))
    spans = list(zip(starts.tolist(), ends.tolist()))
    sentence_ends = [end for _, end in sentences_of(document)]
    cuts = starts.searchsorted(sentence_ends).tolist()
    return [spans[first:last] for first, last in zip([0, *cuts], cuts)]


def _settle(codes: np.ndarray, kinds: np.ndarray) -> np.ndarray:
    """Classify new characters, and make each run of joiners inside a word part of it."""
    for code in set(codes[kinds == _UNSEEN].tolist()):
        _KINDS[code] = _kind(chr(code))
    kinds = _KINDS.take(codes)
    solid = (kinds != _JOINER).nonzero()[0]
    neighbours = np.concatenate(([_BLANK], kinds[solid], [_BLANK]))
    joiners = (kinds == _JOINER).nonzero()[0]
    before = joiners - np.arange(len(joiners))  # how many solid characters precede each joiner
    kinds[joiners[neighbours[before] + neighbours[before + 1] == 2 * _WORD]] = _WORD
    return kinds


def _kind(character: str) -> int:
    if character in BLANKS:
        return _JOINER if character in JOINERS else _BLANK
    return _WORD if is_word_character(character) else _SYMBOL
