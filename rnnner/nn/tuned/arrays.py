"""Matrices for kernels to work in. Each starts on a cache line, so no load straddles two."""

from ctypes import addressof, c_char

import numpy as np

_CACHE_LINE = 64

# glibc gives freed memory back to the system once it exceeds twice the largest block yet freed, and
# each batch would then fault its arrays in anew. This block is never touched, so it costs nothing.
np.empty(31 << 20, np.uint8)


def empty(rows: int, columns: int, dtype: np.dtype) -> np.ndarray:
    row_bytes = columns * dtype.itemsize
    if row_bytes % 16:  # its rows would straddle wherever it started
        return np.empty((rows, columns), dtype)
    block = np.empty(rows * row_bytes + _CACHE_LINE, np.uint8)
    skip = -addressof(c_char.from_buffer(block)) % _CACHE_LINE  # type: ignore[arg-type]
    return np.ndarray((rows, columns), dtype, block, skip)


def copy_of(values: np.ndarray, dtype: np.dtype) -> np.ndarray:
    copy = empty(values.shape[0], values.shape[1], dtype)
    copy[:] = values
    return copy


def zeros_like(matrix: np.ndarray) -> np.ndarray:
    zeros = empty(matrix.shape[0], matrix.shape[1], matrix.dtype)
    zeros.fill(0)
    return zeros
