"""The bidirectional recurrent layer, around any cell, and backpropagation through time.

    xU = x U + b                       for all tokens and both directions, in one product
    hW = h_prev W                      at each step
    state, kept = cell.forward(xU, hW, prev)

    dh += dout                         at each step, in reverse: h went on in time, and upward
    dxU, dhW, dprev = cell.backward(dstate, prev, kept)
    dh_prev += dhW Wᵀ
    dW = h_prevᵀ dhW                   for all tokens, in one product

A cell is a module with those two functions, which work unit by unit on tuples of vectors, and two
numbers: GATES, the length of xU and hW, and STATES, the length of a state, in which h comes first.
It may name the first of the vectors that it keeps in SHOWN, for `rnnner explain`.

The output is h_left : h_right. The initial states are random, then learned. The sentences of a
batch take their steps together, so that one product with W serves them all.
"""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

import numpy as np

from rnnner.nn.coercion import floats, integers
from rnnner.nn.layers.linear import Linear
from rnnner.nn.packing import time_major
from rnnner.nn.parameter import Backward, Outer, Parameter, uniform
from rnnner.nn.tuned.arrays import empty
from rnnner.nn.tuned.cells import CompiledCell, compile_cell
from rnnner.nn.tuned.jit import kernel
from rnnner.nn.tuned.narrow import Narrow, narrowed
from rnnner.nn.tuned.products import product, sum_rows
from rnnner.nn.tuned.steps import add_step_transposed, step_product

Array = np.ndarray
Pair = tuple[Array, Array]  # one for each side
SIDES = ("left", "right")  # where a direction starts reading


@lru_cache(64)
def _time_loops(cell: CompiledCell) -> tuple[Callable[..., None], Callable[..., None]]:
    """The loops, compiled with the cell's equations inside them."""
    cell_forward, cell_backward = cell.forward, cell.backward

    @kernel
    def forward_in_time(
        out: Array,  # [N, 2, H]  h at each token, for each side
        tape: Array | None,  # [N, 2, ...]  `prev` and `kept` at each token; None when tagging
        xU: Array,  # [V, 2, G H]  for each distinct word
        words: Array,  # [N]  which word each token is
        W: Pair,  # [H, G H]
        initial: Pair,  # [1, STATES H]
        state: Array,  # [S, STATES H]  each sentence's state so far
        hW: Array,  # [S, G H]
        order: Array,
        steps: Array,
    ) -> None:
        H = out.shape[2]
        for side in range(2):
            for t in range(len(steps) - 1):
                now = order[side, steps[t] : steps[t + 1]]  # this step's token in each sentence
                prev = state[: len(now)] if t else initial[side]  # one initial row serves all
                step_product(hW[: len(prev)], prev[:, :H], W[side], t)  # hW = h_prev W
                cell_forward(state, out, tape, xU, words, hW, prev, now, side)

    @kernel
    def backward_in_time(
        dxU: Array,  # [N, 2, G H]
        dhW: Array,  # [N, 2, G H]
        dout: Array,  # [N, 2, H]
        tape: Array,
        W: Pair,
        dstates: Array,  # [2, S, STATES H]  starts as zero, ends as the initial states' gradient
        dhW_now: Array,  # [S, G H]  this step's rows of dhW
        order: Array,
        steps: Array,
    ) -> None:
        H = dout.shape[2]
        for side in 1, 0:
            for t in range(len(steps) - 2, -1, -1):
                now = order[side, steps[t] : steps[t + 1]]
                dstate = dstates[side][: len(now)]
                cell_backward(dstate, dxU, dhW, dhW_now, dout, tape, now, side)  # leaves dprev
                add_step_transposed(dstate[:, :H], dhW_now[: len(now)], W[side], t)  # += dhW Wᵀ

    return forward_in_time, backward_in_time


class Recurrent:
    def __init__(
        self, cell: Any, D: int, H: int, rng: np.random.Generator, dtype: Any = np.float64
    ) -> None:
        if D < 1 or H < 1:
            raise ValueError(f"a layer needs inputs and units, not D = {D} and H = {H}")
        self.cell, self.outputs, self._compiled = cell, 2 * H, compile_cell(cell)
        self._forward_in_time, self._backward_in_time = _time_loops(self._compiled)
        self.inputs = Linear(uniform(rng, D, H, 2 * cell.GATES), dtype)
        self.W = [Parameter(uniform(rng, H, H, cell.GATES), dtype) for _ in SIDES]
        self.initial = [Parameter(uniform(rng, 1, H, cell.STATES), dtype) for _ in SIDES]
        self._narrow: list[Narrow | Array] | None = None
        self.parameters = {"U": self.inputs.W, "b": self.inputs.b}
        for side, W, initial in zip(SIDES, self.W, self.initial):
            self.parameters |= {f"W_{side}": W, f"initial_{side}": initial}

    def forward(self, x: Array, offsets: Array) -> tuple[Array, Backward]:
        xU, inputs_backward = self.inputs.forward(x)
        cell, N, H, dtype = self._compiled, len(xU), self.outputs // 2, xU.dtype
        order, steps = time_major(offsets, N)
        tape = np.empty((N, 2, (cell.states + cell.kept) * H), dtype)
        hW = empty(steps.item(1), cell.gates * H, dtype)
        W = self.W[0].value, self.W[1].value
        out = self._both_ways(xU, np.arange(N), W, hW, order, steps, tape)

        def backward(dout: Array) -> Array:
            dout = floats("dout", dout, dtype, N, 2 * H).reshape(N, 2, H)
            dxU = xU.reshape(N, 2, -1)  # xU and hW have served: their gradients take their memory
            dhW = dxU if cell.additive else empty(N, xU.shape[1], dtype).reshape(N, 2, -1)
            S = len(hW)
            dstates = np.zeros((2, S, cell.states * H), dtype)
            self._backward_in_time(dxU, dhW, dout, tape, W, dstates, hW, order, steps)
            for side in 0, 1:
                h_prev, dstate = tape[:, side, :H], dstates[side]
                self.W[side].grad = Outer(h_prev, dhW[:, side])
                self.initial[side].grad = dstate if S == 1 else sum_rows(dstate)
            return inputs_backward(dxU.reshape(N, -1))

        return out, backward

    def project(self, x: Array) -> Array:
        """The work that can be done once for each distinct word: x U + b."""
        if self._narrow is None:
            return self.inputs.forward(x)[0]
        U, b = self.inputs.W.value, self.inputs.b.value
        return product(floats("x", x, U.dtype, None, len(U)), self._narrow[0], b)

    def narrow(self) -> None:
        """From now on, tag with U and W as they are at this moment, rounded to 8 bits."""
        self._narrow = [narrowed(matrix.value) for matrix in (self.inputs.W, *self.W)]

    def run(self, xU: Array, words: Array, offsets: Array) -> Array:
        """`forward` for tagging, where token n is row words[n] of `project`'s result."""
        return self._run(xU, words, offsets, None)

    def gates(self, xU: Array, words: Array, offsets: Array) -> dict[str, Array]:
        """What the cell keeps at each token of that run, by name: each [N, 2, H]."""
        cell, N, H = self._compiled, len(words), self.outputs // 2
        tape = np.empty((N, 2, (cell.states + cell.kept) * H), self.inputs.W.value.dtype)
        self._run(xU, words, offsets, tape)
        kept = tape.reshape(N, 2, -1, H).transpose(2, 0, 1, 3)[cell.states :]
        names = getattr(self.cell, "SHOWN", [f"kept {k}" for k in range(cell.kept)])
        return dict(zip(names, kept))

    def _run(self, xU: Array, words: Array, offsets: Array, tape: Array | None) -> Array:
        U = self.inputs.W.value
        xU, words = floats("xU", xU, U.dtype, None, U.shape[1]), integers("words", words, 1)
        order, steps = time_major(offsets, len(words))
        hW = empty(steps.item(1), U.shape[1] // 2, U.dtype)
        W = tuple(self._narrow[1:]) if self._narrow else (self.W[0].value, self.W[1].value)
        return self._both_ways(xU, words, W, hW, order, steps, tape)

    def _both_ways(
        self, xU: Array, words: Array, W: Any, hW: Array, order: Array, steps: Array, tape: Any
    ) -> Array:
        N, H = len(words), self.outputs // 2
        xU, out = xU.reshape(len(xU), 2, -1), np.empty((N, 2, H), xU.dtype)
        state = np.empty((len(hW), self._compiled.states * H), xU.dtype)
        initial = self.initial[0].value, self.initial[1].value
        self._forward_in_time(out, tape, xU, words, W, initial, state, hW, order, steps)
        return out.reshape(N, 2 * H)
