"""Equations on whole matrices, compiled into one pass over them."""

from collections.abc import Callable
from functools import lru_cache
from threading import get_ident
from typing import Any

import numpy as np

from rnnner.nn.tuned.arrays import empty
from rnnner.nn.tuned.formulas import trace
from rnnner.nn.tuned.jit import kernel
from rnnner.nn.tuned.products import Outer, multiply
from rnnner.nn.tuned.registers import TALL
from rnnner.nn.tuned.sweeps import sweep_of

Array = np.ndarray
_FUSED_TOKENS = 128  # beyond this, dy no longer stays in cache from strip to strip
_STRIP_COLUMNS = 400  # a narrower matrix gets a taller strip, of as many numbers


def elementwise(function: Callable[..., tuple[Any, ...]]) -> Callable[..., None]:
    """Compile a function of numbers to run over arrays. Its results overwrite its first arguments.

    Each argument is a number, or a contiguous array of the first one's size and type.
    """

    def on_tuples(*arguments: tuple[Any]) -> list[tuple[Any]]:
        return [(result,) for result in function(*(x for (x,) in arguments))]

    formula = trace(on_tuples, *[1] * function.__code__.co_argcount)
    sweep, results = sweep_of(on_tuples, formula), len(formula.outputs)

    @kernel
    def in_place(*arguments: Any) -> None:
        sweep(arguments[:results], arguments, arguments[0].size, None)

    return in_place


def takes_outer(update: Callable[..., None]) -> Callable[..., None]:
    """Let an elementwise `update(w, state, g, rate)` take g as an `Outer`.

    The gradient is then made a few rows at a time, and used while they are in cache.
    """

    @kernel
    def at_once(w: Array, state: Array, g: Array, rate: float) -> None:
        update(w, state, g, rate)  # Numba is quicker to call with named arguments than with a tuple

    @kernel
    def by_strips(w: Array, state: Array, x: Array, dy: Array, rate: float, strip: Array) -> None:
        if len(x) != len(dy) or w.shape != (x.shape[1], dy.shape[1]):
            raise ValueError("the gradient does not fit the weights")
        for top in range(0, len(w), len(strip)):
            end = min(top + len(strip), len(w))
            g = strip[: end - top]
            multiply(g, x[:, top:end].T, dy, None)
            update(w[top:end], state[top:end], g, rate)

    def update_by(w: Array, state: Array, g: Array | Outer, rate: float) -> None:
        if not isinstance(g, Outer):
            at_once(w, state, g, rate)
        elif len(g.x) > _FUSED_TOKENS:
            at_once(w, state, g.written_out(), rate)
        else:
            by_strips(w, state, g.x, g.dy, rate, _strip(get_ident(), w.shape[1], w.dtype))

    return update_by


@lru_cache(64)
def _strip(thread: int, columns: int, dtype: np.dtype) -> Array:
    return empty(TALL * max(1, _STRIP_COLUMNS // columns), columns, dtype)
