"""Which tokens are abbreviations that their own document defines, and what they stand for."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from rnnner.features.encoded import ranges
from rnnner.text.analysis import Analysis


class ShortForms(NamedTuple):
    heads: np.ndarray  # [A] each long form's last token, which says what kind of thing it names
    tokens: np.ndarray  # [M] the tokens of every use of a short form
    definitions: np.ndarray  # [M] which definition each falls under


def find_short_forms(tokenised: Analysis) -> ShortForms | None:
    starts, ends = tokenised.starts, tokenised.ends
    long_ends: list[int] = []
    use_spans = []
    for origin, text, defined in zip(
        tokenised.origins, tokenised.texts, tokenised.bracketed_definitions
    ):
        for short, definition in defined.items():
            use_spans += [
                (origin + at, origin + at + len(short), len(long_ends))
                for at in whole_word_finds(text, short)
            ]
            long_ends.append(origin + definition.head_end)
    if not use_spans:
        return None
    heads, uses = starts.searchsorted(long_ends) - 1, np.array(use_spans)
    firsts = starts.searchsorted(uses[:, 0])
    lengths = np.maximum(ends.searchsorted(uses[:, 1], "right") - firsts, 0)
    return ShortForms(heads, ranges(firsts, lengths), uses[:, 2].repeat(lengths))


def whole_word_finds(text: str, word: str) -> Iterator[int]:
    at = text.find(word)
    while at >= 0:
        end = at + len(word)
        if not text[at - 1 : at].isalnum() and not text[end : end + 1].isalnum():
            yield at
        at = text.find(word, end)
