"""The word-level likelihood (Collobert et al. 2011): each token's tag is chosen on its own.

    p[n, j] = exp(z[n, j]) / Σ_k exp(z[n, k])
    loss    = -Σ_n log p[n, gold_n]

    dz[n, j] = p[n, j] - [gold_n = j]

It is called as `CRF` is, and equals a CRF whose transitions all score 0.
"""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from rnnner.nn.coercion import float_type, floats, gold_tags
from rnnner.nn.layers.crf import NEGLIGIBLE
from rnnner.nn.packing import checked_offsets
from rnnner.nn.parameter import Parameter
from rnnner.nn.tuned.jit import kernel

Array = np.ndarray


class SoftmaxLoss:
    def __init__(self, dtype: Any = np.float64) -> None:
        self.parameters: dict[str, Parameter] = {}
        self._dtype = float_type(dtype)

    def forward(self, z: Array, offsets: Array, gold: Array) -> tuple[float, Callable[..., Array]]:
        """The loss, and its backward pass."""
        z = self._checked(z, offsets)
        gold, p = gold_tags(gold, *z.shape), np.empty(z.shape)
        loss = _softmax_forward(p, z, gold)

        def backward(dloss: float = 1.0) -> Array:
            dz = np.empty(p.shape, self._dtype)
            _softmax_backward(dz, p, gold, float(dloss))
            return dz

        return float(loss), backward

    def viterbi(self, z: Array, offsets: Array) -> Array:
        """With no transitions, the best path is each token's best tag."""
        return self._checked(z, offsets).argmax(axis=1)

    def _checked(self, z: Array, offsets: Array) -> Array:
        z = floats("z", z, self._dtype, None, None)
        checked_offsets(offsets, len(z))
        return z


@kernel
def _softmax_forward(p: Array, z: Array, gold: Array) -> float:
    (N, K), loss = z.shape, 0.0
    for n in range(N):
        top, total = -math.inf, 0.0
        for k in range(K):
            top = max(top, z[n, k])
        for k in range(K):
            total += math.exp(z[n, k] - top)  # the shift keeps it finite
        log_total = top + math.log(total)
        for j in range(K):
            p[n, j] = math.exp(z[n, j] - log_total)
        loss += log_total - z[n, gold[n]]
    return loss


@kernel
def _softmax_backward(dz: Array, p: Array, gold: Array, dloss: float) -> None:
    N, K = p.shape
    for n in range(N):
        for j in range(K):
            error = p[n, j] - (j == gold[n])
            dz[n, j] = 0.0 if abs(error) < NEGLIGIBLE else dloss * error
