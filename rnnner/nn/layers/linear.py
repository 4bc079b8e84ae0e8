"""The linear layer: the input projections `U x + b`, and the output scores `V h + b`.

y = x W + b          x [N, D]   W [D, M]   b [1, M]

dW = xᵀ dy           db = Σ_n dy[n]           dx = dy Wᵀ
"""

from typing import Any

import numpy as np

from rnnner.nn.parameter import Backward, Outer, Parameter
from rnnner.nn.tuned.arrays import aligned
from rnnner.nn.tuned.jit import kernel
from rnnner.nn.tuned.lanes import load, store, width
from rnnner.nn.tuned.products import multiply, multiply_transposed

_NARROW = 32  # dot products shorter than this spend most of their time adding up lanes


class Linear:
    def __init__(self, W: np.ndarray, dtype: Any) -> None:
        self.W = Parameter(W, dtype)
        self.b = Parameter(np.zeros(W.shape[1]), dtype)
        self.parameters = {"W": self.W, "b": self.b}

    def forward(self, x: np.ndarray) -> tuple[np.ndarray, Backward]:
        W, b = self.W.value, self.b.value
        if x.shape[1] != len(W):
            raise ValueError(f"the layer takes {len(W)} inputs, not {x.shape[1]}")
        y = aligned(len(x), W.shape[1], W.dtype)
        multiply(y, x, W, b)

        def backward(dy: np.ndarray) -> np.ndarray:
            self.W.grad = Outer(x, dy)
            self.b.grad = sum_rows(dy)
            dx = np.empty(x.shape, W.dtype)
            if W.shape[1] < _NARROW:
                multiply(dx, dy, W.T.copy(), None)
            else:
                multiply_transposed(dx, dy, W, None)
            return dx

        return y, backward


def sum_rows(dy: np.ndarray) -> np.ndarray:
    total = np.zeros((1, dy.shape[1]), dy.dtype)
    _add_rows_up(total, dy)
    return total


@kernel
def _add_rows_up(total: np.ndarray, dy: np.ndarray) -> None:
    N, M = dy.shape
    for n in range(N):
        for j in range(0, M, width(dy)):
            store(total, 0, j, M, (load(total, 0, j, M, 1)[0] + load(dy, n, j, M, 1)[0],))
