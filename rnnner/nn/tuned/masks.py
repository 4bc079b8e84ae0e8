"""A random mask that is a hash of a seed and the position, so it is never stored."""

import numpy as np

from rnnner.nn.tuned.jit import kernel


def masked(x: np.ndarray, seed: int, rate: float, scale: float) -> np.ndarray:
    """x × scale, but 0 at a share `rate` of the positions, which the seed picks."""
    out = np.empty(x.shape, x.dtype)
    with np.errstate(over="ignore"):  # the hash wraps round, which uncompiled would warn
        _mask(out.ravel(), x.ravel(), np.uint32(seed), np.uint32(rate * 2**32), x.dtype.type(scale))
    return out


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
