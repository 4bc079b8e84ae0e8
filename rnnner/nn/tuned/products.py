"""Matrix products for small matrices, cut into tiles that fill the registers.

A BLAS copies its operands into panels first, which for one sentence costs more than the product.
These read them where they lie, on one thread. The rows of C, B and D must be contiguous.
"""

import numba
import numpy as np

from rnnner.nn.jit import kernel
from rnnner.nn.tuned.lanes import width
from rnnner.nn.tuned.registers import REGISTER_BYTES, REGISTER_COUNT
from rnnner.nn.tuned.tiles import dot_tile, tile

TALL, SHORT = 6, 3  # rows in a tile
WIDE = REGISTER_COUNT // 8  # vectors in a tile: TALL × WIDE sums take 3/4 of the registers
LONG = 5 if REGISTER_BYTES == 64 else 8  # a lone row needs this many sums to hide their latency
DOTS = 4 if REGISTER_BYTES == 64 else 8  # the same for dot products; a power of two
BAND = 16 * TALL  # rows of A that stay in cache while the columns go by


@kernel
def multiply(C: np.ndarray, A: np.ndarray, B: np.ndarray, D: np.ndarray | None) -> None:
    """C = A B + D, where D is a matrix (C itself, perhaps), one row, or None."""
    M, N = C.shape
    lanes = width(C)
    if M == 1:
        edge = N - N % (LONG * lanes)
        for j in range(0, edge, LONG * lanes):
            tile(C, A, B, D, 0, j, 1, LONG, False)
        if edge < N:
            tile(C, A, B, D, 0, edge, 1, LONG, True)
        return
    edge = N - N % (WIDE * lanes)
    for top in range(0, M, BAND):
        bottom = min(top + BAND, M)
        for j in range(0, edge, WIDE * lanes):
            for i in range(top, bottom, TALL):
                if M - i > SHORT:
                    tile(C, A, B, D, i, j, TALL, WIDE, False)
                else:
                    tile(C, A, B, D, i, j, SHORT, WIDE, False)
        for j in range(edge, N, lanes):
            for i in range(top, bottom, TALL):
                tile(C, A, B, D, i, j, TALL, 1, True)


@kernel
def multiply_transposed(C: np.ndarray, A: np.ndarray, B: np.ndarray, D: np.ndarray | None) -> None:
    """C = A Bᵀ + D, with D as in `multiply`. The rows of A must be contiguous too."""
    M, N = C.shape
    for i in range(0, M, TALL):
        if M - i == 1:
            for j in range(0, N, DOTS):
                dot_tile(C, A, B, D, i, j, 1, DOTS)
        elif M - i <= SHORT:
            for j in range(0, N, WIDE):
                dot_tile(C, A, B, D, i, j, SHORT, WIDE)
        else:
            for j in range(0, N, WIDE):
                dot_tile(C, A, B, D, i, j, TALL, WIDE)


def plain_multiply(C: np.ndarray, A: np.ndarray, B: np.ndarray, D: np.ndarray | None) -> None:
    C[:] = A @ B if D is None else A @ B + D


def plain_transposed(C: np.ndarray, A: np.ndarray, B: np.ndarray, D: np.ndarray | None) -> None:
    plain_multiply(C, A, B.T, D)


if numba.config.DISABLE_JIT:  # tiles exist only as machine code
    multiply, multiply_transposed = plain_multiply, plain_transposed
