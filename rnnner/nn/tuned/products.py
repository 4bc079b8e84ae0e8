"""Matrix products for small matrices, cut into tiles that fill the registers.

A BLAS copies its operands into panels first, which for one sentence costs more than the product.
These read them where they lie, on one thread. The rows of C, B and D must be contiguous.
"""

from typing import NamedTuple

import numpy as np

from rnnner.nn.tuned.arrays import empty
from rnnner.nn.tuned.eight_bit import EightBit, multiply_eight_bit
from rnnner.nn.tuned.interrupts import allow_interrupt
from rnnner.nn.tuned.jit import COMPILED, kernel
from rnnner.nn.tuned.lanes import load, store, width
from rnnner.nn.tuned.registers import REGISTER_COUNT, TALL, WIDE
from rnnner.nn.tuned.tiles import dot_tile, tile

SHORT = TALL // 2  # rows in a tile for the last few
# The rows and columns in a tile of dot products. The columns are a power of two.
DOT_ROWS, DOTS = (5, 4) if REGISTER_COUNT == 32 else (6, 2)
BAND = 16 * TALL  # rows of A that stay in cache while the columns go by
_SHORT_ROW = 32  # dot products shorter than this spend most of their time adding up lanes
_TOKENS_IN_CACHE = 96


def product(
    x: np.ndarray, W: np.ndarray | EightBit, b: np.ndarray, y: np.ndarray | None = None
) -> np.ndarray:
    """y = x W + b"""
    y = empty(len(x), b.shape[1], b.dtype) if y is None else y
    if isinstance(W, EightBit):
        multiply_eight_bit(y, x, W, b)
    else:
        multiply(y, x, W, b)
    return y


def product_transposed(dy: np.ndarray, W: np.ndarray) -> np.ndarray:
    """dy Wᵀ"""
    dx = np.empty((len(dy), len(W)), W.dtype)
    if W.shape[1] < _SHORT_ROW:
        multiply(dx, dy, W.T.copy(), None)
    else:
        multiply_transposed(dx, dy, W, None)
    return dx


class Outer(NamedTuple):
    """xᵀ dy, the gradient of W in y = x W, kept in factors: it is faster to apply than to write."""

    x: np.ndarray
    dy: np.ndarray

    def written_out(self) -> np.ndarray:
        x, dy = self
        dense = empty(x.shape[1], dy.shape[1], dy.dtype)
        for start in range(0, len(x) or 1, _TOKENS_IN_CACHE):
            part = slice(start, start + _TOKENS_IN_CACHE)
            multiply(dense, x[part].T, dy[part], dense if start else None)
        return dense


def sum_rows(dy: np.ndarray) -> np.ndarray:
    """Σ_n dy[n], as a matrix of one row."""
    total = np.empty((1, dy.shape[1]), dy.dtype)
    _add_rows_up(total, dy)
    return total


@kernel
def _add_rows_up(total: np.ndarray, dy: np.ndarray) -> None:
    N, M = dy.shape
    for j in range(M):
        total[0, j] = 0
    for n in range(N):
        for j in range(0, M, width(dy)):
            store(total, 0, j, M, (load(total, 0, j, M, 1)[0] + load(dy, n, j, M, 1)[0],))


@kernel
def multiply(C: np.ndarray, A: np.ndarray, B: np.ndarray, D: np.ndarray | None) -> None:
    """C = A B + D, where D is a matrix (C itself, perhaps), one row, or None."""
    M, N = C.shape
    lanes = width(C)
    edge = N - N % (WIDE * lanes)
    for top in range(0, M, BAND):
        allow_interrupt(top * B.size, BAND * B.size)
        bottom = min(top + BAND, M)
        for j in range(0, edge, WIDE * lanes):
            for i in range(top, bottom, TALL):
                if M - i > SHORT:
                    tile(C, A, B, D, i, j, TALL, WIDE, False)
                else:
                    tile(C, A, B, D, i, j, SHORT, WIDE, False)
        j = edge
        while j < N:
            pair = N - j >= 2 * lanes  # one vector's sums would wait for each other
            for i in range(top, bottom, TALL):
                if pair:
                    tile(C, A, B, D, i, j, TALL, 2, False)
                else:
                    tile(C, A, B, D, i, j, TALL, 1, True)
            j += 2 * lanes if pair else lanes


@kernel
def multiply_transposed(C: np.ndarray, A: np.ndarray, B: np.ndarray, D: np.ndarray | None) -> None:
    """C = A Bᵀ + D, with D as in `multiply`. The rows of A must be contiguous too."""
    M, N = C.shape
    for i in range(0, M, DOT_ROWS):
        allow_interrupt(i * B.size, DOT_ROWS * B.size)
        if M - i <= SHORT:
            for j in range(0, N, DOTS):
                dot_tile(C, A, B, D, i, j, SHORT, DOTS)
        else:
            for j in range(0, N, DOTS):
                dot_tile(C, A, B, D, i, j, DOT_ROWS, DOTS)


def plain_multiply(C: np.ndarray, A: np.ndarray, B: np.ndarray, D: np.ndarray | None) -> None:
    C[:] = A @ B if D is None else A @ B + D


def plain_transposed(C: np.ndarray, A: np.ndarray, B: np.ndarray, D: np.ndarray | None) -> None:
    plain_multiply(C, A, B.T, D)


if not COMPILED:  # tiles exist only as machine code
    multiply, multiply_transposed = plain_multiply, plain_transposed
