"""Matrix products for small matrices, cut into tiles that fill the registers.

A BLAS copies its operands into panels first, which for one sentence costs more than the product.
These read them where they lie, on one thread. The rows of C, B and D must be contiguous.
"""

import numba
import numpy as np

from rnnner.nn.tuned.jit import kernel
from rnnner.nn.tuned.lanes import width
from rnnner.nn.tuned.registers import REGISTER_COUNT
from rnnner.nn.tuned.tiles import dot_tile, tile

# A tile's rows and vectors. Its sums take three quarters of the registers.
TALL, WIDE = (5, 5) if REGISTER_COUNT == 32 else (6, 2)
SHORT = TALL // 2  # rows in a tile for the last few
DOTS = REGISTER_COUNT // 8  # columns in a tile of dot products; a power of two
BAND = 16 * TALL  # rows of A that stay in cache while the columns go by


@kernel
def multiply(C: np.ndarray, A: np.ndarray, B: np.ndarray, D: np.ndarray | None) -> None:
    """C = A B + D, where D is a matrix (C itself, perhaps), one row, or None."""
    M, N = C.shape
    lanes = width(C)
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
        if M - i <= SHORT:
            for j in range(0, N, DOTS):
                dot_tile(C, A, B, D, i, j, SHORT, DOTS)
        else:
            for j in range(0, N, DOTS):
                dot_tile(C, A, B, D, i, j, TALL, DOTS)


def plain_multiply(C: np.ndarray, A: np.ndarray, B: np.ndarray, D: np.ndarray | None) -> None:
    C[:] = A @ B if D is None else A @ B + D


def plain_transposed(C: np.ndarray, A: np.ndarray, B: np.ndarray, D: np.ndarray | None) -> None:
    plain_multiply(C, A, B.T, D)


if numba.config.DISABLE_JIT:  # tiles exist only as machine code
    multiply, multiply_transposed = plain_multiply, plain_transposed
