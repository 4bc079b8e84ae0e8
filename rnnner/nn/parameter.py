"""A weight matrix and its gradient.

A gradient is an array, or one of two forms that an optimiser applies faster than it could write
them out: `Outer(x, dy)` for xᵀ dy, and `Rows` for a look-up table.
"""

from collections.abc import Callable
from operator import attrgetter
from typing import Any, NamedTuple

import numpy as np

from rnnner.nn.coercion import floats
from rnnner.nn.tuned.arrays import copy_of, zeros_like
from rnnner.nn.tuned.jit import kernel
from rnnner.nn.tuned.products import Outer

Backward = Callable[[np.ndarray], Any]


class Rows(NamedTuple):
    """The gradient of a look-up table: the rows in bag ids[n] share dy[n] equally; -1 is no row."""

    ids: np.ndarray
    dy: np.ndarray


class Parameter:
    """A matrix to learn. A bias is a matrix of one row."""

    __slots__ = ("_value", "grad")

    def __init__(self, value: np.ndarray, dtype: Any = np.float64) -> None:
        value, dtype = np.atleast_2d(value), np.dtype(dtype)
        if dtype not in (np.float32, np.float64):
            raise TypeError(f"a parameter is float32 or float64, not {dtype}")
        self._value = copy_of(floats("a parameter", value, dtype, None, value.shape[-1]), dtype)
        self.grad: np.ndarray | Outer | Rows | None = None  # set by the last backward pass

    def _assign(self, value: np.ndarray) -> None:
        value = floats("a new value", value, self._value.dtype, *self._value.shape)
        self._value = np.require(value, requirements="W")

    # The weights. Whatever is assigned to them takes their type, and must have their shape.
    value: Any = property(attrgetter("_value"), _assign)

    def dense_grad(self) -> np.ndarray:
        """The gradient written out, in the shape of `value`."""
        grad, value = self.grad, self._value
        if type(grad) is Outer:
            return grad.written_out()
        if grad is None or type(grad) is Rows:
            dense = zeros_like(value)
            if grad is not None:
                add_rows(dense, *grad, 1.0)
            return dense
        return floats("the gradient", grad, value.dtype, len(value), value.shape[1])


def uniform(rng: np.random.Generator, rows: int, columns: int, blocks: int = 1) -> np.ndarray:
    """`blocks` matrices side by side, each uniform in ±√(6 / (rows + columns))."""
    limit = np.sqrt(6 / (rows + columns))
    return rng.uniform(-limit, limit, (rows, blocks * columns))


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
    for n in range(len(ids)):
        size = 0
        for row in ids[n]:
            size += row >= 0
        for row in ids[n]:
            if row >= 0:
                share = table.dtype.type(scale / size)
                for d in range(table.shape[1]):
                    table[row, d] += share * dy[n, d]
