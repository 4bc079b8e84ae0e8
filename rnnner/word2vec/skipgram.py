"""Skip-gram with negative sampling (Mikolov et al., 2013).

At each position, the n words around it must tell the word there from k random words:

    X  [n, D]      input vectors of the words in the window
    Y  [1 + k, D]  output vectors of the centre word, then of the negative samples
    Z = X Yᵀ
    loss = -Σᵢ (log σ(Zᵢ₀) + Σⱼ₌₁..ₖ log σ(-Zᵢⱼ))

    G = label - σ(Z) = -∂loss/∂Z,   where label is 1 in column 0 and 0 elsewhere
    X += rate G Y,   Y += rate Gᵀ X

word2vec draws k negatives for each pair. Here a whole window shares them, which leaves the
expected gradient as it is and makes a position's work three small products.
Threads update the same two matrices without locks.
"""

from typing import Any, NamedTuple

import numpy as np

from rnnner.nn.tuned.jit import inline, kernel
from rnnner.nn.tuned.skipgram import COLUMNS, GROUP, scale_sigmoid, score_rows, update_rows

BREAK = -1  # among the words: no window reaches across it


class Windows(NamedTuple):
    """A stretch of N positions, with every random choice already made."""

    words: np.ndarray  # [N] rows of the matrices, or BREAK
    reach: np.ndarray  # [N] how far the window goes
    negatives: np.ndarray  # [N, k]
    rates: np.ndarray  # [N]
    sides: tuple[int, int] = (-1, 1)  # the first and last side to read: -1 is left, 1 right
    nearest: int = 1  # the distance at which the window starts


def train_windows(inputs: np.ndarray, outputs: np.ndarray, windows: Windows) -> None:
    """Take one gradient step at each position, in place, on two matrices [words, D]."""
    words, reach, negatives, rates, sides, nearest = windows
    N, k = negatives.shape
    if inputs.shape != outputs.shape or inputs.shape[1] % COLUMNS:
        raise ValueError(f"the matrices need one shape, with a multiple of {COLUMNS} columns")
    # The centre word is never its own negative, so copies of it can fill the last group.
    targets = np.empty((N, -(-(1 + k) // GROUP) * GROUP), np.int32)
    targets[:] = words[:, None]
    targets[:, 1 : 1 + k] = negatives
    n = 2 * int(reach.max(initial=0))
    G = np.zeros((1, n * GROUP + COLUMNS), inputs.dtype)
    context = np.empty(n, np.int32)
    _train(inputs, outputs, words, reach, (*sides, nearest), targets, rates, context, G)


@kernel
def _train(
    inputs: np.ndarray,
    outputs: np.ndarray,
    words: np.ndarray,
    reach: np.ndarray,
    shape: tuple[int, int, int],
    targets: np.ndarray,
    rates: np.ndarray,
    context: np.ndarray,
    G: np.ndarray,  # one group's columns of Z, then of rate × G, row after row
) -> None:
    for t in range(len(words)):
        n = _window(words, t, reach[t], shape, context)
        if n == 0:
            continue
        coming = targets[min(t + 1, len(words) - 1)]
        entering = words[min(t + len(context) // 2 + 1, len(words) - 1)]
        for first in range(0, targets.shape[1], GROUP):
            rows = targets[t, first : first + GROUP]
            score_rows(inputs, context[:n], outputs, rows, G)
            scale_sigmoid(G, n, -rates[t])
            for c in range(GROUP):
                if rows[c] == words[t]:
                    for i in range(c, n * GROUP, GROUP):
                        G[0, i] = G[0, i] + rates[t] if first + c == 0 else 0
            update_rows(inputs, context[:n], outputs, rows, G[0], coming[first:], entering)


@inline
def _window(words: np.ndarray, t: int, reach: int, shape: Any, context: np.ndarray) -> int:
    """Put the words around position t in `context`, and return their number."""
    n, (first_side, last_side, nearest) = 0, shape
    if words[t] != BREAK:
        for direction in range(first_side, last_side + 1, 2):
            for distance in range(1, reach + 1):
                u = t + direction * distance
                if u < 0 or u >= len(words) or words[u] == BREAK:
                    break
                context[n] = words[u]
                n += distance >= nearest
    return n
