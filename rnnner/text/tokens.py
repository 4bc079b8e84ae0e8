"""A token is a run of letters, digits and combining marks, or any other visible character."""

import numpy as np

from rnnner.nn.tuned.jit import kernel
from rnnner.text.code_points import BLANK, IN_WORD, JOINER, LINE_END, TRAITS
from rnnner.text.code_points import code_points as code_points

Array = np.ndarray
TOUCHING, SPACE, NEW_LINE = range(3)  # what parts a token from the one before


def token_spans(codes: Array) -> tuple[Array, Array]:
    """The starts and the (exclusive) ends of the tokens."""
    starts, ends = np.empty(len(codes), np.int64), np.empty(len(codes), np.int64)
    count = _find_tokens(starts, ends, codes, TRAITS)
    return starts[:count], ends[:count]


@kernel
def _find_tokens(starts: Array, ends: Array, codes: Array, traits: Array) -> int:
    count, in_word = 0, False
    for i in range(len(codes)):
        own = traits[codes[i]]
        if own & BLANK:
            in_word = in_word and own & JOINER != 0
        else:
            if not (in_word and own & IN_WORD):
                starts[count] = i
                count += 1
            ends[count - 1] = i + 1
            in_word = own & IN_WORD != 0
    return count


def token_gaps(codes: Array, starts: Array, ends: Array) -> Array:
    """TOUCHING, SPACE or NEW_LINE for each token. The first is on a new line."""
    gaps = np.full(len(starts), NEW_LINE, np.uint8)
    _fill_gaps(gaps, codes, TRAITS, starts, ends)
    return gaps


@kernel
def _fill_gaps(gaps: Array, codes: Array, traits: Array, starts: Array, ends: Array) -> None:
    for t in range(1, len(starts)):
        gap = TOUCHING
        for i in range(ends[t - 1], starts[t]):
            own = traits[codes[i]]
            gap = max(gap, NEW_LINE if own & LINE_END else TOUCHING if own & JOINER else SPACE)
        gaps[t] = gap


def sentence_tokens(document):  # type: ignore[no-untyped-def]
    """Moved to `sentences.py`. This goes when its last user has followed."""
    from importlib import import_module

    return import_module("rnnner.text.sentences").sentence_tokens(document)
