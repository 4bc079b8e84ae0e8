"""The products of a time step, which meet the same matrix B again and again.

With one sentence A is one row, each number of B is used once, and reading B is all the cost.
So B is read in long runs, forward at even steps and backward at odd ones: each step starts on
the part that the last one left in the first-level cache.
"""

from typing import Any

import numpy as np
from numba import types
from numba.extending import overload

from rnnner.nn.tuned.eight_bit import EightBit, multiply_eight_bit
from rnnner.nn.tuned.interrupts import allow_interrupt
from rnnner.nn.tuned.jit import COMPILED, OPTIONS, inline, kernel
from rnnner.nn.tuned.lanes import width
from rnnner.nn.tuned.products import multiply, multiply_transposed
from rnnner.nn.tuned.registers import REGISTER_COUNT
from rnnner.nn.tuned.tiles import dot_tile, tile

# Vectors in a tile of one row. The paper's LSTM is one tile with AVX-512, and five with AVX2.
LONG = 25 if REGISTER_COUNT == 32 else 10
FEW = 5  # in a tile for the columns left over: just enough sums to hide their latency
RUN = 8  # rows of B in a tile of dot products; a power of two
_OVERHEAD = 1000  # the rest of a step, in multiply-adds for each sentence


@inline
def _count_step(A: np.ndarray, B: np.ndarray, t: int) -> None:
    work = len(A) * (B.size + _OVERHEAD)
    allow_interrupt(t * work, work)


def step_product(C: np.ndarray, A: np.ndarray, B: Any, t: int) -> None:
    """C = A B at step t, where B is a matrix or a `EightBit`."""
    (_eight_bit_step if isinstance(B, EightBit) else _float_step)(C, A, B, t)


@overload(step_product, jit_options=OPTIONS)
def _compiled_step_product(C, A, B, t):  # type: ignore[no-untyped-def]
    step = _float_step if isinstance(B, types.Array) else _eight_bit_step
    return lambda C, A, B, t: step(C, A, B, t)


@kernel
def _eight_bit_step(C: np.ndarray, A: np.ndarray, B: EightBit, t: int) -> None:
    _count_step(A, B.groups, t)
    multiply_eight_bit(C, A, B, None)


@kernel
def _float_step(C: np.ndarray, A: np.ndarray, B: np.ndarray, t: int) -> None:
    _count_step(A, B, t)
    if len(C) > 1 or not COMPILED:  # tiles exist only as machine code
        multiply(C, A, B, None)
        return
    N, lanes, way = C.shape[1], width(C), -1 if t % 2 else 1
    a, b, j = A[:, ::way], B[::way], N - N % (LONG * lanes)
    for done in range(0, j, LONG * lanes):
        tile(C, a, b, None, 0, j - LONG * lanes - done if t % 2 else done, 1, LONG, False)
    while N - j >= FEW * lanes:
        tile(C, a, b, None, 0, j, 1, FEW, False)
        j += FEW * lanes
    if j < N:
        tile(C, a, b, None, 0, j, 1, FEW, True)


@kernel
def add_step_transposed(C: np.ndarray, A: np.ndarray, B: np.ndarray, t: int) -> None:
    """C += A Bᵀ at step t."""
    _count_step(A, B, t)
    if len(C) > 1 or not COMPILED:  # tiles exist only as machine code
        multiply_transposed(C, A, B, C)
        return
    N = C.shape[1]
    for j in range(0, N, RUN):
        dot_tile(C, A, B, C, 0, (N - 1) // RUN * RUN - j if t % 2 else j, 1, RUN)
