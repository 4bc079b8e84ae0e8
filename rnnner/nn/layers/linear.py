"""The linear layer: the input projections `U x + b`, and the output scores `V h + b`.

y = x W + b          x [N, D]   W [D, M]   b [1, M]

dW = xᵀ dy           db = Σ_n dy[n]           dx = dy Wᵀ
"""

from typing import Any

import numpy as np

from rnnner.nn.coercion import floats, weights
from rnnner.nn.parameter import Backward, Outer, Parameter
from rnnner.nn.tuned.products import product, product_transposed, sum_rows


class Linear:
    def __init__(self, W: np.ndarray, dtype: Any = np.float64) -> None:
        self.W = Parameter(weights("Linear", W), dtype)
        self.b = Parameter(np.zeros(self.W.value.shape[1]), dtype)
        self.parameters = {"W": self.W, "b": self.b}

    def forward(self, x: np.ndarray) -> tuple[np.ndarray, Backward]:
        W, b = self.W.value, self.b.value
        x = floats("x", x, W.dtype, None, len(W)).copy()

        def backward(dy: np.ndarray) -> np.ndarray:
            dy = floats("dy", dy, W.dtype, len(x), W.shape[1]).copy()
            self.W.grad = Outer(x, dy)
            self.b.grad = sum_rows(dy)
            return product_transposed(dy, W)

        return product(x, W, b), backward
