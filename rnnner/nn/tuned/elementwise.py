"""Equations on whole matrices, compiled into one pass over them."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from rnnner.nn.tuned.formulas import Formula, trace
from rnnner.nn.tuned.jit import COMPILED, kernel
from rnnner.nn.tuned.lanes import width
from rnnner.nn.tuned.products import Outer
from rnnner.nn.tuned.registers import TALL, WIDE
from rnnner.nn.tuned.sweeps import compiled_sweep
from rnnner.nn.tuned.tiles import updating_tile

Array = np.ndarray
Equations = Callable[..., tuple[Any, ...]]
Slot = tuple[Any, Array]  # a parameter, and what an optimiser keeps for it
_FUSED_TOKENS = 128  # beyond this, dy no longer stays in cache from one row of tiles to the next


def elementwise(function: Equations) -> Callable[..., None]:
    """Compile a function of numbers to run over arrays. Its results overwrite its first arguments.

    Each argument is a number, or a contiguous array of the first one's size and type.
    """

    def plain(*arguments: Any) -> None:
        for array, result in zip(arguments, function(*arguments)):
            array[...] = result

    if not COMPILED:
        return plain
    formula = _formula(function)
    sweep, results = compiled_sweep(formula), len(formula.outputs)

    @kernel
    def in_place(*arguments: Any) -> None:
        sweep(arguments[:results], arguments, arguments[0].size, None)

    return in_place


def elementwise_update(function: Equations) -> Callable[[Sequence[Slot], float], None]:
    """Compile a `function(w, state, g, rate)` to run over parameters, each with its state.

    A gradient that is an `Outer` is never written out: each tile is used while it is in registers.
    """
    update = elementwise(function)

    def plain(slots: Sequence[Slot], rate: float) -> None:
        for parameter, state in slots:
            update(parameter.value, state, parameter.grad, rate)

    if not COMPILED:
        return plain
    tile = updating_tile(_formula(function))

    @kernel
    def at_once(w: Array, state: Array, g: Array, rate: float) -> None:
        update(w, state, g, rate)  # Numba is quicker to call with named arguments than with a tuple

    @kernel
    def by_tiles(w: Array, state: Array, x: Array, dy: Array, rate: float) -> None:
        (M, N), lanes = w.shape, width(w)
        if len(x) != len(dy) or (x.shape[1], dy.shape[1]) != (M, N):
            raise ValueError("the gradient does not fit the weights")
        xT, edge, bottom = x.T, N - N % (WIDE * lanes), M - M % TALL
        for i in range(0, bottom, TALL):
            for j in range(0, edge, WIDE * lanes):
                tile(w, xT, dy, state, i, j, TALL, WIDE, False, rate)
            j = edge
            while N - j >= 2 * lanes:
                tile(w, xT, dy, state, i, j, TALL, 2, False, rate)
                j += 2 * lanes
            while j < N:
                tile(w, xT, dy, state, i, j, TALL, 1, True, rate)
                j += lanes
        for i in range(bottom, M):  # a tile that overhung would update its last row twice
            for j in range(0, edge, WIDE * lanes):
                tile(w, xT, dy, state, i, j, 1, WIDE, False, rate)
            for j in range(edge, N, lanes):
                tile(w, xT, dy, state, i, j, 1, 1, True, rate)

    def update_all(slots: Sequence[Slot], rate: float) -> None:
        for parameter, state in slots:
            g = parameter.deferred_grad
            if type(g) is np.ndarray:
                at_once(parameter.value, state, g, rate)
            elif type(g) is Outer and len(g.x) <= _FUSED_TOKENS:
                by_tiles(parameter.value, state, *g, rate)
            else:
                at_once(parameter.value, state, parameter.grad, rate)

    return update_all


def _formula(function: Equations) -> Formula:
    def on_tuples(*arguments: tuple[Any]) -> list[tuple[Any]]:
        return [(result,) for result in function(*(x for (x,) in arguments))]

    return trace(on_tuples, *[1] * function.__code__.co_argcount)
