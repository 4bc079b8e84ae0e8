"""The loops over time, forward and backward, compiled around a cell.

The sentences of a batch take their steps together, so that one product with W serves them all.
They come longest first, so those still running are always the first n.

`side` is 0 to read left to right and 1 to read right to left. Arrays that hold both directions
(xU, out, the tape and the gradients) have two rows a token: 2 × token + side.
"""

from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np

from rnnner.nn.tuned.jit import inline, kernel
from rnnner.nn.tuned.lanes import load, store, width
from rnnner.nn.tuned.rows import prefetch
from rnnner.nn.tuned.steps import add_step_transposed, step_product

Array = np.ndarray


@inline
def _running(spans: Array, t: int) -> int:
    n = 0
    while n < len(spans) and spans[n, 1] - spans[n, 0] > t:
        n += 1
    return n


@inline
def _token(spans: Array, s: int, t: int, side: int) -> int:
    return spans[s, 1] - 1 - t if side else spans[s, 0] + t


@cache
def scans(cell: Any) -> tuple[Callable[..., None], Callable[..., None]]:
    """The kernels for a cell. Its sizes become constants, and its equations are inlined."""
    GATES, STATES, ADDITIVE = cell.GATES, cell.STATES, cell.ADDITIVE
    TAPED = STATES + cell.KEPT
    cell_forward, cell_backward = cell.forward, cell.backward

    @kernel
    def scan_forward(
        out: Array,  # [2 N, H]  h at each token
        xU: Array,  # [2 V, G H]  x U + b for each distinct word
        words: Array,  # [N]  which word each token is
        W: Array,  # [H, G H]
        initial: Array,  # [1, STATES H]
        state: Array,  # [S, STATES H]  scratch
        hW: Array,  # [S, G H]  scratch
        tape: Array | None,  # [2 N, (STATES + KEPT) H]  `prev` and `kept`; None when tagging
        spans: Array,  # [S, 2]  each sentence's first token and end
        side: int,
    ) -> None:
        H = len(W)
        for t in range(spans[0, 1] - spans[0, 0]):
            n = _running(spans, t)
            before = state[:n] if t else initial  # at first, one row serves all the sentences
            step_product(hW[: len(before)], before[:, :H], W, t)
            for s in range(n):
                token = _token(spans, s, t, side)
                row, word, own = 2 * token + side, 2 * words[token] + side, s if t else 0
                ahead = 2 * words[min(max(token + 1 - 2 * side, 0), len(words) - 1)] + side
                for j in range(0, H, width(W)):
                    for gate in range(GATES):  # a rare word's row is far away, in main memory
                        prefetch(xU, ahead, gate * H + j)
                    prev = load(before, own, j, H, STATES)
                    new, kept = cell_forward(
                        load(xU, word, j, H, GATES), load(hW, own, j, H, GATES), prev
                    )
                    store(state, s, j, H, new)
                    store(out, row, j, H, new[:1])
                    if tape is not None:
                        store(tape, row, j, H, prev + kept)

    @kernel
    def scan_backward(
        dout: Array,  # [2 N, H]
        dxU: Array,  # [2 N, G H]  a result
        dhW: Array,  # [2 N, G H]  a result; for an additive cell, the same array
        W: Array,
        dstate: Array,  # [S, STATES H]  comes as zero, leaves as the initial state's gradient
        dhW_now: Array,  # [S, G H]  scratch
        tape: Array,
        spans: Array,
        side: int,
    ) -> None:
        H = len(W)
        for t in range(spans[0, 1] - spans[0, 0] - 1, -1, -1):
            n = _running(spans, t)
            for s in range(n):
                row = 2 * _token(spans, s, t, side) + side
                for j in range(0, H, width(W)):
                    later = load(dstate, s, j, H, STATES)
                    dh = later[0] + load(dout, row, j, H, 1)[0]  # h goes on in time, and upward
                    taped = load(tape, row, j, H, TAPED)
                    dx_part, dh_part, dprev = cell_backward(
                        (dh,) + later[1:], taped[:STATES], taped[STATES:]
                    )
                    store(dstate, s, j, H, dprev)
                    store(dxU, row, j, H, dx_part)
                    store(dhW_now, s, j, H, dh_part)
                    if not ADDITIVE:
                        store(dhW, row, j, H, dh_part)
            add_step_transposed(dstate[:n, :H], dhW_now[:n], W, t)  # dh_prev += dhW Wᵀ

    return scan_forward, scan_backward
