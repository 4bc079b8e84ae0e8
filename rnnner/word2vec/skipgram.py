"""Skip-gram with negative sampling (Mikolov et al., 2013).

At each position, the n words around it must tell the word there from k random words:

    X  [n, D]      input vectors of the words in the window
    Y  [1 + k, D]  output vectors of the centre word, then of the negative samples
    Z = X Yᵀ
    loss = -Σᵢ (log σ(Zᵢ₀) + Σⱼ₌₁..ₖ log σ(-Zᵢⱼ))

    G = label - σ(Z) = -∂loss/∂Z,   where label is 1 in column 0 and 0 elsewhere
    X += rate G Y,   Y += rate Gᵀ X

word2vec draws k negatives for each pair. Here a whole window shares them, which leaves the
expected gradient as it is and lets the rows of Y stay in registers while X goes by.
Threads update the same two matrices without locks.
"""

from typing import Any, NamedTuple

import numpy as np

from rnnner.nn.tuned.activations import sigmoid
from rnnner.nn.tuned.jit import inline, kernel
from rnnner.nn.tuned.lanes import load, store, width
from rnnner.nn.tuned.rows import prefetch, total

BREAK = -1  # among the words: no window reaches across it
COLUMNS = 16  # D is a multiple of this: whole vector registers. Zero columns stay zero.
_GROUP = 6  # rows of Y taken at once: the centre and the usual five negatives


class Windows(NamedTuple):
    """A stretch of N positions, with every random choice already made."""

    words: np.ndarray  # [N] rows of the matrices, or BREAK
    reach: np.ndarray  # [N] how far the window goes
    negatives: np.ndarray  # [N, k]
    rates: np.ndarray  # [N]
    sides: tuple[int, int] = (-1, 1)  # the first and last side to read: -1 is left, 1 right
    nearest: int = 1  # the distance at which the window starts


def train_windows(inputs: np.ndarray, outputs: np.ndarray, windows: Windows) -> None:
    """Take one gradient step at each position, in place, on two matrices [words, D]."""
    words, reach, negatives, rates, sides, nearest = windows
    N, k = negatives.shape
    if inputs.shape != outputs.shape or inputs.shape[1] % COLUMNS:
        raise ValueError(f"the matrices need one shape, with a multiple of {COLUMNS} columns")
    # The centre word is never its own negative, so copies of it can fill the last group.
    targets = np.empty((N, -(-(1 + k) // _GROUP) * _GROUP), np.int32)
    targets[:] = words[:, None]
    targets[:, 1 : 1 + k] = negatives
    n = 2 * int(reach.max(initial=0))
    G = np.zeros((1, n * _GROUP + COLUMNS), inputs.dtype)
    context = np.empty(n, np.int32)
    _train(inputs, outputs, words, reach, (*sides, nearest), targets, rates, context, G)


@kernel
def _train(
    inputs: np.ndarray,
    outputs: np.ndarray,
    words: np.ndarray,
    reach: np.ndarray,
    shape: tuple[int, int, int],
    targets: np.ndarray,
    rates: np.ndarray,
    context: np.ndarray,
    G: np.ndarray,  # one group's columns of Z, then of rate × G, row after row
) -> None:
    for t in range(len(words)):
        n = _window(words, t, reach[t], shape, context)
        if n == 0:
            continue
        coming = targets[min(t + 1, len(words) - 1)]
        entering = words[min(t + len(context) // 2 + 1, len(words) - 1)]
        for first in range(0, targets.shape[1], _GROUP):
            rows = targets[t, first : first + _GROUP]
            _score(inputs, context[:n], outputs, rows, G)
            for j in range(0, n * _GROUP, width(G)):
                store(G, 0, j, j + width(G), (-rates[t] * sigmoid(_at(G, 0, j)),))
            for c in range(_GROUP):
                if rows[c] == words[t]:
                    for i in range(c, n * _GROUP, _GROUP):
                        G[0, i] = G[0, i] + rates[t] if first + c == 0 else 0
            _step(inputs, context[:n], outputs, rows, G[0], coming[first:], entering)


@inline
def _window(words: np.ndarray, t: int, reach: int, shape: Any, context: np.ndarray) -> int:
    """Put the words around position t in `context`, and return their number."""
    n, (first_side, last_side, nearest) = 0, shape
    if words[t] != BREAK:
        for direction in range(first_side, last_side + 1, 2):
            for distance in range(1, reach + 1):
                u = t + direction * distance
                if u < 0 or u >= len(words) or words[u] == BREAK:
                    break
                context[n] = words[u]
                n += distance >= nearest
    return n


@inline
def _score(
    inputs: np.ndarray, context: np.ndarray, outputs: np.ndarray, rows: np.ndarray, Z: np.ndarray
) -> None:
    """Z = X Yᵀ"""
    for i in range(len(context)):
        z0 = z1 = z2 = z3 = z4 = z5 = 0 * _at(inputs, context[i], 0)
        for j in range(0, inputs.shape[1], width(inputs)):
            x = _at(inputs, context[i], j)
            y0, y1, y2, y3, y4, y5 = _group(outputs, rows, j)
            z0, z1, z2 = z0 + x * y0, z1 + x * y1, z2 + x * y2
            z3, z4, z5 = z3 + x * y3, z4 + x * y4, z5 + x * y5
        z = Z[0, i * _GROUP :]
        z[0], z[1], z[2] = total(z0), total(z1), total(z2)
        z[3], z[4], z[5] = total(z3), total(z4), total(z5)


@inline
def _step(
    inputs: np.ndarray,
    context: np.ndarray,
    outputs: np.ndarray,
    rows: np.ndarray,
    G: np.ndarray,
    coming: np.ndarray,
    entering: int,
) -> None:
    """X += G Y and Y += Gᵀ X, while the next position's rows come in from memory."""
    for j in range(0, inputs.shape[1], width(inputs)):
        prefetch(inputs, entering, j)
        for c in range(_GROUP):
            prefetch(outputs, coming[c], j)
        y0, y1, y2, y3, y4, y5 = _group(outputs, rows, j)
        d0 = d1 = d2 = d3 = d4 = d5 = 0 * y0
        for i in range(len(context)):
            x, g = _at(inputs, context[i], j), G[i * _GROUP :]
            d0, d1, d2 = d0 + g[0] * x, d1 + g[1] * x, d2 + g[2] * x
            d3, d4, d5 = d3 + g[3] * x, d4 + g[4] * x, d5 + g[5] * x
            change = g[0] * y0 + g[1] * y1 + g[2] * y2 + g[3] * y3 + g[4] * y4 + g[5] * y5
            _add(inputs, context[i], j, change)
        for c, change in enumerate((d0, d1, d2, d3, d4, d5)):
            _add(outputs, rows[c], j, change)


@inline
def _at(matrix: np.ndarray, row: int, j: int) -> Any:
    return load(matrix, row, j, j + width(matrix), 1)[0]  # always a whole vector, so no mask


@inline
def _add(matrix: np.ndarray, row: int, j: int, change: Any) -> None:
    store(matrix, row, j, j + width(matrix), (_at(matrix, row, j) + change,))


@inline
def _group(matrix: np.ndarray, rows: np.ndarray, j: int) -> tuple[Any, ...]:
    return (
        _at(matrix, rows[0], j), _at(matrix, rows[1], j), _at(matrix, rows[2], j),
        _at(matrix, rows[3], j), _at(matrix, rows[4], j), _at(matrix, rows[5], j),
    )  # fmt: skip
