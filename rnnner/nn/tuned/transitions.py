"""One step along a CRF's lattice: a sum or a maximum over every pair of tags.

Three things make it cheap:

- Only legal pairs are visited. The tags are sorted so that those that may follow any one tag are
  neighbours, a *run*. With BIOES, a quarter of the pairs are left.
- exp(v[i] + A[i, j]) = exp(v[i]) exp(A[i, j]), and the second factor is the same at every step. So
  a step takes K exponentials, shifted by the largest v, as those of A are by the largest A. A sum
  so small that the shifts may have lost its largest term is taken again, term by term.
- A maximum passes over each tag that is too far behind another with the same run to win anywhere.
"""

import math
from typing import NamedTuple

import numpy as np

from rnnner.nn.tuned.interrupts import allow_interrupt
from rnnner.nn.tuned.jit import inline, kernel

Array = np.ndarray
_UNDERFLOW = 1e-200
_FEW = 16  # with no more tags than this, it is faster to visit a pair than to rule it out
_EXP_COST = 100  # in multiply-adds
_ORDER, _START, _END, _SHARED = range(4)  # the rows of `runs`
_LEFT, _RIGHT, _LEAST, _MOST, _LARGEST_A, _WORK_DONE = range(6)  # of `scratch`

# A, its rules, their runs, and empty memory. They are few arrays, since each takes time to pass.
Workspace = tuple[Array, Array, Array, Array]


class Transitions(NamedTuple):
    """The scores of starting, moving and ending, with -inf where that is forbidden."""

    first: Array  # [K]
    next: Array  # [K, K]
    last: Array  # [K]
    runs: Array  # [4, K] the sorted tags; each tag's run among them; a number for each distinct run
    sorted: Array  # [K, K] `next`, with the columns sorted
    exponentials: Array  # [K, K] exp(sorted - its maximum)
    scratch: Array


def legal_runs(legal: Array) -> Array:
    """The `runs` for the pairs that may ever have a finite score."""
    K, order = len(legal), np.lexsort(np.packbits(legal, axis=0))
    legal = legal[:, order]
    start, end = legal.argmax(axis=1), K - legal[:, ::-1].argmax(axis=1)
    shared = np.unique(start * (K + 1) + end, return_inverse=True)[1]
    return np.array([order, start, end, shared], np.int64)


def new_workspace(A: Array, rules: Array, runs: Array, T: int) -> Workspace:
    """For sentences of up to T tokens. `rules` has the rows of `next`, then `first` and `last`."""
    return A, rules, runs, np.empty((3 * len(A) + 6 + 2 * T, len(A)))


@inline
def unpacked(space: Workspace) -> tuple[Transitions, Array, Array]:
    """The transitions under their rules, and two empty matrices [T, K]."""
    learned, rules, runs, memory = space
    K = len(learned)
    ruled, in_order, exponentials = memory[:K], memory[K : 2 * K], memory[2 * K : 3 * K]
    scratch, rest = memory[3 * K : 3 * K + 6], memory[3 * K + 6 :]
    A = Transitions(rules[K], ruled, rules[K + 1], runs, in_order, exponentials, scratch)
    _fill_tables(A, learned, rules)
    return A, rest[: len(rest) // 2], rest[len(rest) // 2 :]


@kernel
def _fill_tables(A: Transitions, learned: Array, rules: Array) -> None:
    K, runs, scratch, largest = len(learned), A.runs, A.scratch, -1e300
    for i in range(K):
        for j in range(K):
            A.next[i, j] = learned[i, j] + rules[i, j]
        least, most = math.inf, -math.inf
        for k in range(runs[_START, i], runs[_END, i]):
            A.sorted[i, k] = score = A.next[i, runs[_ORDER, k]]
            least, most = min(least, score), max(most, score)
        scratch[_LEAST, i], scratch[_MOST, i], largest = least, most, max(largest, most)
    for i in range(K):
        for k in range(runs[_START, i], runs[_END, i]):
            A.exponentials[i, k] = math.exp(A.sorted[i, k] - largest)
    scratch[_LARGEST_A, 0], scratch[_WORK_DONE, 0] = largest, 0


@inline
def log_add(a: float, b: float) -> float:
    """log(exp(a) + exp(b))"""
    if a < b:
        a, b = b, a
    return a if b == -math.inf else a + math.log1p(math.exp(b - a))


@inline
def sum_over_previous(out: Array, alpha: Array, A: Transitions) -> None:
    """out[j] = log Σ_i exp(alpha[i] + A[i, j])"""
    K, runs, scratch = len(A.next), A.runs, A.scratch
    _count_step(A)
    left, totals = scratch[_LEFT], scratch[_RIGHT]
    shift = _exp_shifted(left, alpha) + scratch[_LARGEST_A, 0]
    for k in range(K):
        totals[k] = 0.0
    for i in range(K):
        factor, start, end = left[i], runs[_START, i], runs[_END, i]
        run, exp_A = totals[start:end], A.exponentials[i, start:end]
        for k in range(len(run)):
            run[k] += factor * exp_A[k]
    for k in range(K):
        j = runs[_ORDER, k]
        if totals[k] > _UNDERFLOW:
            out[j] = shift + math.log(totals[k])
        else:
            count_exponentials(A, K)
            out[j] = -math.inf
            for i in range(K):
                out[j] = log_add(out[j], alpha[i] + A.next[i, j])


@inline
def sum_over_next(out: Array, A: Transitions, z: Array, beta: Array) -> None:
    """out[i] = log Σ_j exp(A[i, j] + z[j] + beta[j])"""
    K, runs, scratch = len(A.next), A.runs, A.scratch
    _count_step(A)
    right = scratch[_RIGHT]
    shift = _exp_sorted(right, z, beta, runs) + scratch[_LARGEST_A, 0]
    for i in range(K):
        total, start, end = 0.0, runs[_START, i], runs[_END, i]
        run, exp_A = right[start:end], A.exponentials[i, start:end]
        for k in range(len(run)):
            total += exp_A[k] * run[k]
        if total > _UNDERFLOW:
            out[i] = shift + math.log(total)
        else:
            count_exponentials(A, end - start)
            out[i] = -math.inf
            for j in runs[_ORDER, start:end]:
                out[i] = log_add(out[i], A.next[i, j] + z[j] + beta[j])


@inline
def add_pair_marginals(
    pairs: Array, alpha: Array, A: Transitions, z: Array, beta: Array, log_z: float
) -> None:
    """pairs[i, j] += exp(alpha[i] + A[i, j] + z[j] + beta[j] - log_z)"""
    K, runs, scratch = len(A.next), A.runs, A.scratch
    _count_step(A)
    left, right = scratch[_LEFT], scratch[_RIGHT]
    shift = _exp_shifted(left, alpha) + scratch[_LARGEST_A, 0] + _exp_sorted(right, z, beta, runs)
    if log_z - shift > math.log(_UNDERFLOW):
        scale = math.exp(shift - log_z)
        for i in range(K):
            for k in range(runs[_START, i], runs[_END, i]):
                pairs[i, runs[_ORDER, k]] += scale * left[i] * A.exponentials[i, k] * right[k]
    else:
        count_exponentials(A, K * K)
        for i in range(K):
            for j in runs[_ORDER, runs[_START, i] : runs[_END, i]]:
                pairs[i, j] += math.exp(alpha[i] + A.next[i, j] + z[j] + beta[j] - log_z)


@inline
def max_over_previous(out: Array, delta: Array, A: Transitions) -> None:
    """out[j] = max_i (delta[i] + A[i, j])"""
    K, runs, scratch = len(A.next), A.runs, A.scratch
    _count_step(A)
    assured, best = scratch[_LEFT], scratch[_RIGHT]
    if K <= _FEW:
        for j in range(K):
            top = -math.inf
            for i in range(K):
                top = max(top, delta[i] + A.next[i, j])
            out[j] = top
        return
    for k in range(K):
        assured[k] = best[k] = -math.inf
    for i in range(K):  # what every tag of a run is sure to reach
        assured[runs[_SHARED, i]] = max(assured[runs[_SHARED, i]], delta[i] + scratch[_LEAST, i])
    for i in range(K):
        source, start, end = delta[i], runs[_START, i], runs[_END, i]
        if source + scratch[_MOST, i] >= assured[runs[_SHARED, i]]:
            run, scores = best[start:end], A.sorted[i, start:end]
            for k in range(len(run)):
                score = source + scores[k]
                run[k] = score if score > run[k] else run[k]
    for k in range(K):
        out[runs[_ORDER, k]] = best[k]


@inline
def count_exponentials(A: Transitions, count: int) -> None:
    """Note work that is about to be done, so that a long pass can be interrupted."""
    done = int(A.scratch[_WORK_DONE, 0])
    A.scratch[_WORK_DONE, 0] = allow_interrupt(done, _EXP_COST * count)


@inline
def _count_step(A: Transitions) -> None:
    K = len(A.next)
    count_exponentials(A, 2 * K + K * K // _EXP_COST)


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
def _exp_sorted(out: Array, z: Array, beta: Array, runs: Array) -> float:
    """The same for z + beta, in the order of the tables' columns."""
    for k in range(len(out)):
        out[k] = z[runs[_ORDER, k]] + beta[runs[_ORDER, k]]
    return _exp_shifted(out, out)
