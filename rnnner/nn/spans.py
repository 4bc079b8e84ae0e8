"""The spans that a tag sequence marks, and the exact probability of each under the CRF.

    kind[j]        the type that tag j belongs to, or -1 for the outside tag
    joins[i, j]    whether tag j, after tag i, goes on with the same span

A span's probability is the sum of p(y) over every y that marks it: tags of its type, joined to
each other, and not joined to the tag before or after. alpha and beta sum over the rest.
"""

import math

import numpy as np

from rnnner.nn.lattice import Lattice, backward, forward, lattice_memory, log_add, new_lattice
from rnnner.nn.tuned.jit import inline, kernel

Array = np.ndarray


def scored_spans(
    z: Array, A: Array, offsets: Array, tags: Array, kind: Array, joins: Array
) -> tuple[Array, Array]:
    """Rows of (first token, end, type), and their probabilities."""
    memory = lattice_memory(z, A, offsets)
    spans, probabilities = np.empty((len(z), 3), np.int64), np.empty(len(z))
    count = _find_spans(spans, probabilities, z, A, offsets, tags, kind, joins, memory)
    return spans[:count], probabilities[:count]


@kernel
def _find_spans(
    spans: Array,
    probabilities: Array,
    z: Array,
    A: Array,
    offsets: Array,
    tags: Array,
    kind: Array,
    joins: Array,
    memory: Array,
) -> int:
    lattice, count = new_lattice(A, memory), 0
    for s in range(len(offsets) - 1):
        start, stop, earlier = offsets[s], offsets[s + 1], count
        for t in range(start, stop):
            if t > start and joins[tags[t - 1], tags[t]]:
                spans[count - 1, 1] = t + 1
            elif kind[tags[t]] >= 0:
                spans[count, 0], spans[count, 1], spans[count, 2] = t, t + 1, kind[tags[t]]
                count += 1
        if count > earlier:  # most sentences have no span, and need no sums
            sentence = z[start:stop]
            log_z = forward(sentence, lattice)
            backward(sentence, lattice)
            for n in range(earlier, count):
                first, end = spans[n, 0] - start, spans[n, 1] - start
                log_sum = _log_sum(sentence, first, end, spans[n, 2], kind, joins, lattice)
                probabilities[n] = min(1.0, math.exp(log_sum - log_z))
    return count


@inline
def _log_sum(
    z: Array, first: int, end: int, type: int, kind: Array, joins: Array, lattice: Lattice
) -> float:
    """log Σ exp(score(y)) over the y that mark this span."""
    A, (T, K) = lattice.A, z.shape
    prev, now, spare = lattice.alpha[max(first - 1, 0)], lattice.work[0], lattice.work[1]
    for t in range(first, end):
        for j in range(K):
            total = -math.inf
            if kind[j] == type:
                if t == 0:
                    total = 0.0
                else:
                    for i in range(K):
                        if joins[i, j] == (t > first):
                            total = log_add(total, prev[i] + A[i, j])
            now[j] = total + z[t, j]
        prev, now, spare = now, spare, now
    total = -math.inf
    for i in range(K):
        if end == T:
            total = log_add(total, prev[i])
        else:
            for j in range(K):
                if not joins[i, j]:
                    total = log_add(total, prev[i] + A[i, j] + z[end, j] + lattice.beta[end, j])
    return total
