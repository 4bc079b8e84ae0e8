"""Making the arrays that kernels work in."""

from ctypes import addressof, c_char

import numpy as np

_CACHE_LINE = 64


def aligned(rows: int, columns: int, dtype: np.dtype) -> np.ndarray:
    """An empty matrix that starts on a cache line, so that no vector load straddles two."""
    row_bytes = columns * dtype.itemsize
    if row_bytes % 16:  # its rows would straddle wherever it started
        return np.empty((rows, columns), dtype)
    block = np.empty(rows * row_bytes + _CACHE_LINE, np.uint8)
    skip = -addressof(c_char.from_buffer(block)) % _CACHE_LINE  # type: ignore[arg-type]
    return np.ndarray((rows, columns), dtype, block, skip)


def aligned_copy(values: np.ndarray, dtype: np.dtype) -> np.ndarray:
    copy = aligned(values.shape[0], values.shape[1], dtype)
    copy[:] = values
    return copy


def aligned_zeros(like: np.ndarray) -> np.ndarray:
    zeros = aligned(like.shape[0], like.shape[1], like.dtype)
    zeros.fill(0)
    return zeros


def uniform(rng: np.random.Generator, rows: int, columns: int, blocks: int = 1) -> np.ndarray:
    """`blocks` matrices side by side, each uniform in ±√(6 / (rows + columns))."""
    limit = np.sqrt(6 / (rows + columns))
    return rng.uniform(-limit, limit, (rows, blocks * columns))
