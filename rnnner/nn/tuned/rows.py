"""For kernels that work on scattered rows of a large table: fetching early, and dot products."""

from typing import Any

import numpy as np
from numba import types
from numba.extending import lower_builtin, type_callable

from rnnner.nn.tuned.jit import FASTMATH
from rnnner.nn.tuned.registers import LANE, Registers
from rnnner.nn.tuned.vector import Vector


def prefetch(matrix: np.ndarray, row: int, column: int) -> None:
    """Start bringing a number into the cache, without waiting for it."""


def total(vector: Any) -> Any:
    """The sum of a vector's lanes."""
    return vector.sum()


type_callable(prefetch)(lambda context: lambda matrix, row, column: types.none)
type_callable(total)(lambda context: lambda vector: vector.dtype)


@lower_builtin(prefetch, types.Array, types.Integer, types.Integer)
def _lower_prefetch(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    kinds = signature.args
    row, column = (context.cast(builder, arguments[k], kinds[k], types.intp) for k in (1, 2))
    registers = Registers(context, builder, kinds[0].dtype)
    registers.prefetch(registers.address(kinds[0], arguments[0], row, column))
    return context.get_dummy_value()


@lower_builtin(total, Vector)
def _lower_total(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    registers = Registers(context, builder, signature.return_type)
    (vector,) = arguments
    while (half := vector.type.count // 2) >= 1:
        low, high = (registers.pick(vector, vector, range(k, k + half)) for k in (0, half))
        vector = builder.fadd(low, high, flags=FASTMATH)
    return builder.extract_element(vector, LANE(0))
