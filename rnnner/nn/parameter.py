"""A weight matrix and its gradient.

A layer may set the gradient in a form that an optimiser applies faster than it could be written
out: `Outer(x, dy)` for xᵀ dy, or `Rows` for a look-up table. Reading `grad` writes it out.
"""

from collections.abc import Callable, Iterable, Mapping
from operator import attrgetter
from typing import Any, NamedTuple

import numpy as np

from rnnner.nn.coercion import float_type, floats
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

    __slots__ = ("_grad", "_value")

    def __init__(self, value: np.ndarray, dtype: Any = np.float64) -> None:
        value, dtype = np.atleast_2d(value), float_type(dtype)
        self._value = copy_of(floats("a parameter", value, dtype, None, value.shape[-1]), dtype)
        self._grad: np.ndarray | Outer | Rows | None = None

    def _assign(self, value: np.ndarray) -> None:
        value = floats("a new value", value, self._value.dtype, *self._value.shape)
        self._value = np.require(value, requirements="W")

    # The weights. Whatever is assigned to them takes their type, and must have their shape.
    value: Any = property(attrgetter("_value"), _assign)

    def dense_grad(self) -> np.ndarray:
        """The gradient from the last backward pass, or zeros. Changing it changes the next step."""
        grad = self._grad
        if isinstance(grad, np.ndarray):
            return grad
        dense = grad.written_out() if isinstance(grad, Outer) else zeros_like(self._value)
        if isinstance(grad, Rows):
            add_rows(dense, *grad, 1.0)
        self._grad = dense
        return dense

    def _keep(self, grad: Any) -> None:
        value, kind = self._value, type(grad)
        if kind is Outer or kind is Rows or grad is None or grad is self._grad:
            self._grad = grad
        elif kind is np.ndarray and grad.dtype is value.dtype and grad.shape == value.shape:
            self._grad = grad.copy()
        else:
            self._grad = floats("the gradient", grad, value.dtype, *value.shape).copy()

    # An array that the parameter owns: one that is assigned is copied. Assigning None clears it.
    grad: Any = property(dense_grad, _keep)
    # For optimisers: the gradient in whatever form it has.
    deferred_grad: Any = property(attrgetter("_grad"))

    def __repr__(self) -> str:
        return f"<Parameter {self._value.shape} {self._value.dtype}>"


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


def distinct(parameters: Iterable[Parameter] | Mapping[str, Parameter]) -> list[Parameter]:
    """What an optimiser is given, with a parameter that two layers share listed once."""
    listed = list(parameters.values() if isinstance(parameters, Mapping) else parameters)
    for each in listed:
        if not isinstance(each, Parameter):
            raise TypeError(f"an optimiser takes a list of Parameter, not of {type(each).__name__}")
    return list(dict.fromkeys(listed))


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
