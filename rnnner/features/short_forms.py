"""Which tokens are abbreviations that their own document defines, and what they stand for."""

from typing import NamedTuple

import numpy as np

from rnnner.nn.tuned.jit import kernel
from rnnner.text.analysis import Analysis

Array = np.ndarray


class ShortForms(NamedTuple):
    heads: Array  # [A] each long form's last token, which says what kind of thing it names
    tokens: Array  # [M] the tokens of every use of a short form
    definitions: Array  # [M] which definition each falls under


def find_short_forms(analysis: Analysis) -> ShortForms | None:
    """A token in two short forms, as in "HCC" and "HBV-HCC", falls under the later defined."""
    defined = analysis.definition_tokens
    if not len(defined):
        return None
    under, documents = np.full(len(analysis.words), -1), analysis.document_offsets()
    owners = documents.searchsorted(defined[:, 0], "right") - 1
    _mark_uses(under, defined, documents[owners], documents[owners + 1], analysis.words)
    tokens = np.flatnonzero(under >= 0)
    return ShortForms(defined[:, 5] - 1, tokens, under[tokens])


@kernel
def _mark_uses(under: Array, defined: Array, firsts: Array, stops: Array, words: Array) -> None:
    for n in range(len(defined)):
        short = words[defined[n, 0] : defined[n, 1]]
        for t in range(firsts[n], stops[n] - len(short) + 1):
            if words[t] == short[0]:
                k = 1
                while k < len(short) and words[t + k] == short[k]:
                    k += 1
                for own in range(t, t + k if k == len(short) else t):
                    under[own] = n
