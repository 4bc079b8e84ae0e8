"""The most probable tag sequences, in order: Viterbi's, and then the runners-up.

Walking back from the end, Viterbi takes the tag i with the most delta[t-1, i] + A[i, j]. To take
another loses the difference between the two. So each path is the best way back from some detour,
and the next best path is that of the cheapest detour yet seen.
"""

import heapq
import math
from collections.abc import Iterator

import numpy as np

from rnnner.nn.layers.crf import CRF
from rnnner.nn.tuned.jit import kernel
from rnnner.nn.tuned.lattice import FastLattice, fill_best_path
from rnnner.nn.tuned.transitions import Workspace, unpacked

Array = np.ndarray


def best_paths(
    crf: CRF, z: Array, offsets: Array, count: int
) -> Iterator[tuple[tuple[int, ...], float]]:
    """Up to `count` paths through all the sentences together, each with its probability."""
    z, offsets = crf.checked(z, offsets)
    assert isinstance(crf.lattice, FastLattice)
    space = crf.lattice.workspace(crf.A.value, offsets)
    delta, best = np.empty(z.shape), np.empty(len(z), np.int64)
    _fill_deltas(delta, best, z, offsets, space)
    log_best = -crf.forward(z, offsets, best)[0]
    A, ends = crf.A.value + crf.rules.next, set(offsets[1:] - 1)

    detours: list[tuple[float, tuple[int, ...]]] = [(0.0, ())]  # the score lost; the last tags
    for _ in range(count):
        if not detours:
            return
        lost, path = heapq.heappop(detours)
        for t in reversed(range(len(z) - len(path))):
            scores = delta[t] + (crf.rules.last if t in ends else A[:, path[0]])
            first, *others = np.argsort(-scores, kind="stable")[:count].tolist()
            for i in others:
                if scores[i] > -math.inf:
                    heapq.heappush(detours, (lost + scores[first] - scores[i], (i, *path)))
            path = first, *path
        yield path, min(1.0, math.exp(log_best - lost))


@kernel
def _fill_deltas(delta: Array, best: Array, z: Array, offsets: Array, space: Workspace) -> None:
    A, _, _ = unpacked(space)
    for s in range(len(offsets) - 1):
        start, end = offsets[s], offsets[s + 1]
        fill_best_path(best[start:end], delta[start:end], z[start:end], A)
