"""What a layer does with an array at its door. Kernels take shapes, types and layouts on trust."""

from typing import Any

import numpy as np

INT32, INT64 = np.dtype(np.int32), np.dtype(np.int64)


def floats(name: str, values: Any, dtype: np.dtype, rows: int | None, columns: int) -> np.ndarray:
    """`values` as a contiguous matrix of this type, copied only if it is not one yet."""
    if type(values) is np.ndarray and values.dtype is dtype and values.ndim == 2:
        height, length = values.shape
        if length == columns and (rows is None or rows == height) and values.flags.c_contiguous:
            return values
    array = np.asarray(values)
    if array.dtype.kind not in "fiub":
        raise TypeError(f"{name} must hold real numbers, not {array.dtype}")
    if rows == 1 and array.ndim < 2:  # a bias
        array = array.reshape(1, -1)
    if array.shape[1:] != (columns,) or rows not in (None, len(array)):
        shape = f"({'N' if rows is None else rows}, {columns})"
        raise ValueError(f"{name} must have shape {shape}, not {array.shape}")
    return np.ascontiguousarray(array, dtype)


def integers(name: str, values: Any, dimensions: int, dtype: np.dtype = INT64) -> np.ndarray:
    """The same for indices. Their range is for the layer to check."""
    array = np.asarray(values)
    if array.dtype is dtype and array.ndim == dimensions and array.flags.c_contiguous:
        return array
    if array.ndim != dimensions:
        raise ValueError(f"{name} must be {dimensions}-dimensional, not of shape {array.shape}")
    if array.size:
        if array.dtype.kind not in "iu":
            raise TypeError(f"{name} must hold whole numbers, not {array.dtype}")
        if not np.array_equal(array, array.astype(dtype)):
            raise IndexError(f"{name} holds a number that is out of range")
    return np.ascontiguousarray(array, dtype)
