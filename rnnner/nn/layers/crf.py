"""The linear-chain CRF: the paper's sentence-level log-likelihood (equation 6), and Viterbi.

    z [T, K]   the score of each tag at each token      A [K, K]   the score of going from i to j

    score(y) = Σ_t z[t, y_t] + A[y_t-1, y_t]            for a sequence of tags y
    log_z    = log Σ_y exp(score(y))
    p(y)     = exp(score(y) - log_z)
    loss     = log_z - score(gold)                      summed over sentences

A score of -inf forbids. `Rules` put that in A, and in the scores of starting and ending on a tag,
A.first and A.last, which are otherwise 0. All sums are kept as float64 logarithms.
"""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from rnnner.nn.coercion import floats, integers
from rnnner.nn.packing import checked_offsets
from rnnner.nn.parameter import Parameter
from rnnner.nn.tuned.jit import inline, kernel
from rnnner.nn.tuned.transitions import (
    Room,
    Rooms,
    Transitions,
    add_pair_marginals,
    lattice,
    log_add,
    max_over_previous,
    sum_over_next,
    sum_over_previous,
)

Array = np.ndarray
_NEGLIGIBLE = 1e-12  # a smaller gradient would decay into subnormal floats, which are very slow


@inline
def _score(z: Array, A: Transitions, y: Array) -> float:
    total = 0.0
    for t in range(len(z)):
        if not 0 <= y[t] < len(A.next):
            raise IndexError("a tag is out of range")
        total += z[t, y[t]] + (A.next[y[t - 1], y[t]] if t else A.first[y[t]])
    return total + A.last[y[-1]]


@kernel
def fill_alphas(alpha: Array, z: Array, A: Transitions) -> float:
    """alpha[t, j] = z[t, j] + log Σ_i exp(alpha[t-1, i] + A[i, j]). Returns log_z."""
    T, K = z.shape
    _add(alpha[0], z[0], A.first)
    for t in range(1, T):
        sum_over_previous(alpha[t], alpha[t - 1], A)
        _add(alpha[t], z[t], alpha[t])
    log_z = -math.inf
    for j in range(K):
        log_z = log_add(log_z, alpha[T - 1, j] + A.last[j])
    return log_z


@kernel
def fill_betas(beta: Array, z: Array, A: Transitions) -> None:
    """beta[t, i] = log Σ_j exp(A[i, j] + z[t+1, j] + beta[t+1, j])"""
    T, K = z.shape
    for i in range(K):
        beta[T - 1, i] = A.last[i]
    for t in range(T - 2, -1, -1):
        sum_over_next(beta[t], A, z[t + 1], beta[t + 1])


@inline
def _fill_marginals(
    tags: Array, pairs: Array, alpha: Array, beta: Array, z: Array, A: Transitions, log_z: float
) -> None:
    """The probability of each tag at each token, and the expected count of each transition:

    p(y_t = j)            = exp(alpha[t, j] + beta[t, j] - log_z)
    p(y_t-1 = i, y_t = j) = exp(alpha[t-1, i] + A[i, j] + z[t, j] + beta[t, j] - log_z)
    """
    T, K = z.shape
    for t in range(T):
        for j in range(K):
            tags[t, j] = math.exp(alpha[t, j] + beta[t, j] - log_z)
    for t in range(1, T):
        add_pair_marginals(pairs, alpha[t - 1], A, z[t], beta[t], log_z)


@kernel
def _loss(
    log_z: Array, tags: Array, pairs: Array, scores: Array, offsets: Array, gold: Array, room: Room
) -> float:
    """The loss of a batch, which leaves its log_z and marginals behind."""
    loss, (A, alpha, beta) = 0.0, lattice(room)
    for s in range(len(offsets) - 1):
        start, end = offsets[s], offsets[s + 1]
        z = scores[start:end]
        log_z[s] = fill_alphas(alpha, z, A)
        fill_betas(beta, z, A)
        _fill_marginals(tags[start:end], pairs, alpha, beta, z, A, log_z[s])
        loss += log_z[s] - _score(z, A, gold[start:end])
    return loss


@kernel
def _fill_gradients(
    dz: Array, dA: Array, tags: Array, pairs: Array, offsets: Array, gold: Array, dloss: float
) -> None:
    """What the model expects, less what the gold tags show:

    dz[t, j] = p(y_t = j) - [gold_t = j]
    dA[i, j] = Σ_t p(y_t-1 = i, y_t = j) - [gold_t-1 = i and gold_t = j]
    """
    K = len(dA)
    for i in range(K):
        for j in range(K):
            dA[i, j] = dloss * pairs[i, j]
    for s in range(len(offsets) - 1):
        for t in range(offsets[s], offsets[s + 1]):
            for j in range(K):
                error = tags[t, j] - (j == gold[t])
                dz[t, j] = 0.0 if abs(error) < _NEGLIGIBLE else dloss * error
            if t > offsets[s]:
                dA[gold[t - 1], gold[t]] -= dloss


@kernel
def fill_best_path(y: Array, delta: Array, z: Array, A: Transitions) -> None:
    """delta[t, j] = z[t, j] + max_i (delta[t-1, i] + A[i, j]); then back, by the i that won."""
    T = len(z)
    _add(delta[0], z[0], A.first)
    for t in range(1, T):
        max_over_previous(delta[t], delta[t - 1], A)
        _add(delta[t], z[t], delta[t])
    y[T - 1] = _best(delta[T - 1], A.last)
    for t in range(T - 1, 0, -1):
        y[t - 1] = _best(delta[t - 1], A.next[:, y[t]])


@kernel
def _viterbi(paths: Array, scores: Array, offsets: Array, room: Room) -> None:
    A, delta, _ = lattice(room)
    for s in range(len(offsets) - 1):
        start, end = offsets[s], offsets[s + 1]
        fill_best_path(paths[start:end], delta, scores[start:end], A)


@inline
def _best(a: Array, b: Array) -> int:
    """argmax (a + b). A tie goes to the lower tag."""
    best, top = 0, -math.inf
    for i in range(len(a)):
        if a[i] + b[i] > top:
            best, top = i, a[i] + b[i]
    return best


@inline
def _add(out: Array, a: Array, b: Array) -> None:
    for j in range(len(out)):
        out[j] = a[j] + b[j]


class Rules(NamedTuple):
    """Which tags may start a sentence, follow each other and end one: 0 if so, -inf if not."""

    first: Array  # [K]
    next: Array  # [K, K]
    last: Array  # [K]


class Marginals(NamedTuple):
    log_z: Array  # [S]
    tags: Array  # [N, K]  p(y_t = j)
    pairs: Array  # [K, K]  the expected count of each transition, over all sentences


class CRF:
    def __init__(self, A: Array, dtype: Any = np.float64, rules: Rules | None = None) -> None:
        self.A = Parameter(A, dtype)
        self.parameters = {"A": self.A}
        K = len(self.A.value)
        self.rules = rules or Rules(np.zeros(K), np.zeros((K, K)), np.zeros(K))
        shapes = [self.A.value.shape, *map(np.shape, self.rules)]
        if shapes != [(K, K), (K,), (K, K), (K,)]:
            raise ValueError(f"A must be square, and the rules of its size, not {shapes}")
        self._rooms = Rooms(*map(np.asarray, self.rules))

    def forward(self, z: Array, offsets: Array, gold: Array) -> tuple[float, Callable[..., Array]]:
        """The loss, and its backward pass."""
        z, offsets, room = self.prepare(z, offsets)
        gold, (N, K) = integers("gold", gold, 1), z.shape
        if len(gold) != N:
            raise ValueError(f"gold must have a tag for each of {N} tokens, not {len(gold)}")
        log_z, tags, pairs = np.empty(len(offsets) - 1), np.empty((N, K)), np.zeros((K, K))
        loss = _loss(log_z, tags, pairs, z, offsets, gold, room)

        def backward(dloss: float = 1.0) -> Array:
            dz, self.A.grad = np.empty((N, K), z.dtype), np.empty((K, K), z.dtype)
            _fill_gradients(dz, self.A.grad, tags, pairs, offsets, gold, float(dloss))
            return dz

        return float(loss), backward

    def marginals(self, z: Array, offsets: Array) -> Marginals:
        z, offsets, room = self.prepare(z, offsets)
        N, K = z.shape
        found = Marginals(np.empty(len(offsets) - 1), np.empty((N, K)), np.zeros((K, K)))
        _loss(*found, z, offsets, np.zeros(N, np.int64), room)  # any tags will do for gold
        return found

    def viterbi(self, z: Array, offsets: Array) -> Array:
        """The tags [N] of each sentence's best path."""
        z, offsets, room = self.prepare(z, offsets)
        paths = np.empty(len(z), np.int64)
        _viterbi(paths, z, offsets, room)
        return paths

    def prepare(self, z: Array, offsets: Array) -> tuple[Array, Array, Room]:
        """z and the offsets as the kernels take them, and room for the lattice."""
        A = self.A.value
        z = floats("z", z, A.dtype, None, len(A))
        offsets, T = checked_offsets(offsets, len(z))
        return z, offsets, self._rooms.room(A, T)
