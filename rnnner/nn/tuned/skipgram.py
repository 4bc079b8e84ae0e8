"""The products of `word2vec/skipgram.py`, on scattered rows of two large tables.

X is inputs[context] and Y is outputs[rows]. The rows of Y stay in registers while X goes by.
Z and G are [len(context), GROUP], laid out as one row.
"""

from typing import Any

import numpy as np

from rnnner.nn.tuned.activations import sigmoid
from rnnner.nn.tuned.jit import inline
from rnnner.nn.tuned.lanes import load, store, width
from rnnner.nn.tuned.rows import prefetch, total

COLUMNS = 16  # the tables' columns are a multiple of this: whole vectors. Zero columns stay zero.
GROUP = 6  # rows of Y taken at once: the centre and the usual five negatives


@inline
def score_rows(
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
        z = Z[0, i * GROUP :]
        z[0], z[1], z[2] = total(z0), total(z1), total(z2)
        z[3], z[4], z[5] = total(z3), total(z4), total(z5)


@inline
def scale_sigmoid(Z: np.ndarray, n: int, scale: float) -> None:
    """Z = scale × σ(Z), for n rows of X."""
    for j in range(0, n * GROUP, width(Z)):
        store(Z, 0, j, j + width(Z), (scale * sigmoid(_at(Z, 0, j)),))


@inline
def update_rows(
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
        for c in range(GROUP):
            prefetch(outputs, coming[c], j)
        y0, y1, y2, y3, y4, y5 = _group(outputs, rows, j)
        d0 = d1 = d2 = d3 = d4 = d5 = 0 * y0
        for i in range(len(context)):
            x, g = _at(inputs, context[i], j), G[i * GROUP :]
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
