"""A token is a run of letters, digits and combining marks, or any other visible character."""

from functools import cached_property
from itertools import accumulate

import numpy as np

from rnnner.nn.tuned.jit import kernel
from rnnner.text.code_points import BLANK, IN_WORD, JOINER, LINE_END, TRAITS, code_points
from rnnner.text.folding import fold
from rnnner.text.interning import intern
from rnnner.text.word_facts import Forms

Array = np.ndarray
TOUCHING, SPACE, NEW_LINE = range(3)  # what parts a token from the one before


class Tokens:
    """A text as N tokens, of V distinct words."""

    text: str
    codes: Array  # its code points
    starts: Array  # [N] where each token starts in `text`
    ends: Array  # [N]
    forms: list[str]  # [V] the distinct words, folded to ASCII
    words: Array  # [N] which of `forms` each token is

    def __init__(self, text: str) -> None:
        self.text, self.codes = text, code_points(text)
        self._number_words(*token_spans(self.codes))

    @cached_property
    def lowered(self) -> list[str]:
        return list(map(str.lower, self.forms))

    @cached_property
    def spelling(self) -> tuple[Array, Array]:
        return spelling_of(self.forms)

    @cached_property
    def gaps(self) -> Array:
        """[N] TOUCHING, SPACE or NEW_LINE. The first token is on a new line."""
        gaps = np.full(len(self.starts), NEW_LINE, np.uint8)
        _fill_gaps(gaps, self.codes, TRAITS, self.starts, self.ends)
        return gaps

    def _number_words(self, starts: Array, ends: Array) -> None:
        self.starts, self.ends = starts, ends
        self.words, firsts = intern(self.codes, starts, ends)
        text, spans = self.text, zip(starts[firsts].tolist(), ends[firsts].tolist())
        self.forms = Forms([w if (w := text[a:b]).isascii() else fold(w) for a, b in spans])


def spelling_of(words: list[str]) -> tuple[Array, Array]:
    """The words' code points, end to end, and [V + 1] where each word starts in them."""
    edges = np.fromiter(accumulate(map(len, words), initial=0), np.int64, len(words) + 1)
    return code_points("".join(words)), edges


def token_spans(codes: Array) -> tuple[Array, Array]:
    """The starts and the (exclusive) ends of the tokens."""
    starts, ends = np.empty(len(codes), np.int64), np.empty(len(codes), np.int64)
    count = _find_tokens(starts, ends, codes, TRAITS)
    return starts[:count].copy(), ends[:count].copy()  # a fifth of the memory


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


@kernel
def _fill_gaps(gaps: Array, codes: Array, traits: Array, starts: Array, ends: Array) -> None:
    for t in range(1, len(starts)):
        gap = TOUCHING
        for i in range(ends[t - 1], starts[t]):
            own = traits[codes[i]]
            gap = max(gap, NEW_LINE if own & LINE_END else TOUCHING if own & JOINER else SPACE)
        gaps[t] = gap
