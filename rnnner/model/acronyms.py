"""Within one document an acronym means one thing, so its repeats share their evidence.

z[t] += weight × (the mean of z over the repeats of t's word - z[t])
"""

import numpy as np

from rnnner.features.encoded import Sentences
from rnnner.features.vocabulary import ACRONYM, CAPITALS, CODE, MARKS, MIXED, SHAPE
from rnnner.nn.tuned.jit import kernel
from rnnner.text.analysis import Analysis

Array = np.ndarray
_SHARES = np.isin(np.arange(MARKS), [ACRONYM, CAPITALS, MIXED, CODE])


def agree(z: Array, tokens: Analysis, sentences: Sentences, weight: float) -> None:
    shares = _SHARES[sentences.words.marks[:, SHAPE]]
    documents = tokens.document_offsets()
    sums, counts = np.empty((len(shares), z.shape[1])), np.empty(len(shares), np.int64)
    _move_to_means(z, sentences.rows, shares, documents, weight, sums, counts)


@kernel
def _move_to_means(
    z: Array,
    rows: Array,
    shares: Array,
    documents: Array,
    weight: float,
    sums: Array,
    counts: Array,
) -> None:
    K = z.shape[1]
    for d in range(len(documents) - 1):
        first, end = documents[d], documents[d + 1]
        for t in range(first, end):
            counts[rows[t]] = 0
        for t in range(first, end):
            if shares[rows[t]]:
                for j in range(K):
                    sums[rows[t], j] = z[t, j] + (sums[rows[t], j] if counts[rows[t]] else 0.0)
                counts[rows[t]] += 1
        for t in range(first, end):
            if counts[rows[t]] > 1:
                for j in range(K):
                    z[t, j] += weight * (sums[rows[t], j] / counts[rows[t]] - z[t, j])
