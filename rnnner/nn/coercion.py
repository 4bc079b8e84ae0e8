"""What a layer does with an array at its door. Kernels take shapes, types and layouts on trust."""

from typing import Any

import numpy as np

from rnnner.nn.tuned.jit import kernel

INT32, INT64, FLOAT32, FLOAT64 = map(np.dtype, ("int32", "int64", "float32", "float64"))


def float_type(dtype: Any) -> np.dtype:
    for known in FLOAT32, FLOAT64:
        if not isinstance(dtype, int | tuple) and np.dtype(dtype) == known:
            return known
    raise TypeError(f"dtype must be float32 or float64, not {dtype}")


def weights(layer: str, values: Any) -> Any:
    """Other libraries take sizes here. A number would pass for a matrix of one weight."""
    if np.ndim(values) != 2:
        given = values if np.ndim(values) == 0 else f"an array of shape {np.shape(values)}"
        raise TypeError(
            f"{layer} takes its starting weights as a matrix, such as "
            f"rng.normal(size=(rows, columns)), not {given}"
        )
    return values


def floats(
    name: str, values: Any, dtype: np.dtype, rows: int | None, columns: int | None
) -> np.ndarray:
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
    if array.ndim != 2 or columns not in (None, array.shape[1]) or rows not in (None, len(array)):
        shape = f"({'N' if rows is None else rows}, {'D' if columns is None else columns})"
        raise ValueError(f"{name} must have shape {shape}, not {array.shape}")
    return np.ascontiguousarray(array, dtype)


def integers(name: str, values: Any, dimensions: int, dtype: np.dtype = INT64) -> np.ndarray:
    """The same for indices. Their range is for the layer to check."""
    array = np.asarray(values, order="C")
    if array.dtype is dtype and array.ndim == dimensions:
        return array
    if array.ndim != dimensions:
        raise ValueError(f"{name} must be {dimensions}-dimensional, not of shape {array.shape}")
    if array.size:
        if array.dtype.kind not in "iu":
            raise TypeError(f"{name} must hold whole numbers, not {array.dtype}")
        if not np.array_equal(array, array.astype(dtype)):
            raise IndexError(f"{name} holds a number that is out of range")
    return np.ascontiguousarray(array, dtype)


def gold_tags(gold: Any, N: int, K: int) -> np.ndarray:
    """A copy of `gold`, which must give one of K tags for each of N tokens."""
    gold = integers("gold", gold, 1).copy()
    if len(gold) != N:
        raise ValueError(f"gold must have a tag for each of {N} tokens, not {len(gold)}")
    if not _all_below(gold, K):
        raise IndexError(f"gold holds a tag that is not from 0 to {K - 1}")
    return gold


@kernel
def _all_below(ids: np.ndarray, limit: int) -> bool:
    for n in range(len(ids)):  # noqa: SIM110 (a kernel has no generators)
        if not 0 <= ids[n] < limit:
            return False
    return True
