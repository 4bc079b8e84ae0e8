"""Better vectors for rare words, from their spelling (after Zhao, Mudgal & Liang, 2018).

    vector(word) ≈ Σ G[g] over the word's character n-grams g

G is fitted to the skip-gram vectors by ridge regression. The rarer a word, the more it leans on
that sum. G itself is thrown away, so tagging pays nothing.
"""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from scipy import sparse

from rnnner.formats.vectors import Vectors

SHORTEST = 6  # the spelling of a shorter word says little
_RIDGE, _ITERATIONS = 10.0, 12
_RAREST_SHARE = 0.7  # of its vector that the rarest known word takes from its spelling


def with_subwords(vectors: Vectors, new_words: Sequence[str]) -> Vectors:
    """`vectors` are most frequent first. Each of `new_words` gets one from its spelling alone."""
    V, words = len(vectors.words), [*vectors.words, *new_words]
    known = unit_rows(vectors.matrix - vectors.matrix.mean(axis=0))
    X = _ngram_matrix(words, vectors.words)
    spelt = unit_rows(X @ _ridge(X[:V], known))
    long = np.array([len(word) >= SHORTEST for word in vectors.words])
    share = (_RAREST_SHARE * np.linspace(0, 1, V) ** 0.7 * long)[:, None]
    spelt[:V] = share * spelt[:V] + (1 - share) * known
    return Vectors(words, spelt)


def unit_rows(matrix: np.ndarray) -> np.ndarray:
    """Each row scaled to a root mean square of 1."""
    return matrix / (np.sqrt((matrix * matrix).mean(axis=1, keepdims=True)) + np.float32(1e-6))


def _ngrams(word: str) -> list[str]:
    word = f"<{word}>"
    found = {word[i : i + n] for n in range(3, 7) for i in range(len(word) - n + 1)}
    return sorted(found - {word})


def _ngram_matrix(words: Sequence[str], known: Sequence[str]) -> sparse.csr_array:
    """[words, n-grams]: which of the n-grams of three known words or more each word has."""
    counts = Counter(gram for word in known for gram in _ngrams(word))
    columns = {gram: k for k, gram in enumerate(g for g, count in counts.items() if count >= 3)}
    rows = [[columns[gram] for gram in _ngrams(word) if gram in columns] for word in words]
    indices, starts = [k for row in rows for k in row], np.cumsum([0, *map(len, rows)])
    ones = np.ones(len(indices), np.float32)
    return sparse.csr_array((ones, indices, starts), shape=(len(words), len(columns)))


def _ridge(X: sparse.csr_array, Y: np.ndarray) -> np.ndarray:
    """G with (XᵀX + λI) G ≈ XᵀY: preconditioned conjugate gradients, on all columns at once."""
    XT = X.T.tocsr()
    diagonal = XT.sum(axis=1)[:, None] + np.float32(_RIDGE)
    residual = XT @ Y
    G, direction, last = np.zeros_like(residual), np.zeros_like(residual), 1.0
    for _ in range(_ITERATIONS):
        size = (residual * residual / diagonal).sum(axis=0) + np.float32(1e-30)
        direction = residual / diagonal + size / last * direction
        image = XT @ (X @ direction) + _RIDGE * direction
        length = size / ((direction * image).sum(axis=0) + np.float32(1e-30))
        G, residual, last = G + length * direction, residual - length * image, size
    return G
