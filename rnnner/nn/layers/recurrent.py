"""The bidirectional recurrent layer, around any cell.

    xU = x U + b                       for all tokens and both directions, in one product
    hW = h_prev W                      at each step
    state, kept = cell.forward(xU, hW, prev)

    dxU, dhW, dprev = cell.backward(dstate, prev, kept)
    dh_prev += dhW Wᵀ                  at each step, in reverse: backpropagation through time
    dW = h_prevᵀ dhW                   for all tokens, in one product

A cell is a module with those two functions, which work unit by unit on tuples of vectors, and:

    GATES      the length of xU and hW
    STATES     the length of a state; h comes first
    KEPT       how many vectors `forward` keeps for `backward`
    ADDITIVE   whether xU and hW are only ever used as their sum, so that dxU is dhW

The output is h_left : h_right. The initial states are random, then learned.
"""

from typing import Any

import numpy as np

from rnnner.nn.layers.linear import Linear, sum_rows
from rnnner.nn.packing import longest_first
from rnnner.nn.parameter import Backward, Outer, Parameter
from rnnner.nn.scan import scans
from rnnner.nn.tuned.arrays import aligned, uniform

Array = np.ndarray
SIDES = ("left", "right")


class Recurrent:
    def __init__(
        self, cell: Any, D: int, H: int, rng: np.random.Generator, dtype: Any = np.float64
    ) -> None:
        self.cell, self.outputs = cell, 2 * H
        self._scan_forward, self._scan_backward = scans(cell)
        self.inputs = Linear(uniform(rng, D, H, 2 * cell.GATES), dtype)
        self.W = [Parameter(uniform(rng, H, H, cell.GATES), dtype) for _ in SIDES]
        self.initial = [Parameter(uniform(rng, 1, H, cell.STATES), dtype) for _ in SIDES]
        self.parameters = {"U": self.inputs.W, "b": self.inputs.b}
        for side, W, initial in zip(SIDES, self.W, self.initial):
            self.parameters |= {f"W_{side}": W, f"initial_{side}": initial}

    def forward(self, x: Array, offsets: Array) -> tuple[Array, Backward]:
        cell, N, H, dtype = self.cell, len(x), self.outputs // 2, x.dtype
        xU, inputs_backward = self.inputs.forward(x)
        spans = longest_first(offsets, N)
        tape = np.empty((2 * N, (cell.STATES + cell.KEPT) * H), dtype)
        scratch = aligned(len(spans), cell.GATES * H, dtype)
        out = self._scan(xU, np.arange(N), spans, scratch, tape)

        def backward(dout: Array) -> Array:
            dxU = xU.reshape(2 * N, -1)  # xU has served; its memory is still in cache
            dhW = dxU if cell.ADDITIVE else aligned(2 * N, cell.GATES * H, dtype)
            dout = dout.reshape(2 * N, H)
            for side in 1, 0:
                W, dstate = self.W[side], np.zeros((len(spans), cell.STATES * H), dtype)
                self._scan_backward(dout, dxU, dhW, W.value, dstate, scratch, tape, spans, side)
                W.grad = Outer(tape[side::2, :H], dhW[side::2])
                self.initial[side].grad = dstate if len(spans) == 1 else sum_rows(dstate)
            return inputs_backward(xU)

        return out, backward

    def project(self, x: Array) -> Array:
        """The work that can be done once for each distinct word: x U + b."""
        return self.inputs.forward(x)[0]

    def run(self, xU: Array, words: Array, offsets: Array) -> Array:
        """`forward` for tagging, where token n is row words[n] of `project`'s result."""
        spans = longest_first(offsets, len(words))
        return self._scan(xU, words, spans, aligned(len(spans), xU.shape[1] // 2, xU.dtype), None)

    def _scan(self, xU: Array, words: Array, spans: Array, hW: Array, tape: Array | None) -> Array:
        N, H = len(words), self.outputs // 2
        xU = xU.reshape(2 * len(xU), -1)
        out = np.empty((2 * N, H), xU.dtype)
        state = np.empty((len(spans), self.cell.STATES * H), xU.dtype)
        for side in 0, 1:
            W, initial = self.W[side].value, self.initial[side].value
            self._scan_forward(out, xU, words, W, initial, state, hW, tape, spans, side)
        return out.reshape(N, 2 * H)
