"""Adam (Kingma & Ba 2015), with the gradient's norm clipped.

g = grad × min(1, clip / the norm of all the gradients together)
m = β1 m + (1 - β1) g          v = β2 v + (1 - β2) g²
w -= rate × (m / (1 - β1^t)) / (√(v / (1 - β2^t)) + ε)
"""

import math
from collections.abc import Iterable

import numpy as np

from rnnner.nn.parameter import Parameter
from rnnner.nn.tuned.activations import sqrt
from rnnner.nn.tuned.arrays import aligned_zeros
from rnnner.nn.tuned.jit import kernel
from rnnner.nn.tuned.lanes import load, store, width

Array = np.ndarray
BETA1, BETA2, EPSILON = 0.9, 0.999, 1e-8
_FLOOR = 1e-30  # keeps an unused weight's m and v from decaying into slow subnormal floats


class Adam:
    def __init__(self, parameters: Iterable[Parameter], rate: float, clip: float) -> None:
        self.rate, self.clip, self.t = rate, clip, 0
        self._slots = [(p, aligned_zeros(p.value), aligned_zeros(p.value)) for p in parameters]

    def step(self) -> None:
        self.t += 1
        grads = [parameter.dense_grad() for parameter, _, _ in self._slots]
        norm = math.sqrt(sum(_sum_of_squares(grad.ravel()) for grad in grads))
        shrink = self.clip / max(norm, self.clip)
        rate, v_scale = self.rate / (1 - BETA1**self.t), 1 / (1 - BETA2**self.t)
        for (parameter, m, v), grad in zip(self._slots, grads):
            _update(parameter.value, m, v, grad, shrink, rate, v_scale)


@kernel
def _sum_of_squares(grad: Array) -> float:
    total = 0.0
    for n in range(len(grad)):
        total += float(grad[n]) * float(grad[n])
    return total


@kernel
def _update(
    w: Array, means: Array, squares: Array, grad: Array, shrink: float, rate: float, v_scale: float
) -> None:
    rows, M = w.shape
    for i in range(rows):
        for j in range(0, M, width(w)):
            g = shrink * load(grad, i, j, M, 1)[0]
            m = BETA1 * load(means, i, j, M, 1)[0] + (1 - BETA1) * g + _FLOOR
            v = BETA2 * load(squares, i, j, M, 1)[0] + (1 - BETA2) * g * g + _FLOOR
            store(means, i, j, M, (m,))
            store(squares, i, j, M, (v,))
            store(w, i, j, M, (load(w, i, j, M, 1)[0] - rate * m / (sqrt(v_scale * v) + EPSILON),))
