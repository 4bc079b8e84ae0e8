"""Sentence offsets: sentence s is tokens offsets[s] to offsets[s + 1], and none is empty."""

import numpy as np

from rnnner.nn.tuned.jit import kernel


@kernel
def longest(offsets: np.ndarray, N: int) -> int:
    """The most tokens in a sentence. Kernels take offsets on trust, so this checks them."""
    if len(offsets) == 0 or offsets[0] != 0 or offsets[-1] != N:
        raise ValueError("offsets must run from 0 to the number of tokens")
    most = 0
    for s in range(len(offsets) - 1):
        if offsets[s + 1] <= offsets[s]:
            raise ValueError("offsets must rise")
        most = max(most, offsets[s + 1] - offsets[s])
    return most


def longest_first(offsets: np.ndarray, N: int) -> np.ndarray:
    """Each sentence's first token and end, [S, 2], in order of falling length."""
    if not longest(offsets, N):
        raise ValueError("a batch needs a sentence")
    if len(offsets) == 2:
        return offsets.reshape(1, 2)
    order = np.argsort(offsets[:-1] - offsets[1:], kind="stable")
    spans = np.empty((len(order), 2), np.int64)
    spans[:, 0], spans[:, 1] = offsets[order], offsets[order + 1]
    return spans
