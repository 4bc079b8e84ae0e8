"""From a cell's two functions to the steps that the time loops of `layers/recurrent.py` call."""

import traceback
from collections.abc import Callable, Sequence
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from rnnner.errors import RnnnerError
from rnnner.nn.tuned.formulas import Formula, trace
from rnnner.nn.tuned.jit import inline
from rnnner.nn.tuned.rows import prefetch_row
from rnnner.nn.tuned.sweeps import Sweep, sweep_of

Array = np.ndarray
_LIBRARIES = {Path(__file__).parent, Path(np.__file__).parent}


class CompiledCell(NamedTuple):
    gates: int
    states: int
    kept: int
    additive: bool  # whether `backward` gives dxU and dhW as the same vectors
    forward: Callable[..., None]
    backward: Callable[..., None]


def compile_cell(cell: Any) -> CompiledCell:
    """Read the cell's equations as they are now. A mistake in them is one line that says where."""
    G, S = _declared_sizes(cell)

    def forward(xU: Any, hW: Any, prev: Any) -> Any:
        before = tuple(+vector for vector in prev)  # copies, in case the cell writes `c += ...`
        state, kept = _results(cell.forward(xU, hW, prev), state=S, kept=None)
        return state, state[:1], before + kept

    def backward(dstate: Any, dout: Any, taped: Any) -> Any:
        dstate = dstate[0] + dout[0], *dstate[1:]
        results = cell.backward(dstate, taped[:S], taped[S:])
        dxU, dhW, dprev = _results(results, dxU=G, dhW=G, dprev=S)
        return dprev, dxU, dhW, dhW

    sizes = f"GATES is {G}, STATES is {S}"
    there = _traced(forward, (G, G, S), cell.forward, sizes)
    kept = len(there.outputs[2]) - S
    back = _traced(backward, (S, 1, S + kept), cell.backward, f"{sizes}, forward keeps {kept}")
    additive = back.outputs[1] == back.outputs[2]
    steps = _steps(sweep_of(forward, there), sweep_of(backward, back), additive)
    return CompiledCell(G, S, kept, additive, *steps)


@lru_cache(64)
def _steps(forward: Sweep, backward: Sweep, additive: bool) -> tuple[Callable[..., None], ...]:
    """One step of one direction. Row s of state, hW and prev belongs to token now[s]."""

    @inline
    def cell_forward(
        state: Array,
        out: Array,
        tape: Array | None,
        xU: Array,
        words: Array,
        hW: Array,
        prev: Array,
        now: Array,
        side: int,
    ) -> None:
        H = out.shape[2]
        for s in range(len(now)):
            token, own = now[s], min(s, len(prev) - 1)
            if not 0 <= words[token] < len(xU):
                raise IndexError("a word is beyond the rows of xU")
            arguments = xU[words[token], side], hW[own], prev[own]
            # A rare word's row is far away, in main memory.
            ahead = xU[words[min(max(token + 1 - 2 * side, 0), len(words) - 1)], side]
            if tape is None:
                forward((state[s], out[token, side]), arguments, H, ahead)
            else:
                if s + 1 < len(now):  # in a batch, a store would wait for its row to come in
                    prefetch_row(tape[now[s + 1]], side)
                forward((state[s], out[token, side], tape[token, side]), arguments, H, ahead)

    @inline
    def cell_backward(
        dstate: Array,
        dxU: Array,
        dhW: Array,
        dhW_now: Array,
        dout: Array,
        tape: Array,
        now: Array,
        side: int,
    ) -> None:
        H = dout.shape[2]
        for s in range(len(now)):
            token = now[s]
            if s + 1 < len(now):
                prefetch_row(dxU[now[s + 1]], side)
                if not additive:
                    prefetch_row(dhW[now[s + 1]], side)
            arguments = dstate[s], dout[token, side], tape[token, side]
            results = dstate[s], dxU[token, side], dhW_now[s], dhW[token, side]
            if additive:  # dhW is the same array as dxU
                backward(results[:3], arguments, H, None)
            else:
                backward(results, arguments, H, None)

    return cell_forward, cell_backward


def _declared_sizes(cell: Any) -> tuple[int, int]:
    place = getattr(cell, "__file__", repr(cell))
    for name in "GATES", "STATES":
        if not isinstance(getattr(cell, name, None), int) or getattr(cell, name) < 1:
            raise RnnnerError(f"{place}: a cell needs {name}, a whole number of 1 or more")
    for name in "forward", "backward":
        if not hasattr(getattr(cell, name, None), "__code__"):
            raise RnnnerError(f"{place}: a cell needs a function named {name}")
    return cell.GATES, cell.STATES


def _results(results: Any, **lengths: int | None) -> list[tuple[Any, ...]]:
    if not isinstance(results, Sequence) or len(results) != len(lengths):
        raise ValueError(f"it must return {len(lengths)} tuples: {', '.join(lengths)}")
    for result, (name, length) in zip(results, lengths.items()):
        if not isinstance(result, Sequence):
            raise TypeError(f"it must return {name} as a tuple, even of one vector: (v,)")
        if length not in (None, len(result)):
            raise ValueError(f"it returns a {name} of length {len(result)}, not {length}")
    return [tuple(result) for result in results]


def _traced(
    step: Callable[..., Any], inputs: tuple[int, ...], own: Callable[..., Any], sizes: str
) -> Formula:
    try:
        return trace(step, *inputs)
    except Exception as error:
        place = f"{own.__code__.co_filename}:{own.__code__.co_firstlineno}"
        for frame in traceback.extract_tb(error.__traceback__):
            if _LIBRARIES.isdisjoint(Path(frame.filename).parents):
                place = f"{frame.filename}:{frame.lineno}"
        hint = f" ({sizes})" if isinstance(error, ValueError | IndexError) else ""
        raise RnnnerError(f"{place}: in the cell's {own.__name__}: {error}{hint}") from None
