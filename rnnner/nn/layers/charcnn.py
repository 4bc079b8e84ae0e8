"""The character CNN (equation 2): each filter's best match to a window of a word's characters.

    y[n, f] = max_m (q[m] W + b)[f]       q[m] joins the vectors of characters m - 1, m and m + 1

M [C, E] holds the characters' vectors; its rows 0 and 1 pad a word's start and end. A window's
product is a sum over its three places, so all products are taken once, into a table:

    T = M W        T[c, k F + f]: what character c adds to filter f from place k       W [E, 3 F]

Backward, dy[n, f] goes to the three entries of T that made the maximum (the first, in a tie):

    dW = Mᵀ dT        dM = dT Wᵀ        db = Σ_n dy[n]
"""

from typing import Any

import numpy as np

from rnnner.nn.coercion import floats
from rnnner.nn.packing import padded_words
from rnnner.nn.parameter import Backward, Outer, Parameter, uniform
from rnnner.nn.tuned.jit import kernel
from rnnner.nn.tuned.products import product, product_transposed, sum_rows

START, END = 0, 1
WIDTH = 3


class CharCNN:
    def __init__(
        self, C: int, E: int, F: int, rng: np.random.Generator, dtype: Any = np.float64
    ) -> None:
        if C <= END:
            raise ValueError("the characters must include the two pads")
        self.M = Parameter(uniform(rng, C, E), dtype)
        self.W = Parameter(uniform(rng, WIDTH * E, F).reshape(E, WIDTH * F), dtype)
        self.b = Parameter(np.zeros(F), dtype)
        self.parameters = {"M": self.M, "W": self.W, "b": self.b}

    def forward(self, chars: np.ndarray, words: np.ndarray) -> tuple[np.ndarray, Backward]:
        """Word n is the ids chars[words[n, 0]:words[n, 1]], and has at least one."""
        M, W = self.M.value, self.W.value
        padded, offsets = padded_words(chars, words, len(M), (START, END))
        y, best = self._pool(padded, offsets)

        def backward(dy: np.ndarray) -> None:
            dy = floats("dy", dy, y.dtype, *y.shape)
            dT = np.zeros((len(M), W.shape[1]), W.dtype)
            _route_to_best(dT, dy, best, padded, offsets)
            self.W.grad = Outer(M.copy(), dT)  # a copy, as M may be updated before W is
            self.M.grad = product_transposed(dT, W)
            self.b.grad = sum_rows(dy)

        return y, backward

    def best_windows(self, chars: np.ndarray, words: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """y [N, F], and for each of its numbers the m of the window that gave it."""
        return self._pool(*padded_words(chars, words, len(self.M.value), (START, END)))

    def _pool(self, padded: np.ndarray, offsets: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        M, W, b = self.M.value, self.W.value, self.b.value
        T = product(M, W, np.zeros((1, W.shape[1]), W.dtype))
        y = np.empty((len(offsets) - 1, b.shape[1]), W.dtype)
        best = np.empty(y.shape, np.int32)
        _max_over_windows(y, best, T, b, padded, offsets)
        return y, best


@kernel
def _max_over_windows(
    y: np.ndarray,
    best: np.ndarray,
    T: np.ndarray,
    b: np.ndarray,
    padded: np.ndarray,
    offsets: np.ndarray,
) -> None:
    N, F = y.shape
    for n in range(N):
        word = padded[offsets[n] : offsets[n + 1]]
        for m in range(len(word) - 2):
            first, second, third = T[word[m]], T[word[m + 1], F:], T[word[m + 2], 2 * F :]
            for f in range(F):
                score = first[f] + second[f] + third[f] + b[0, f]
                better = (m == 0) | (score > y[n, f])
                y[n, f] = score if better else y[n, f]
                best[n, f] = m if better else best[n, f]


@kernel
def _route_to_best(
    dT: np.ndarray, dy: np.ndarray, best: np.ndarray, padded: np.ndarray, offsets: np.ndarray
) -> None:
    N, F = dy.shape
    for n in range(N):
        for f in range(F):
            for k in range(WIDTH):
                dT[padded[offsets[n] + best[n, f] + k], k * F + f] += dy[n, f]
