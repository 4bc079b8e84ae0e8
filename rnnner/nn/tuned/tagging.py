"""A recurrent layer as tagging runs it: x U + b once for each distinct word, and nothing kept."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

import numpy as np

from rnnner.nn.coercion import floats, integers
from rnnner.nn.packing import time_major
from rnnner.nn.tuned.arrays import empty
from rnnner.nn.tuned.cells import copy_into
from rnnner.nn.tuned.eight_bit import in_eight_bits
from rnnner.nn.tuned.jit import kernel
from rnnner.nn.tuned.products import product
from rnnner.nn.tuned.steps import step_product

Array = np.ndarray
Loop = Callable[..., None]


class RecurrentReader:
    """It reads the layer's weights as they are when it is made."""

    def __init__(self, layer: Any, eight_bit: bool = False) -> None:
        self._cell, self._b, (self._D, _) = layer.cell, layer.b.value, layer.U.value.shape
        self._H, self._initial = layer.outputs // 2, tuple(p.value for p in layer.initial)
        matrices: list[Any] = [parameter.value for parameter in (layer.U, *layer.W)]
        if eight_bit:
            matrices = list(map(in_eight_bits, matrices))
        self._U, self._W = matrices[0], tuple(matrices[1:])

    def project(self, x: Array, out: Array | None = None) -> Array:
        """x U + b. A row's result does not depend on the other rows."""
        return product(floats("x", x, self._b.dtype, None, self._D), self._U, self._b, out)

    def run(self, xU: Array, words: Array, offsets: Array, kept: Array | None = None) -> Array:
        """The layer's output, where token n is row words[n] of `project`'s result."""
        dtype, H, GH = self._b.dtype, self._H, self._b.size // 2
        xU, words = floats("xU", xU, dtype, None, 2 * GH), integers("words", words, 1)
        order, steps = time_major(offsets, len(words))
        out, S = np.empty((len(words), 2, H), dtype), steps.item(1)
        state, hW = empty(S, self._initial[0].size, dtype), empty(S, GH, dtype)
        loop = _time_loop(self._cell.forward, self._cell.onward)
        loop(
            out, kept, state, hW, xU.reshape(-1, 2, GH), words, self._W, self._initial, order, steps
        )
        return out.reshape(-1, 2 * H)

    def gates(self, xU: Array, words: Array, offsets: Array) -> dict[str, Array]:
        """What the cell keeps at each token of that run, by name: each [N, 2, H]."""
        kept = self._cell.space_for_kept(len(words), self._H, self._b.dtype)
        self.run(xU, words, offsets, kept)
        return self._cell.shown(kept, self._H)


class WindowReader:
    """The window network has nothing to do for a word alone."""

    def __init__(self, layer: Any) -> None:
        self._layer = layer

    def project(self, x: Array, out: Array | None = None) -> Array:
        return x

    def run(self, x: Array, words: Array, offsets: Array) -> Array:
        return self._layer.forward(x[words], offsets)[0]

    def gates(self, x: Array, words: Array, offsets: Array) -> dict[str, Array]:
        return {}


@lru_cache(64)
def _time_loop(cell_forward: Loop, cell_onward: Loop) -> Loop:
    @kernel
    def read_in_time(
        out: Array,
        kept: Array | None,
        state: Array,
        hW: Array,
        xU: Array,
        words: Array,
        W: Any,
        initial: tuple[Array, Array],
        order: Array,
        steps: Array,
    ) -> None:
        """As `forward_in_time` in `layers/recurrent.py`."""
        H = out.shape[2]
        for word in words:
            if not 0 <= word < len(xU):
                raise IndexError("a word is beyond the rows of xU")
        for side in 0, 1:
            for s in range(len(state)):
                copy_into(state[s], initial[side][0])
            for t in range(len(steps) - 1):
                now = order[side, steps[t] : steps[t + 1]]
                S = len(now) if t else 1  # at first, all the states are the same
                step_product(hW[:S], state[:S, :H], W[side], t)
                for s, n in enumerate(now):
                    own_xU, own_hW = xU[words[n], side], hW[min(s, S - 1)]
                    if kept is None:
                        # A rare word's row is far away, in main memory.
                        coming = xU[words[min(max(n + 1 - 2 * side, 0), len(words) - 1)], side]
                        cell_onward(state[s], out[n, side], own_xU, own_hW, coming)
                    else:
                        cell_forward(state[s], kept[n, side], own_xU, own_hW, state[s])
                        copy_into(out[n, side], state[s, :H])

    return read_in_time
