"""Sentence-level log-likelihood (equation 6): the loss of a linear-chain CRF.

    loss = log_z - score(gold)                 summed over sentences; see `lattice.py`

    dz[t, j] = p(y_t = j) - [gold_t = j]
    dA[i, j] = Σ_t p(y_t-1 = i, y_t = j) - [gold_t-1 = i and gold_t = j]

Each gradient is what the model expects less what the gold tags show.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from rnnner.nn.lattice import (
    add_pair_marginals,
    backward,
    forward,
    lattice_memory,
    longest_sentence,
    new_lattice,
    tag_marginals,
)
from rnnner.nn.parameter import Parameter
from rnnner.nn.tuned.jit import kernel
from rnnner.nn.viterbi import viterbi

__all__ = ["Rules", "SentenceLikelihood", "expectations", "path_score", "viterbi"]

Array = np.ndarray
_NEGLIGIBLE = 1e-12  # a smaller gradient would decay into subnormal floats, which are very slow


class Rules(NamedTuple):
    """Which tags may start a sentence, follow each other and end one: 0 if so, -inf if not."""

    first: Array  # [K]
    next: Array  # [K, K]
    last: Array  # [K]


class SentenceLikelihood:
    def __init__(self, A: Array, dtype: Any, rules: Rules | None = None) -> None:
        self.A, self.rules = Parameter(A, dtype), rules
        self.parameters = {"A": self.A}

    def ruled(self, z: Array, offsets: Array) -> tuple[Array, Array]:
        """The tag and transition scores, with -inf wherever the rules forbid."""
        if self.rules is None:
            return z, self.A.value
        z = z.copy()
        _apply_end_rules(z, offsets, self.rules.first, self.rules.last)
        return z, self.A.value + self.rules.next

    def forward(self, z: Array, offsets: Array, gold: Array) -> tuple[float, Callable[..., Array]]:
        z, A = self.ruled(z, offsets)
        log_z, marginals, pairs = expectations(z, A, offsets)  # which checks the shapes
        loss = sum(log_z.tolist()) - _path_score(z, A, offsets, gold)

        def backward(dloss: float) -> Array:
            dz, self.A.grad = np.empty(z.shape, z.dtype), np.empty(A.shape, z.dtype)
            _expected_less_gold(dz, self.A.grad, marginals, pairs, offsets, gold, dloss)
            return dz

        return loss, backward


def expectations(z: Array, A: Array, offsets: Array) -> tuple[Array, Array, Array]:
    """Each sentence's log_z [S], p(y_t = j) [N, K], and the expected count of each transition."""
    memory = lattice_memory(z, A, offsets)
    log_z, marginals, pairs = np.empty(len(offsets) - 1), np.empty(z.shape), np.zeros(A.shape)
    _expect(log_z, marginals, pairs, z, A, offsets, memory)
    return log_z, marginals, pairs


def path_score(z: Array, A: Array, offsets: Array, tags: Array) -> float:
    """score(tags), summed over sentences."""
    longest_sentence(z, A, offsets)
    return _path_score(z, A, offsets, tags)


@kernel
def _expect(
    log_z: Array, marginals: Array, pairs: Array, z: Array, A: Array, offsets: Array, memory: Array
) -> None:
    lattice = new_lattice(A, memory)
    for s in range(len(log_z)):
        start, end = offsets[s], offsets[s + 1]
        log_z[s] = forward(z[start:end], lattice)
        backward(z[start:end], lattice)
        tag_marginals(marginals[start:end], lattice, log_z[s])
        add_pair_marginals(pairs, z[start:end], lattice, log_z[s])


@kernel
def _path_score(z: Array, A: Array, offsets: Array, tags: Array) -> float:
    if len(tags) != len(z):
        raise ValueError("each token needs one tag")
    total = 0.0
    for s in range(len(offsets) - 1):
        for t in range(offsets[s], offsets[s + 1]):
            if not 0 <= tags[t] < len(A):
                raise IndexError("a tag is out of range")
            total += float(z[t, tags[t]])
            if t > offsets[s]:
                total += float(A[tags[t - 1], tags[t]])
    return total


@kernel
def _expected_less_gold(
    dz: Array, dA: Array, marginals: Array, pairs: Array, offsets: Array, gold: Array, dloss: float
) -> None:
    K = len(dA)
    for i in range(K):
        for j in range(K):
            dA[i, j] = dloss * pairs[i, j]
    for s in range(len(offsets) - 1):
        for t in range(offsets[s], offsets[s + 1]):
            for j in range(K):
                error = marginals[t, j] - (j == gold[t])
                dz[t, j] = 0.0 if abs(error) < _NEGLIGIBLE else dloss * error
            if t > offsets[s]:
                dA[gold[t - 1], gold[t]] -= dloss


@kernel
def _apply_end_rules(z: Array, offsets: Array, first: Array, last: Array) -> None:
    for s in range(len(offsets) - 1):
        for j in range(len(first)):
            z[offsets[s], j] += first[j]
            z[offsets[s + 1] - 1, j] += last[j]
