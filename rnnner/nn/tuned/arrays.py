"""Matrices for kernels to work in. Each starts on a cache line, so no load straddles two."""

from collections.abc import Callable

import numpy as np

from rnnner.nn.tuned.jit import kernel

CACHE_LINE = 64

# glibc gives freed memory back to the system once it exceeds twice the largest block yet freed, and
# each batch would then fault its arrays in anew. This block is never touched, so it costs nothing.
np.empty(31 << 20, np.uint8)


def _to_next_line(block: np.ndarray) -> np.int64:
    return -np.int64(block.ctypes.data) % CACHE_LINE


_compiled = kernel(_to_next_line)  # between other kernels, this is the quickest way to an address


def empty(
    rows: int, columns: int, dtype: np.dtype, to_next_line: Callable[..., np.int64] = _compiled
) -> np.ndarray:
    if columns * dtype.itemsize % 16:  # its rows would straddle wherever it started
        return np.empty((rows, columns), dtype)
    block = np.empty(rows * columns + CACHE_LINE, dtype)
    return np.ndarray((rows, columns), dtype, block, to_next_line(block))


def copy_of(values: np.ndarray, dtype: np.dtype) -> np.ndarray:
    """This compiles nothing, so that loading a model does not."""
    copy = empty(values.shape[0], values.shape[1], dtype, _to_next_line)
    copy[:] = values
    return copy


def zeros_like(matrix: np.ndarray) -> np.ndarray:
    zeros = empty(matrix.shape[0], matrix.shape[1], matrix.dtype)
    zeros.fill(0)
    return zeros
