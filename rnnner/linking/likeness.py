"""Which training corpus a document is like, if any.

The corpora follow different conventions, and the MeSH of their own day: "ischemic stroke" was
Cerebral Infarction until it had a heading of its own. So a ranker, whose cues are the document's
first words, chooses among the corpora. Its "none of them" is today's literature, and any text too
short to tell.
"""

from collections.abc import Sequence

import numpy as np

from rnnner.linking.index import CORPORA
from rnnner.linking.ragged import starts_of
from rnnner.linking.ranker import NONE, Choices, Weights, probabilities
from rnnner.nn.tuned.jit import kernel

Array = np.ndarray
LIKENESS_FEATURES, WORD_CUES = len(CORPORA) + 1, 1 << 16
_OPENING, _WORDS, _SHORTEST = 1500, 120, 4  # characters; words; letters
_BRIEF = 300  # characters
_A, _Z = b"az"


def likeness(weights: Weights, texts: Sequence[str]) -> Array:
    """[D, corpora]: probabilities, which leave the rest to "none"."""
    return probabilities(weights, corpus_choices(texts)).reshape(len(texts), len(CORPORA))


def corpus_choices(texts: Sequence[str]) -> Choices:
    D, K = len(texts), len(CORPORA)
    openings = [text[:_OPENING].encode("ascii", "replace").lower() + b" " for text in texts]
    letters = np.frombuffer(bytearray().join(openings), np.uint8)
    cues = np.full((D, K, _WORDS), NONE, np.int32)
    starts = starts_of(list(map(len, openings)))
    _hash_words(letters, starts, cues)
    brevity = 4 * np.maximum(1 - np.diff(starts) / _BRIEF, 0)
    x = np.column_stack([np.tile(np.eye(K), (D, 1)), brevity.repeat(K)]).astype(np.float32)
    return Choices(starts_of([K] * D), x, cues.reshape(D * K, _WORDS))


@kernel
def _hash_words(letters: Array, starts: Array, cues: Array) -> None:
    """cues[d, k, n]: the cue of document d's word n for corpus k."""
    for d in range(len(cues)):
        n, length, word = 0, 0, 0
        for letter in letters[starts[d] : starts[d + 1]]:
            if _A <= letter <= _Z:
                length, word = length + 1, (word * 16777619 + letter) & 0xFFFFFFFF
                continue
            if length >= _SHORTEST and n < _WORDS:
                for k in range(cues.shape[1]):
                    cues[d, k, n] = ((word ^ word >> 16) + k) & (WORD_CUES - 1)
                n += 1
            length, word = 0, 0
