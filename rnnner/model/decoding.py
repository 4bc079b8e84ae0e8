"""From tag scores to spans: the best path's spans, and the exact probability of each.

A span's probability is the sum of p(y) over every y that marks it: tags of its type, joined to
each other, and not joined to the tag before or after. alpha and beta sum over the rest.
"""

import math

import numpy as np

from rnnner.model.tags import TagSet
from rnnner.nn.layers.crf import CRF
from rnnner.nn.tuned.jit import inline, kernel
from rnnner.nn.tuned.lattice import FastLattice, fill_alphas, fill_best_path, fill_betas
from rnnner.nn.tuned.transitions import (
    Transitions,
    Workspace,
    count_exponentials,
    log_add,
    unpacked,
)

Array = np.ndarray


def scored_spans(crf: CRF, z: Array, offsets: Array, tags: TagSet) -> tuple[Array, Array]:
    """Rows of (first token, end, type), and their probabilities."""
    z, offsets = crf.checked(z, offsets)
    assert isinstance(crf.lattice, FastLattice)
    space = crf.lattice.workspace(crf.A.value, offsets)
    N, K = z.shape
    path, spans, probabilities = np.empty(N, np.int64), np.empty((N, 3), np.int64), np.empty(N)
    count = _find_spans(
        spans, probabilities, path, z, offsets, tags.kind, tags.joins, space, np.empty((2, K))
    )
    return spans[:count], probabilities[:count]


@kernel
def _find_spans(
    spans: Array,
    probabilities: Array,
    path: Array,
    z: Array,
    offsets: Array,
    kind: Array,
    joins: Array,
    space: Workspace,
    inside: Array,  # [2, K] the sums within a span, at the last token and at this one
) -> int:
    count, (A, alpha, beta) = 0, unpacked(space)
    sums = alpha, beta, inside
    for s in range(len(offsets) - 1):
        start, stop, earlier = offsets[s], offsets[s + 1], count
        sentence = z[start:stop]
        fill_best_path(path[start:stop], alpha, sentence, A)
        for t in range(start, stop):
            if t > start and joins[path[t - 1], path[t]]:
                spans[count - 1, 1] = t + 1
            elif kind[path[t]] >= 0:
                spans[count, 0], spans[count, 1], spans[count, 2] = t, t + 1, kind[path[t]]
                count += 1
        if count > earlier:  # most sentences have no span, and need no sums
            # alpha is needed only up to the last span, and beta only back to the first.
            left, right = spans[earlier, 0] - start, spans[count - 1, 1] - start
            fill_alphas(alpha, sentence[:right], A)
            fill_betas(beta[left:], sentence[left:], A)
            log_z = -math.inf
            for j in range(len(kind)):
                log_z = log_add(log_z, alpha[left, j] + beta[left, j])
            for n in range(earlier, count):
                first, end = spans[n, 0] - start, spans[n, 1] - start
                log_sum = _log_sum(sentence, A, first, end, spans[n, 2], kind, joins, sums)
                probabilities[n] = min(1.0, math.exp(log_sum - log_z))
    return count


@inline
def _log_sum(
    z: Array,
    A: Transitions,
    first: int,
    end: int,
    type: int,
    kind: Array,
    joins: Array,
    sums: tuple[Array, Array, Array],
) -> float:
    """log Σ exp(score(y)) over the y that mark this span."""
    (T, K), (alpha, beta, inside) = z.shape, sums
    prev = alpha[max(first - 1, 0)]
    for t in range(first, end):
        count_exponentials(A, 4 * K)
        now = inside[t % 2]
        for j in range(K):
            total = -math.inf
            if kind[j] == type and t == 0:
                total = A.first[j]
            elif kind[j] == type:
                for i in range(K):
                    if prev[i] > -math.inf and joins[i, j] == (t > first):
                        total = log_add(total, prev[i] + A.next[i, j])
            now[j] = total + z[t, j]
        prev = now
    total = -math.inf
    for i in range(K):
        if kind[i] == type and end == T:
            total = log_add(total, prev[i] + A.last[i])
        elif kind[i] == type:
            for j in range(K):
                if not joins[i, j]:
                    total = log_add(total, prev[i] + A.next[i, j] + z[end, j] + beta[end, j])
    return total
