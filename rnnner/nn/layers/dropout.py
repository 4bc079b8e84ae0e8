"""Dropout: in training, each number is zeroed with probability `rate`, and the rest scaled up.

    y = x * mask        dx = dy * mask        mask is 0 or 1 / (1 - rate)

The mask is a hash of a seed and the position, so the backward pass makes it again for nothing.
"""

import numpy as np

from rnnner.nn.parameter import Backward
from rnnner.nn.tuned.jit import kernel


def dropout(
    x: np.ndarray, rate: float, rng: np.random.Generator | None
) -> tuple[np.ndarray, Backward]:
    """With no `rng`, as when tagging, nothing is dropped."""
    if rng is None or not rate:
        return x, _unchanged
    seed = np.uint32(rng.integers(2**32))

    def masked(values: np.ndarray) -> np.ndarray:
        out = np.empty(values.shape, values.dtype)
        scale = values.dtype.type(1 / (1 - rate))
        with np.errstate(over="ignore"):  # the hash wraps round, which uncompiled would warn
            _mask(out.ravel(), values.ravel(), seed, np.uint32(rate * 2**32), scale)
        return out

    return masked(x), masked


def _unchanged(dy: np.ndarray) -> np.ndarray:
    return dy


@kernel
def _mask(
    out: np.ndarray, x: np.ndarray, seed: np.uint32, threshold: np.uint32, scale: float
) -> None:
    u32 = np.uint32  # Numba widens every result to 64 bits; narrowing it doubles the lanes
    for n in range(len(x)):
        bits = u32(u32(n) * u32(0x9E3779B1) + seed)
        bits = u32(u32(bits ^ (bits >> u32(16))) * u32(0x85EBCA6B))  # MurmurHash3's finaliser
        bits = u32(u32(bits ^ (bits >> u32(13))) * u32(0xC2B2AE35))
        out[n] = x[n] * (scale if bits >= threshold else scale - scale)
