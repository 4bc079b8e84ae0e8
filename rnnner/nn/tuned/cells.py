"""From a cell's two functions to the steps that the time loops call, on one token's rows.

Compiled, the equations are read once, on symbols, when a layer is made. With NUMBA_DISABLE_JIT=1
they are never called on anything but a real step's arrays, so that a debugger sees only those.
"""

import traceback
from collections.abc import Callable, Sequence
from functools import lru_cache
from importlib import import_module
from pathlib import Path
from types import ModuleType
from typing import Any

import numpy as np

from rnnner.errors import RnnnerError
from rnnner.nn.tuned.formulas import Formula, trace
from rnnner.nn.tuned.jit import COMPILED, inline
from rnnner.nn.tuned.sweeps import compiled_sweep

Array = np.ndarray
Step = Callable[..., None]
_LIBRARIES = {Path(__file__).parent, Path(np.__file__).parent}


_copy = compiled_sweep(trace(lambda source: [source], 1))


@inline
def copy_into(target: Array, source: Array) -> None:
    """target[:] = source, which in a kernel would need the allocator."""
    _copy((target,), (source,), len(target), None)


if not COMPILED:
    copy_into = np.copyto  # type: ignore[assignment]


class CompiledCell:
    """A cell's equations as they are now. A mistake in them is one line that says where.

    forward(state, kept, xU, hW, prev)              the results come first; `state` may be `prev`
    backward(dxU, dhW, dstate, dout, prev, kept)    is `at_token`; leaves dprev in `dstate`
    onward(state, h, xU, hW, coming)                for tagging; fetches `coming`, the next xU
    """

    def __init__(self, source: Any, at_token: Callable[..., Any]) -> None:
        self.source, self._at_token, (G, S) = source, at_token, _declared_sizes(source)
        self.additive = False  # whether `backward` gives dxU and dhW as the same vectors

        def forward(xU: Any, hW: Any, prev: Any) -> Any:
            return _results(source.forward(xU, hW, prev), state=S, kept=None)

        def backward(dstate: Any, dout: Any, prev: Any, kept: Any) -> Any:
            return _results(at_token(source, dstate, *dout, prev, kept), dxU=G, dhW=G, dprev=S)

        if not COMPILED:
            self.forward, self.backward, self.onward = _plain_steps(forward, backward, G, S)
            return
        sizes = f"GATES is {G}, STATES is {S}"
        there = _traced(forward, (G, G, S), source.forward, sizes)
        self._kept = K = len(there.outputs[1])
        back = _traced(backward, (S, 1, S, K), source.backward, f"{sizes}, forward keeps {K}")
        self.additive = back.outputs[0] == back.outputs[1]
        self.forward, self.backward, self.onward = _compiled_steps(there, back)

    def space_for_kept(self, N: int, H: int, dtype: np.dtype) -> Array:
        """Uncompiled, nobody knows yet how much the cell keeps, so each place takes a tuple."""
        if not COMPILED:
            return np.empty((N, 2, 1), object)
        return np.empty((N, 2, self._kept * H), dtype)

    def shown(self, kept: Array, H: int) -> dict[str, Array]:
        """The vectors kept, each [N, 2, H], under the cell's names for them."""
        vectors = np.array(kept.tolist() if kept.dtype == object else kept)
        vectors = vectors.reshape(len(kept), 2, vectors.size // (2 * H * len(kept)), H)
        names = getattr(self.source, "SHOWN", [f"kept {k}" for k in range(vectors.shape[2])])
        return dict(zip(names, vectors.transpose(2, 0, 1, 3)))

    def __reduce__(self) -> tuple[Any, ...]:
        if isinstance(self.source, ModuleType):
            return _of_module, (self.source.__name__, self._at_token)
        return CompiledCell, (self.source, self._at_token)


def _of_module(name: str, at_token: Callable[..., Any]) -> CompiledCell:
    return CompiledCell(import_module(name), at_token)


@lru_cache(64)
def _compiled_steps(there: Formula, back: Formula) -> tuple[Step, Step, Step]:
    new_state, S = there.outputs[0], there.inputs[2]
    forward, backward = compiled_sweep(there), compiled_sweep(back)
    onward = compiled_sweep(there._replace(outputs=(new_state, new_state[:1])))

    @inline
    def cell_forward(state: Array, kept: Array, xU: Array, hW: Array, prev: Array) -> None:
        forward((state, kept), (xU, hW, prev), len(state) // S, None)

    @inline
    def cell_backward(
        dxU: Array, dhW: Array, dstate: Array, dout: Array, prev: Array, kept: Array
    ) -> None:
        backward((dxU, dhW, dstate), (dstate, dout, prev, kept), len(dout), None)

    @inline
    def cell_onward(state: Array, h: Array, xU: Array, hW: Array, coming: Array) -> None:
        onward((state, h), (xU, hW, state), len(h), coming)

    return cell_forward, cell_backward, cell_onward


def _plain_steps(forward: Any, backward: Any, G: int, S: int) -> tuple[Step, Step, Step]:
    def parts(row: Array, count: int) -> tuple[Array, ...]:
        return tuple(row.reshape(count, -1).copy())

    def write(row: Array, vectors: Sequence[Any]) -> None:
        for part, vector in zip(row.reshape(len(vectors), -1), vectors):
            part[:] = vector

    def cell_forward(state: Array, kept: Array, xU: Array, hW: Array, prev: Array) -> None:
        new_state, vectors = forward(parts(xU, G), parts(hW, G), parts(prev, S))
        write(state, new_state)
        kept[0] = [np.full(len(state) // S, vector, state.dtype) for vector in vectors]

    def cell_backward(
        dxU: Array, dhW: Array, dstate: Array, dout: Array, prev: Array, kept: Array
    ) -> None:
        copies = tuple(map(np.copy, kept[0]))
        results = backward(parts(dstate, S), parts(dout, 1), parts(prev, S), copies)
        for row, vectors in zip((dxU, dhW, dstate), results):
            write(row, vectors)

    def cell_onward(state: Array, h: Array, xU: Array, hW: Array, coming: Array) -> None:
        cell_forward(state, np.empty(1, object), xU, hW, state)
        h[:] = state[: len(h)]

    return cell_forward, cell_backward, cell_onward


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
            ours = frame.name == "backward_at_token"
            if not ours and _LIBRARIES.isdisjoint(Path(frame.filename).parents):
                place = f"{frame.filename}:{frame.lineno}"
        hint = f" ({sizes})" if isinstance(error, ValueError | IndexError) else ""
        raise RnnnerError(f"{place}: in the cell's {own.__name__}: {error}{hint}") from None
