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

from rnnner.nn.layers.linear import sum_rows
from rnnner.nn.parameter import Backward, Outer, Parameter
from rnnner.nn.tuned.arrays import uniform
from rnnner.nn.tuned.jit import inline, kernel
from rnnner.nn.tuned.products import multiply, multiply_transposed

START, END = 0, 1
WIDTH = 3


class CharCNN:
    def __init__(self, C: int, E: int, F: int, rng: np.random.Generator, dtype: Any) -> None:
        self.M = Parameter(uniform(rng, C, E), dtype)
        self.W = Parameter(uniform(rng, WIDTH * E, F).reshape(E, WIDTH * F), dtype)
        self.b = Parameter(np.zeros(F), dtype)
        self.parameters = {"M": self.M, "W": self.W, "b": self.b}

    def forward(self, chars: np.ndarray, words: np.ndarray) -> tuple[np.ndarray, Backward]:
        """Word n is the ids chars[words[n, 0]:words[n, 1]], and has at least one."""
        M, W, b = self.M.value, self.W.value, self.b.value
        T = np.zeros((len(M), W.shape[1]), W.dtype)
        multiply(T, M, W, T)  # the form that Linear uses too, so it is compiled once
        y = np.empty((len(words), b.shape[1]), W.dtype)
        best = np.empty(y.shape, np.int32)
        _max_over_windows(y, best, T, b, chars, words)

        def backward(dy: np.ndarray) -> None:
            dT = np.zeros_like(T)
            _route_to_best(dT, dy, best, chars, words)
            self.W.grad = Outer(M.copy(), dT)  # a copy, as M may be updated before W is
            self.M.grad = np.empty_like(M)
            multiply_transposed(self.M.grad, dT, W, None)
            self.b.grad = sum_rows(dy)

        return y, backward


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
    N, F = y.shape
    for n in range(N):
        start, end = words[n, 0], words[n, 1]
        for m in range(end - start):
            left, middle, right = _window(chars, start, end, m)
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
