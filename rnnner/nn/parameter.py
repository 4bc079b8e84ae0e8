"""A weight matrix and its gradient.

Two kinds of gradient are kept in factors, since an optimiser can apply them faster than it could
write them out.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from rnnner.nn.tuned.arrays import aligned, aligned_copy
from rnnner.nn.tuned.jit import kernel
from rnnner.nn.tuned.lanes import load, store, width
from rnnner.nn.tuned.products import multiply

Backward = Callable[[np.ndarray], Any]


class Outer(NamedTuple):
    """xᵀ dy: the gradient of W in y = x W."""

    x: np.ndarray
    dy: np.ndarray


class Rows(NamedTuple):
    """The gradient of a look-up table: the rows in bag ids[n] share dy[n] equally; -1 is no row."""

    ids: np.ndarray
    dy: np.ndarray


class Parameter:
    """A matrix to learn. A bias is a matrix of one row."""

    __slots__ = ("value", "grad")

    def __init__(self, value: np.ndarray, dtype: Any = np.float64) -> None:
        self.value = aligned_copy(np.atleast_2d(value), np.dtype(dtype))
        self.grad: np.ndarray | Outer | Rows | None = None  # set by the last backward pass

    def dense_grad(self) -> np.ndarray:
        """The gradient written out, in the shape of `value`."""
        if isinstance(self.grad, np.ndarray):
            return self.grad
        dense = aligned(self.value.shape[0], self.value.shape[1], self.value.dtype)
        if isinstance(self.grad, Outer):
            _write_outer(dense, *self.grad)
        else:
            dense.fill(0)
            if self.grad is not None:
                add_rows(dense, *self.grad, 1.0)
        return dense


def named(**layers: Any) -> dict[str, Parameter]:
    """The parameters of several layers, as `layer.name`. A layer that is None has none."""
    return {
        f"{prefix}.{name}": parameter
        for prefix, layer in layers.items()
        if layer is not None
        for name, parameter in layer.parameters.items()
    }


@kernel
def add_rows(table: np.ndarray, ids: np.ndarray, dy: np.ndarray, scale: float) -> None:
    """table += scale × Rows(ids, dy)."""
    D = table.shape[1]
    for n in range(len(ids)):
        size = 0
        for row in ids[n]:
            size += row >= 0
        for row in ids[n]:
            if row >= 0:
                for j in range(0, D, width(table)):
                    (old,), (change,) = load(table, row, j, D, 1), load(dy, n, j, D, 1)
                    store(table, row, j, D, (old + (scale / size) * change,))


_TOKENS_IN_CACHE = 96


def _write_outer(dense: np.ndarray, x: np.ndarray, dy: np.ndarray) -> None:
    for start in range(0, len(x), _TOKENS_IN_CACHE):
        part = slice(start, start + _TOKENS_IN_CACHE)
        multiply(dense, x[part].T, dy[part], dense if start else None)
