"""Adam (Kingma & Ba 2015), with the gradient's norm clipped if asked.

g = grad × min(1, clip / the norm of all the gradients together)
m = β1 m + (1 - β1) g          v = β2 v + (1 - β2) g²
w -= rate × (m / (1 - β1^t)) / (√(v / (1 - β2^t)) + ε)
"""

import math
from collections.abc import Iterable
from typing import Any

import numpy as np

from rnnner.nn.parameter import Parameter, distinct
from rnnner.nn.tuned.activations import sqrt
from rnnner.nn.tuned.arrays import zeros_like
from rnnner.nn.tuned.elementwise import elementwise
from rnnner.nn.tuned.jit import kernel

Array = np.ndarray
BETA1, BETA2, EPSILON = 0.9, 0.999, 1e-8
_FLOOR = 1e-30  # keeps an unused weight's m and v from decaying into slow subnormal floats


@elementwise
def update(w: Any, m: Any, v: Any, grad: Any, shrink: Any, rate: Any, v_scale: Any) -> Any:
    g = shrink * grad
    m = BETA1 * m + (1 - BETA1) * g + _FLOOR
    v = BETA2 * v + (1 - BETA2) * g * g + _FLOOR
    w = w - rate * m / (sqrt(v_scale * v) + EPSILON)
    return w, m, v


class Adam:
    def __init__(
        self, parameters: Iterable[Parameter], rate: float, clip: float = math.inf
    ) -> None:
        self.rate, self.clip, self.t = rate, clip, 0
        self._slots = [(p, zeros_like(p.value), zeros_like(p.value)) for p in distinct(parameters)]

    def step(self) -> None:
        self.t += 1
        grads = [parameter.grad for parameter, _, _ in self._slots]
        norm = math.sqrt(sum(_sum_of_squares(grad.ravel()) for grad in grads))
        shrink = 1.0 if norm <= self.clip else self.clip / norm
        rate, v_scale = self.rate / (1 - BETA1**self.t), 1 / (1 - BETA2**self.t)
        for (parameter, m, v), grad in zip(self._slots, grads):
            update(parameter.value, m, v, grad, shrink, rate, v_scale)


@kernel
def _sum_of_squares(grad: Array) -> float:
    total = 0.0
    for n in range(len(grad)):
        total += float(grad[n]) * float(grad[n])
    return total
