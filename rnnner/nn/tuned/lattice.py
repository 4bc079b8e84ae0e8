"""The fast twins of the recursions in `layers/crf.py`, on a whole batch, allocating nothing.

Their sums and maxima over pairs of tags are in `transitions.py`. All are float64 logarithms.
"""

import math

import numpy as np

from rnnner.nn.tuned.jit import inline, kernel
from rnnner.nn.tuned.transitions import (
    Transitions,
    Workspace,
    add_pair_marginals,
    legal_runs,
    log_add,
    max_over_previous,
    new_workspace,
    sum_over_next,
    sum_over_previous,
    unpacked,
)

Array = np.ndarray


class FastLattice:
    def __init__(self, first: Array, next: Array, last: Array) -> None:
        self._rules = np.array([*next, first, last], np.float64)
        self._runs = legal_runs(next > -np.inf)

    def workspace(self, A: Array, offsets: Array) -> Workspace:
        """For one thread, and these sentences."""
        T = offsets.item(1) if len(offsets) == 2 else np.diff(offsets).max(initial=0)
        return new_workspace(A, self._rules, self._runs, T)

    def sums(
        self, z: Array, A: Array, offsets: Array, gold: Array
    ) -> tuple[float, Array, Array, Array]:
        log_z, tags, pairs = np.empty(len(offsets) - 1), np.empty(z.shape), np.zeros(A.shape)
        loss = _loss(log_z, tags, pairs, z, offsets, gold, self.workspace(A, offsets))
        return loss, log_z, tags, pairs

    def best_paths(self, z: Array, A: Array, offsets: Array) -> Array:
        paths = np.empty(len(z), np.int64)
        _viterbi(paths, z, offsets, self.workspace(A, offsets))
        return paths


@inline
def _score(z: Array, A: Transitions, y: Array) -> float:
    total = 0.0
    for t in range(len(z)):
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
    T, K = z.shape
    for t in range(T):
        for j in range(K):
            tags[t, j] = math.exp(alpha[t, j] + beta[t, j] - log_z)
    for t in range(1, T):
        add_pair_marginals(pairs, alpha[t - 1], A, z[t], beta[t], log_z)


@kernel
def _loss(
    log_z: Array,
    tags: Array,
    pairs: Array,
    scores: Array,
    offsets: Array,
    gold: Array,
    space: Workspace,
) -> float:
    """The loss of a batch, which leaves its log_z and marginals behind."""
    loss, (A, alpha, beta) = 0.0, unpacked(space)
    for s in range(len(offsets) - 1):
        start, end = offsets[s], offsets[s + 1]
        z = scores[start:end]
        log_z[s] = fill_alphas(alpha, z, A)
        fill_betas(beta, z, A)
        _fill_marginals(tags[start:end], pairs, alpha, beta, z, A, log_z[s])
        loss += log_z[s] - _score(z, A, gold[start:end])
    return loss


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
def _viterbi(paths: Array, scores: Array, offsets: Array, space: Workspace) -> None:
    A, delta, _ = unpacked(space)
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
