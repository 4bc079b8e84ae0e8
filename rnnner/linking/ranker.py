"""Which of a name's candidates is right, if any. `docs/course/ranker.md` derives the gradients.

    h[c] = max(0, x[c] W + b)                      x[c]: the features of candidate c
    s[c] = h[c] · v + x[c] · u + Σ t[cue]          over c's cues: hashed words and pairs of words
    p[c] = exp(s[c]) / (1 + Σ exp(s))              the 1 is "none of them", whose score is 0
    loss = -weight × log p[gold]

Sizes: Q names, N candidates of them all, F features, H hidden units.
"""

import math
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

import numpy as np

from rnnner.nn.parameter import Parameter
from rnnner.nn.tuned.jit import kernel

Array = np.ndarray
NONE = -1  # as a gold candidate: none is right. As a cue: an empty place.


class Choices(NamedTuple):
    """Each name's candidates, laid end to end."""

    starts: Array  # [Q + 1] int32
    x: Array  # [N, F]
    cues: Array  # [N, any] int32: columns of t


class Weights(NamedTuple):
    W: Array  # [F, H]
    b: Array  # [1, H]
    v: Array  # [1, H]
    u: Array  # [1, F]
    t: Array  # [1, number of cues]


def probabilities(weights: Weights, choices: Choices) -> Array:
    """p, [N]."""
    return _run(weights, choices)[0]


class Ranker:
    """The weights as a layer that can learn."""

    def __init__(self, weights: Weights, dtype: Any) -> None:
        values: Mapping[str, Array] = weights._asdict()
        self.parameters = {name: Parameter(value, dtype) for name, value in values.items()}

    @classmethod
    def new(cls, F: int, H: int, cues: int, rng: np.random.Generator, dtype: Any) -> "Ranker":
        W, v = rng.normal(0, F**-0.5, (F, H)), rng.normal(0, 0.3 * H**-0.5, (1, H))
        return cls(Weights(W, np.zeros((1, H)), v, np.zeros((1, F)), np.zeros((1, cues))), dtype)

    @property
    def weights(self) -> Weights:
        return Weights(*(np.ascontiguousarray(p.value) for p in self.parameters.values()))

    def forward(
        self, choices: Choices, gold: Array, weight: Array
    ) -> tuple[float, Callable[[float], None]]:
        """The summed loss. `gold[q]` counts from q's first candidate, or is NONE."""
        weights = self.weights
        p, h, log_z, s = _run(weights, choices)
        right = (choices.starts[:-1] + gold)[gold != NONE]
        loss = weight @ log_z - weight[gold != NONE] @ s[right]

        def backward(dloss: float) -> None:
            grads = Weights(*map(np.zeros_like, weights))
            _backward(weights, choices, gold, dloss * weight, p, h, np.empty_like(h[0]), grads)
            for parameter, grad in zip(self.parameters.values(), grads):
                parameter.grad = grad

        return float(loss), backward


def _run(weights: Weights, choices: Choices) -> tuple[Array, Array, Array, Array]:
    (N, _), H, dtype = choices.x.shape, weights.W.shape[1], choices.x.dtype
    p, h, s = np.empty(N, dtype), np.empty((N, H), dtype), np.empty(N, dtype)
    log_z = np.empty(len(choices.starts) - 1, dtype)
    _scores(weights, choices.x, choices.cues, h, s)
    _softmax(choices.starts, s, p, log_z)
    return p, h, log_z, s


@kernel
def _scores(weights: Weights, x: Array, cues: Array, h: Array, s: Array) -> None:
    W, b, v, u, t = weights
    F, H = W.shape
    for c in range(len(x)):
        for j in range(H):
            h[c, j] = b[0, j]
        score = 0.0
        for i in range(F):
            feature = x[c, i]
            if feature != 0:  # most are
                score += feature * u[0, i]
                for j in range(H):
                    h[c, j] += feature * W[i, j]
        for j in range(H):
            h[c, j] = max(h[c, j], 0)
            score += h[c, j] * v[0, j]
        for k in range(cues.shape[1]):
            if cues[c, k] != NONE:
                score += t[0, cues[c, k]]
        s[c] = score


@kernel
def _softmax(starts: Array, s: Array, p: Array, log_z: Array) -> None:
    for q in range(len(starts) - 1):
        top = 0.0
        for c in range(starts[q], starts[q + 1]):
            top = max(top, s[c])
        total = math.exp(-top)
        for c in range(starts[q], starts[q + 1]):
            p[c] = math.exp(s[c] - top)
            total += p[c]
        for c in range(starts[q], starts[q + 1]):
            p[c] /= total
        log_z[q] = top + math.log(total)


@kernel
def _backward(
    weights: Weights,
    choices: Choices,
    gold: Array,
    weight: Array,
    p: Array,
    h: Array,
    da: Array,
    grads: Weights,
) -> None:
    starts, x, cues = choices
    dW, db, dv, du, dt = grads
    v, (F, H) = weights.v, dW.shape
    for q in range(len(gold)):
        for c in range(starts[q], starts[q + 1]):
            ds = weight[q] * (p[c] - (c - starts[q] == gold[q]))
            for j in range(H):
                dv[0, j] += ds * h[c, j]
                da[j] = ds * v[0, j] * (h[c, j] > 0)
                db[0, j] += da[j]
            for i in range(F):
                feature = x[c, i]
                if feature != 0:
                    du[0, i] += ds * feature
                    for j in range(H):
                        dW[i, j] += feature * da[j]
            for k in range(cues.shape[1]):
                if cues[c, k] != NONE:
                    dt[0, cues[c, k]] += ds
