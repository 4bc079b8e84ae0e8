"""Checking a backward pass against central differences.

    slope = (loss(w + step) - loss(w - step)) / (2 step)            for every number w
    error = |slope - grad| / max(|slope|, |grad|, floor)

In float64 the slope is good to about 1e-10 of the gradients' size, so one that is nearly zero has
no accurate digits. The floor, a thousandth of the largest gradient checked, allows for that.
"""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

import numpy as np

__all__ = ["STEP", "TOLERANCE", "check_function", "check_layer", "randomise", "worst_entries"]

STEP = 1e-5
TOLERANCE = 1e-6


class Entry(NamedTuple):
    """One number of an array, with its gradient found both ways."""

    at: tuple[int, ...]
    grad: float  # from the backward pass
    slope: float  # from central differences
    error: float


def check_function(
    loss: Callable[[], float],
    arrays: Mapping[str, np.ndarray],
    grads: Mapping[str, np.ndarray],
    step: float = STEP,
) -> dict[str, float]:
    """Each array's worst relative error. `loss` must read the arrays, which are nudged in place.

    An error of inf means that a gradient is not finite, or that all are zero: no evidence.
    """
    return {name: entry.error for name, entry in _compare(loss, arrays, grads, step).items()}


def check_layer(layer: Any, *inputs: Any, seed: int = 0, step: float = STEP) -> dict[str, float]:
    """The worst relative error of each of a layer's parameters, and of its "input".

    The layer has `parameters`, a dict of `Parameter`, and `forward(*inputs)`, which returns the
    output and a `backward` function. The first input is checked unless it is ids: whole numbers,
    for which `backward` returns None. The loss is a random mixture of the outputs, so that no two
    errors can cancel.
    """
    entries = worst_entries(layer, *inputs, seed=seed, step=step)
    return {name: entry.error for name, entry in entries.items()}


def worst_entries(layer: Any, *inputs: Any, seed: int = 0, step: float = STEP) -> dict[str, Entry]:
    """`check_layer`, with the place and the two values behind each error."""
    first, *others = inputs
    if type(first) in (list, tuple, int, float) or isinstance(first, np.ndarray):
        first = np.array(first)
    kind = first.dtype.kind if isinstance(first, np.ndarray) else None

    def forward() -> Any:  # on a copy, which the layer may change
        return layer.forward(first.copy() if kind else first, *others)

    for parameter in layer.parameters.values():
        parameter.grad = None
    y, backward = forward()
    mixture = np.random.default_rng(seed).normal(size=np.shape(y))
    dx = backward(mixture.copy() if mixture.ndim else float(mixture))
    if dx is not None and kind in ("i", "u", "b"):
        return worst_entries(layer, first.astype(np.float64), *others, seed=seed, step=step)
    arrays = {name: parameter.value for name, parameter in layer.parameters.items()}
    grads = {name: parameter.grad.copy() for name, parameter in layer.parameters.items()}
    if kind == "f":
        if dx is None:
            raise ValueError("backward must return the gradient by the input, not None")
        arrays["input"], grads["input"] = first, np.array(dx)
    return _compare(lambda: float(np.sum(forward()[0] * mixture)), arrays, grads, step)


def randomise(layer: Any, seed: int = 0) -> Any:
    """Give the layer random weights, and return it. A zero matrix hides every gradient below it."""
    rng = np.random.default_rng(seed)
    for parameter in layer.parameters.values():
        parameter.value[:] = rng.normal(scale=0.5, size=parameter.value.shape)
    return layer


def _compare(
    loss: Callable[[], float],
    arrays: Mapping[str, np.ndarray],
    grads: Mapping[str, np.ndarray],
    step: float,
) -> dict[str, Entry]:
    slopes = {name: _slopes(loss, name, array, step) for name, array in arrays.items()}
    floor = 1e-3 * max(np.abs(slope).max() for slope in slopes.values())
    worst = {}
    for name, slope in slopes.items():
        grad = np.asarray(grads[name])
        if grad.shape != slope.shape:
            raise ValueError(f"{name} has shape {slope.shape}, but its gradient {grad.shape}")
        with np.errstate(invalid="ignore"):
            error = np.abs(slope - grad) / np.maximum(np.maximum(abs(slope), abs(grad)), floor)
        error = np.nan_to_num(error, nan=np.inf, posinf=np.inf)
        at = tuple(map(int, np.unravel_index(error.argmax(), error.shape)))
        worst[name] = Entry(at, float(grad[at]), float(slope[at]), float(error[at]))
    return worst


def _slopes(loss: Callable[[], float], name: str, array: np.ndarray, step: float) -> np.ndarray:
    if array.dtype != np.float64:
        raise ValueError(f"{name} is {array.dtype}: a gradient check needs float64")
    slopes = np.empty(array.shape)
    for index in np.ndindex(array.shape):
        value = array[index]
        try:
            array[index] = value + step
            above = loss()
            array[index] = value - step
            below = loss()
        finally:
            array[index] = value
        slopes[index] = (above - below) / (2 * step)
    return slopes
