"""Products in 8 bits, for tagging: a register then holds four times the numbers.

    A[i, k] ≈ a[i, k] step_A[i]        B[k, j] ≈ b[k, j] step_B[j]        a, b whole, within ±63

    (A B)[i, j] ≈ step_A[i] step_B[j] Σ_k a[i, k] b[k, j]

B is rounded once, and each row of A as it comes. The sum is exact, so it is the same whichever
instruction takes it. A byte has room for ±127, but AVX2's sums would then overflow.
"""

from typing import NamedTuple

import numpy as np

from rnnner.nn.tuned.arrays import copy_of
from rnnner.nn.tuned.eight_bit_tiles import (
    AT_ONCE,
    BIAS,
    GROUP,
    LEAST_STEP,
    MOST,
    WHOLE,
    eight_bit_tile,
    round_row,
    stack,
)
from rnnner.nn.tuned.interrupts import allow_interrupt
from rnnner.nn.tuned.jit import COMPILED, kernel
from rnnner.nn.tuned.lanes import width
from rnnner.nn.tuned.registers import REGISTER_COUNT

# AVX2's step needs registers for its products, which a 4 by 3 tile would not leave it.
TALL, WIDE = 5, 5 if REGISTER_COUNT == 32 else 2
SHORT = 2  # rows in a tile for the last few, or for a lone sentence
_LONGEST_ROW = 256  # of A, so that a tile's rounded rows fit in a page of the stack
_GROUPS = _LONGEST_ROW // GROUP


class EightBit(NamedTuple):
    """A float32 matrix B [K, N], rounded."""

    groups: np.ndarray  # [K / GROUP, N] int32: b[k, j] for GROUP successive k in each
    start: np.ndarray  # [1, N] int32: what a sum starts from, to cancel the bias of a
    steps: np.ndarray  # [1, N]


def in_eight_bits(B: np.ndarray) -> EightBit | np.ndarray:
    """B, rounded; or as it is, if it has too many rows."""
    if len(B) > _LONGEST_ROW:
        return B
    steps = _steps(B, axis=0)
    b = np.pad(np.rint(B / steps), ((0, -len(B) % (AT_ONCE * GROUP)), (0, 0))).astype(WHOLE)
    groups = b.reshape(-1, GROUP, B.shape[1]).transpose(0, 2, 1).copy().view(np.int32)[:, :, 0]
    start = -BIAS * b.sum(axis=0, keepdims=True, dtype=np.int32)
    return EightBit(copy_of(groups, groups.dtype), start, steps)


def _steps(matrix: np.ndarray, axis: int) -> np.ndarray:
    return np.maximum(np.abs(matrix).max(axis, keepdims=True) / np.float32(MOST), LEAST_STEP)


@kernel
def multiply_eight_bit(C: np.ndarray, A: np.ndarray, B: EightBit, D: np.ndarray | None) -> None:
    """C = A B + D, where D is one row or None."""
    (M, N), lanes = C.shape, width(C)
    edge = N - N % (WIDE * lanes)
    a, steps = stack(np.int32, TALL, _GROUPS), stack(np.float32, 1, TALL)
    for i in range(0, M, TALL):
        allow_interrupt(i * B.groups.size, TALL * B.groups.size)
        for row in range(TALL):  # past the last row, that row again
            steps[0, row] = round_row(a, row, A, min(i + row, M - 1))
        for j in range(0, edge, WIDE * lanes):
            if M - i > SHORT:
                eight_bit_tile(C, a, B.groups, D, i, j, TALL, WIDE, False, steps, B.start, B.steps)
            else:
                eight_bit_tile(C, a, B.groups, D, i, j, SHORT, WIDE, False, steps, B.start, B.steps)
        for j in range(edge, N, lanes):
            eight_bit_tile(C, a, B.groups, D, i, j, TALL, 1, True, steps, B.start, B.steps)


def plain_eight_bit(C: np.ndarray, A: np.ndarray, B: EightBit, D: np.ndarray | None) -> None:
    b = B.groups[:, :, None].view(WHOLE).transpose(0, 2, 1).reshape(-1, C.shape[1])
    steps = _steps(A, axis=1)
    sums = np.rint(A * (1 / steps)).astype(np.int64) @ b[: A.shape[1]]
    C[:] = sums * steps * B.steps + (0 if D is None else D)


if not COMPILED:  # tiles exist only as machine code
    multiply_eight_bit = plain_eight_bit
