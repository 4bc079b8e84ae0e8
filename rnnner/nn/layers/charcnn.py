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

from rnnner.nn.coercion import INT32, floats, integers
from rnnner.nn.parameter import Backward, Outer, Parameter, uniform
from rnnner.nn.tuned.interrupts import allow_interrupt
from rnnner.nn.tuned.jit import inline, kernel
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
        chars, words = _checked(chars, words)
        M, W = self.M.value, self.W.value
        y, best = self._pool(chars, words)

        def backward(dy: np.ndarray) -> None:
            dy = floats("dy", dy, y.dtype, *y.shape)
            dT = np.zeros((len(M), W.shape[1]), W.dtype)
            _route_to_best(dT, dy, best, chars, words)
            self.W.grad = Outer(M.copy(), dT)  # a copy, as M may be updated before W is
            self.M.grad = product_transposed(dT, W)
            self.b.grad = sum_rows(dy)

        return y, backward

    def best_windows(self, chars: np.ndarray, words: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """y [N, F], and for each of its numbers the m of the window that gave it."""
        return self._pool(*_checked(chars, words))

    def _pool(self, chars: np.ndarray, words: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        M, W, b = self.M.value, self.W.value, self.b.value
        T = product(M, W, np.zeros((1, W.shape[1]), W.dtype))
        y = np.empty((len(words), b.shape[1]), W.dtype)
        best = np.empty(y.shape, np.int32)
        _max_over_windows(y, best, T, b, chars, words)
        return y, best


def _checked(chars: np.ndarray, words: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    chars, words = integers("chars", chars, 1, INT32), integers("words", words, 2)
    if words.shape[1] != 2:
        raise ValueError(f"words must have shape (N, 2), not {words.shape}")
    return chars, words


@inline
def _window(chars: np.ndarray, start: int, end: int, m: int) -> tuple[int, int, int]:
    at = start + m
    return chars[at - 1] if m else START, chars[at], chars[at + 1] if at + 1 < end else END


@kernel
def _max_over_windows(
    y: np.ndarray,
    best: np.ndarray,
    T: np.ndarray,
    b: np.ndarray,
    chars: np.ndarray,
    words: np.ndarray,
) -> None:
    (N, F), work = y.shape, 0
    for n in range(N):
        start, end = words[n, 0], words[n, 1]
        if not 0 <= start < end <= len(chars):
            raise IndexError("a word is empty, or lies outside the characters")
        for m in range(end - start):
            work = allow_interrupt(work, 4 * F + 100)
            left, middle, right = _window(chars, start, end, m)
            if not (0 <= middle < len(T) and 0 <= right < len(T)):
                raise IndexError("a character is beyond the table's rows")
            first, second, third = T[left], T[middle, F:], T[right, 2 * F :]
            for f in range(F):
                score = first[f] + second[f] + third[f] + b[0, f]
                better = (m == 0) | (score > y[n, f])
                y[n, f] = score if better else y[n, f]
                best[n, f] = m if better else best[n, f]


@kernel
def _route_to_best(
    dT: np.ndarray, dy: np.ndarray, best: np.ndarray, chars: np.ndarray, words: np.ndarray
) -> None:
    N, F = dy.shape
    for n in range(N):
        for f in range(F):
            left, middle, right = _window(chars, words[n, 0], words[n, 1], best[n, f])
            dT[left, f] += dy[n, f]
            dT[middle, F + f] += dy[n, f]
            dT[right, 2 * F + f] += dy[n, f]
