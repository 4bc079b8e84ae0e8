"""Adagrad (Duchi et al. 2011), as the paper's authors ran it.

    squares += g²
    w -= rate × g / (1 + √squares)

A weight's steps shrink as its gradients add up. The 1 stands where others put a tiny epsilon.
"""

from collections.abc import Iterable

import numpy as np

from rnnner.nn.parameter import Outer, Parameter
from rnnner.nn.tuned.activations import sqrt
from rnnner.nn.tuned.arrays import aligned, aligned_zeros
from rnnner.nn.tuned.jit import kernel
from rnnner.nn.tuned.lanes import load, store, width
from rnnner.nn.tuned.products import TALL, multiply

Array = np.ndarray
_FUSED_TOKENS = 128  # beyond this, dy no longer stays in cache from strip to strip


class Adagrad:
    def __init__(self, parameters: Iterable[Parameter], rate: float) -> None:
        self.rate = rate
        self._slots = [
            (p, aligned_zeros(p.value), aligned(3 * TALL, p.value.shape[1], p.value.dtype))
            for p in parameters
        ]

    def step(self) -> None:
        for parameter, squares, strip in self._slots:
            grad = parameter.grad
            if type(grad) is Outer and len(grad.x) <= _FUSED_TOKENS:
                _update_from_factors(parameter.value, squares, grad.x, grad.dy, strip, self.rate)
            else:
                _update(parameter.value, squares, parameter.dense_grad(), self.rate)


@kernel
def _update(w: Array, squares: Array, grad: Array, rate: float) -> None:
    rows, M = w.shape
    for i in range(rows):
        for j in range(0, M, width(w)):
            (g,) = load(grad, i, j, M, 1)
            total = load(squares, i, j, M, 1)[0] + g * g
            store(squares, i, j, M, (total,))
            store(w, i, j, M, (load(w, i, j, M, 1)[0] - rate * (g / (1 + sqrt(total))),))


@kernel
def _update_from_factors(
    w: Array, squares: Array, x: Array, dy: Array, strip: Array, rate: float
) -> None:
    """The update for grad = xᵀ dy, a few rows at a time: the whole would not stay in cache."""
    for top in range(0, len(w), len(strip)):
        end = min(top + len(strip), len(w))
        grad = strip[: end - top]
        multiply(grad, x[:, top:end].T, dy, None)
        _update(w[top:end], squares[top:end], grad, rate)
