"""The best tag sequence: the forward algorithm with a maximum in place of the sum.

delta[t, j] = z[t, j] + max_i (delta[t-1, i] + A[i, j])        came_from[t, j] is that i
"""

import numpy as np

from rnnner.nn.lattice import longest_sentence
from rnnner.nn.tuned.jit import kernel

Array = np.ndarray


def viterbi(z: Array, A: Array, offsets: Array) -> Array:
    """The tags [N] of each sentence's best path. A tie goes to the lower tag."""
    came_from = np.empty((longest_sentence(z, A, offsets), len(A)), np.int64)
    tags = np.empty(len(z), np.int64)
    _best_paths(tags, z, np.asarray(A, np.float64), offsets, np.empty((2, len(A))), came_from)
    return tags


@kernel
def _best_paths(
    tags: Array, z: Array, A: Array, offsets: Array, delta: Array, came_from: Array
) -> None:
    K = len(A)
    for s in range(len(offsets) - 1):
        start, T = offsets[s], offsets[s + 1] - offsets[s]
        prev, now = delta[0], delta[1]
        for j in range(K):
            now[j] = z[start, j]
        for t in range(1, T):
            prev, now = now, prev
            for j in range(K):
                best, source = prev[0] + A[0, j], 0
                for i in range(1, K):
                    score = prev[i] + A[i, j]
                    if score > best:
                        best, source = score, i
                now[j], came_from[t, j] = z[start + t, j] + best, source
        tag = 0
        for j in range(1, K):
            if now[j] > now[tag]:
                tag = j
        for t in range(T - 1, -1, -1):
            tags[start + t] = tag
            tag = came_from[t, tag]
