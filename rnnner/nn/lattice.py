"""Sums over all tag sequences of one sentence: the forward-backward algorithm.

    z [T, K]   the score of each tag at each token      A [K, K]   the score of going from i to j
    score(y) = Σ_t z[t, y_t] + A[y_t-1, y_t]            p(y) = exp(score(y) - log_z)

A score of -inf forbids a tag or a transition. All sums are kept as float64 logarithms.

A step sums K² exponentials, but exp(v[i] + A[i, j]) = exp(v[i]) exp(A[i, j]), and the second
factor is the same at every step. So a step takes only K, each shifted by the largest v. A sum so
small that the shift may have lost its largest term is taken again, term by term.
"""

import math
from typing import NamedTuple

import numpy as np

from rnnner.nn.packing import longest
from rnnner.nn.tuned.jit import inline

Array = np.ndarray
_UNDERFLOW = 1e-200


class Lattice(NamedTuple):
    """The transitions, and room to work on sentences of up to T tokens."""

    A: Array
    exp_A: Array  # exp(A - max A)
    max_A: float
    alpha: Array  # [T, K]
    beta: Array  # [T, K]
    work: Array  # [3, K]


def lattice_memory(z: Array, A: Array, offsets: Array) -> Array:
    return np.empty((2 * len(A) + 2 * longest_sentence(z, A, offsets) + 3, len(A)))


@inline
def new_lattice(A: Array, memory: Array) -> Lattice:
    K = len(A)
    max_A = -1e300
    for i in range(K):
        for j in range(K):
            memory[i, j] = A[i, j]
            max_A = max(max_A, memory[i, j])
    for i in range(K):
        for j in range(K):
            memory[K + i, j] = math.exp(memory[i, j] - max_A)
    rest = memory[2 * K + 3 :]
    T = len(rest) // 2
    return Lattice(memory[:K], memory[K : 2 * K], max_A, rest[:T], rest[T:], memory[2 * K :][:3])


@inline
def log_add(a: float, b: float) -> float:
    """log(exp(a) + exp(b))."""
    if a < b:
        a, b = b, a
    return a if b == -math.inf else a + math.log1p(math.exp(b - a))


@inline
def _exp_shifted(out: Array, v: Array) -> float:
    """out = exp(v - max v). Returns max v."""
    top = -1e300
    for value in v:
        top = max(top, value)
    for i in range(len(v)):
        out[i] = 1.0 if v[i] == top else math.exp(v[i] - top)
    return top


@inline
def _step(out: Array, v: Array, lattice: Lattice, back: bool) -> None:
    """out[j] = log Σ_i exp(v[i] + A[i, j]), or with A[j, i] on the way back."""
    A, exp_A, exp_v = lattice.A, lattice.exp_A, lattice.work[0]
    shift = _exp_shifted(exp_v, v) + lattice.max_A
    for j in range(len(v)):
        total = 0.0
        for i in range(len(v)):
            total += exp_v[i] * (exp_A[j, i] if back else exp_A[i, j])
        if total > _UNDERFLOW:
            out[j] = shift + math.log(total)
        else:
            out[j] = -math.inf
            for i in range(len(v)):
                out[j] = log_add(out[j], v[i] + (A[j, i] if back else A[i, j]))


@inline
def forward(z: Array, lattice: Lattice) -> float:
    """alpha[t, j] = z[t, j] + log Σ_i exp(alpha[t-1, i] + A[i, j]). Returns log_z."""
    alpha, (T, K) = lattice.alpha, z.shape
    for t in range(T):
        if t:
            _step(alpha[t], alpha[t - 1], lattice, False)
        for j in range(K):
            alpha[t, j] = z[t, j] + (alpha[t, j] if t else 0.0)
    log_z = -math.inf
    for j in range(K):
        log_z = log_add(log_z, alpha[T - 1, j])
    return log_z


@inline
def backward(z: Array, lattice: Lattice) -> None:
    """beta[t, i] = log Σ_j exp(A[i, j] + z[t+1, j] + beta[t+1, j]), and 0 at the last token."""
    beta, ahead, (T, K) = lattice.beta, lattice.work[1], z.shape
    for i in range(K):
        beta[T - 1, i] = 0.0
    for t in range(T - 2, -1, -1):
        for j in range(K):
            ahead[j] = z[t + 1, j] + beta[t + 1, j]
        _step(beta[t], ahead, lattice, True)


@inline
def tag_marginals(out: Array, lattice: Lattice, log_z: float) -> None:
    """p(y_t = j) = exp(alpha[t, j] + beta[t, j] - log_z)."""
    T, K = out.shape
    for t in range(T):
        for j in range(K):
            out[t, j] = math.exp(lattice.alpha[t, j] + lattice.beta[t, j] - log_z)


@inline
def add_pair_marginals(out: Array, z: Array, lattice: Lattice, log_z: float) -> None:
    """p(y_t-1 = i, y_t = j) = exp(alpha[t-1, i] + A[i, j] + z[t, j] + beta[t, j] - log_z)."""
    A, exp_A, max_A, alpha, beta, work = lattice
    T, K = z.shape
    left, ahead, right = work[0], work[1], work[2]
    for t in range(1, T):
        for j in range(K):
            ahead[j] = z[t, j] + beta[t, j]
        shift = _exp_shifted(left, alpha[t - 1]) + max_A + _exp_shifted(right, ahead)
        if log_z - shift > math.log(_UNDERFLOW):
            scale = math.exp(shift - log_z)
            for i in range(K):
                for j in range(K):
                    out[i, j] += scale * left[i] * exp_A[i, j] * right[j]
        else:
            for i in range(K):
                for j in range(K):
                    out[i, j] += math.exp(alpha[t - 1, i] + A[i, j] + ahead[j] - log_z)


def longest_sentence(z: Array, A: Array, offsets: Array) -> int:
    """The most tokens in a sentence, after checking the shapes that kernels take on trust."""
    if A.shape != (z.shape[1], z.shape[1]):
        raise ValueError(f"{z.shape[1]} tags do not fit transitions of shape {A.shape}")
    return longest(offsets, len(z))
