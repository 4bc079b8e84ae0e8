"""The bidirectional recurrent layer, around any cell, and backpropagation through time.

    xU = x U + b                       for all tokens and both directions, in one product
    hW = h_prev W                      at each step
    state, kept = cell.forward(xU, hW, prev)

    dh += dout                         at each step, in reverse: h went on in time, and upward
    dxU, dhW, dprev = cell.backward(dstate, prev, kept)
    dh_prev += dhW Wᵀ
    dW = h_prevᵀ dhW                   for all tokens, in one product; dU and dx likewise

A cell is a module with those two functions, which work unit by unit on tuples of vectors, and two
numbers: GATES, the length of xU and hW, and STATES, the length of a state, in which h comes first.

The output is h_left : h_right. The initial states are random, then learned. The sentences of a
batch take their steps together, so that one product with W serves them all: at step t, sentence s
reads token n = now[s]. Each kernel's first arguments are its results.
"""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

import numpy as np

from rnnner.nn.coercion import floats
from rnnner.nn.packing import time_major
from rnnner.nn.parameter import Backward, Outer, Parameter, uniform
from rnnner.nn.tuned.arrays import empty
from rnnner.nn.tuned.cells import CompiledCell, copy_into
from rnnner.nn.tuned.jit import kernel
from rnnner.nn.tuned.products import product, product_transposed, sum_rows
from rnnner.nn.tuned.steps import add_step_transposed, step_product

Array = np.ndarray
Pair = tuple[Array, Array]  # one for each side
Loop = Callable[..., None]
SIDES = ("left", "right")  # where a direction starts reading


class Recurrent:
    def __init__(
        self, cell: Any, D: int, H: int, rng: np.random.Generator, dtype: Any = np.float64
    ) -> None:
        if D < 1 or H < 1:
            raise ValueError(f"a layer needs inputs and units, not D = {D} and H = {H}")
        self.cell, self.outputs = CompiledCell(cell, backward_at_token), 2 * H
        self.U = Parameter(uniform(rng, D, H, 2 * cell.GATES), dtype)
        self.b = Parameter(np.zeros(2 * cell.GATES * H), dtype)
        self.W = [Parameter(uniform(rng, H, H, cell.GATES), dtype) for _ in SIDES]
        self.initial = [Parameter(uniform(rng, 1, H, cell.STATES), dtype) for _ in SIDES]
        self.parameters = {"U": self.U, "b": self.b}
        for side, W, initial in zip(SIDES, self.W, self.initial):
            self.parameters |= {f"W_{side}": W, f"initial_{side}": initial}

    def forward(self, x: Array, offsets: Array) -> tuple[Array, Backward]:
        cell, U, dtype = self.cell, self.U.value, self.U.value.dtype
        W = self.W[0].value, self.W[1].value
        initial = self.initial[0].value, self.initial[1].value
        x = floats("x", x, dtype, None, len(U)).copy()
        order, steps = time_major(offsets, len(x))
        N, S, (H, GH), state_size = len(x), steps.item(1), W[0].shape, initial[0].size
        forward_in_time, backward_in_time = _time_loops(cell.forward, cell.backward)

        out, prev = np.empty((N, 2, H), dtype), np.empty((N, 2, state_size), dtype)
        kept = cell.space_for_kept(N, H, dtype)
        state, hW = np.empty((S, state_size), dtype), empty(S, GH, dtype)
        xU = product(x, U, self.b.value).reshape(N, 2, GH)
        forward_in_time(out, prev, kept, state, hW, xU, W, initial, order, steps)

        def backward(dout: Array) -> Array:
            dout = floats("dout", dout, dtype, N, 2 * H).reshape(N, 2, H)
            dxU, dhW_now = xU, hW  # these have served, so their gradients take their memory
            dhW = dxU if cell.additive else np.empty_like(dxU)
            dstate = np.zeros((2, S, state_size), dtype)
            backward_in_time(dxU, dhW, dstate, dhW_now, dout, prev, kept, W, order, steps)
            dxU_both = dxU.reshape(N, 2 * GH)
            dx = product_transposed(dxU_both, U)
            self.U.grad = Outer(x, dxU_both)
            self.b.grad = sum_rows(dxU_both)
            for side in 0, 1:
                self.W[side].grad = Outer(prev[:, side, :H], dhW[:, side])
                self.initial[side].grad = dstate[side] if S == 1 else sum_rows(dstate[side])
            return dx

        return out.reshape(N, 2 * H), backward


def backward_at_token(cell: Any, dstate: Any, dout: Any, prev: Any, kept: Any) -> Any:
    """Compiled with a cell, this is the `cell_backward` of the loop below."""
    dh, *others = dstate
    dh += dout
    return cell.backward((dh, *others), prev, kept)  # dxU, dhW, dprev


@lru_cache(64)
def _time_loops(cell_forward: Loop, cell_backward: Loop) -> tuple[Loop, Loop]:
    """The two loops, compiled with a cell's equations inside them."""

    @kernel
    def forward_in_time(
        out: Array,  # [N, 2, H]  h at each token, for each side
        prev: Array,  # [N, 2, STATES H]  the state before each token
        kept: Array,  # [N, 2, ...]  what the cell kept, in the order of reading
        state: Array,  # [S, STATES H]  each sentence's state so far
        hW: Array,  # [S, G H]
        xU: Array,  # [N, 2, G H]
        W: Pair,  # [H, G H]
        initial: Pair,  # [1, STATES H]
        order: Array,  # with `steps`, which tokens each step reads: see `time_major`
        steps: Array,
    ) -> None:
        H = out.shape[2]
        for side in 0, 1:
            for s in range(len(state)):
                copy_into(state[s], initial[side][0])
            for t in range(len(steps) - 1):
                now = order[side, steps[t] : steps[t + 1]]
                step_product(hW[: len(now)], state[: len(now), :H], W[side], t)  # hW = h_prev W
                for s, n in enumerate(now):
                    copy_into(prev[n, side], state[s])
                    cell_forward(state[s], kept[steps[t] + s, side], xU[n, side], hW[s], state[s])
                    copy_into(out[n, side], state[s, :H])

    @kernel
    def backward_in_time(
        dxU: Array,  # [N, 2, G H]
        dhW: Array,  # [N, 2, G H]
        dstates: Array,  # [2, S, STATES H]  starts as zero, ends as the initial states' gradient
        dhW_now: Array,  # [S, G H]  this step's rows of dhW
        dout: Array,  # [N, 2, H]
        prev: Array,
        kept: Array,
        W: Pair,
        order: Array,
        steps: Array,
    ) -> None:
        H = dout.shape[2]
        for side in 1, 0:
            for t in range(len(steps) - 2, -1, -1):
                now = order[side, steps[t] : steps[t + 1]]
                dstate = dstates[side][: len(now)]
                for s, n in enumerate(now):
                    at, own = (n, side), kept[steps[t] + s, side]
                    cell_backward(dxU[at], dhW_now[s], dstate[s], dout[at], prev[at], own)
                    copy_into(dhW[at], dhW_now[s])
                dh_prev = dstate[:, :H]  # the cell has put dprev in place of dstate
                add_step_transposed(dh_prev, dhW_now[: len(now)], W[side], t)  # += dhW Wᵀ

    return forward_in_time, backward_in_time
