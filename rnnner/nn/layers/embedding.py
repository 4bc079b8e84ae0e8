"""Embeddings (equation 1): the product of a matrix and a one-hot vector is a row of the matrix.

    y[n] = the mean of M[i] over the ids i in bag n         M [V, D]   ids [N, k]; -1 is no id

    dM[i] = Σ dy[n] / (the size of bag n), over the bags that hold i

A word is a bag of one: ids [N]. Only the rows used have a gradient, so it is kept as `Rows`.
"""

from typing import Any

import numpy as np

from rnnner.nn.coercion import INT32, floats, integers, weights
from rnnner.nn.parameter import Backward, Parameter, Rows
from rnnner.nn.tuned.jit import kernel


class Embedding:
    def __init__(self, M: np.ndarray, dtype: Any = np.float64) -> None:
        self.M = Parameter(weights("Embedding", M), dtype)
        self.parameters = {"M": self.M}

    def forward(self, ids: np.ndarray) -> tuple[np.ndarray, Backward]:
        M, ids = self.M.value, np.asarray(ids)
        ids = integers("ids", ids[:, None] if ids.ndim == 1 else ids, 2, INT32).copy()
        y = np.zeros((len(ids), M.shape[1]), M.dtype)
        if not _average_rows(y, M, ids):
            raise IndexError(f"an id is beyond the table's {len(M)} rows")

        def backward(dy: np.ndarray) -> None:
            self.M.grad = Rows(ids, floats("dy", dy, M.dtype, *y.shape).copy())

        return y, backward


@kernel
def _average_rows(y: np.ndarray, M: np.ndarray, ids: np.ndarray) -> bool:
    for n in range(len(ids)):
        size = 0
        for i in ids[n]:
            if not -1 <= i < len(M):
                return False
            if i >= 0:
                size += 1
                for d in range(M.shape[1]):
                    y[n, d] += M[i, d]
        if size > 1:
            for d in range(M.shape[1]):
                y[n, d] /= size
    return True
