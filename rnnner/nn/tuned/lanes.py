"""Moving vectors between registers and the rows of a matrix.

A row holds `count` blocks of `size` numbers (an LSTM's four gates, say). A kernel walks along
all the blocks at once, and the last step is masked, so `size` can be anything:

    for j in range(0, size, width(matrix)):
        i, f, o, g = load(matrix, row, j, size, 4)
"""

import sys
from typing import Any

import numpy as np
from numba import types
from numba.extending import lower_builtin, type_callable

from rnnner.nn.tuned.registers import INDEX, Registers, lane_count
from rnnner.nn.tuned.vector import Vector


def width(matrix: np.ndarray) -> int:
    """How many numbers a vector holds. Uncompiled, it holds a whole block."""
    return sys.maxsize


def load(matrix: np.ndarray, row: int, j: int, size: int, count: int) -> tuple[Any, ...]:
    """From each of the row's first `count` blocks, the vector that starts at `j`."""
    return tuple(matrix[row, k * size + j : (k + 1) * size].copy() for k in range(count))


def store(matrix: np.ndarray, row: int, j: int, size: int, vectors: tuple[Any, ...]) -> None:
    """The reverse of `load`."""
    for k, vector in enumerate(vectors):
        matrix[row, k * size + j : (k + 1) * size] = vector


type_callable(width)(lambda context: lambda matrix: types.intp)
type_callable(store)(lambda context: lambda matrix, row, j, size, vectors: types.none)


@type_callable(load)
def _type_load(context: Any) -> Any:
    def result(matrix: Any, row: Any, j: Any, size: Any, count: Any) -> Any:
        if not isinstance(count, types.IntegerLiteral):
            return None
        return types.UniTuple(Vector(matrix.dtype), count.literal_value)

    return result


@lower_builtin(width, types.Array)
def _lower_width(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    return INDEX(lane_count(signature.args[0].dtype))


def _locate(context: Any, builder: Any, signature: Any, arguments: Any, count: int) -> Any:
    """Each vector's address, whether the vectors are whole, and the mask in case they are not."""
    kinds = signature.args
    row, j, size = (context.cast(builder, arguments[k], kinds[k], types.intp) for k in (1, 2, 3))
    registers = Registers(context, builder, kinds[0].dtype)
    first = registers.address(kinds[0], arguments[0], row, j)
    addresses = [builder.gep(first, [builder.mul(size, INDEX(k))]) for k in range(count)]
    left = builder.sub(size, j)
    return registers, addresses, builder.icmp_signed(">=", left, INDEX(registers.lanes)), left


@lower_builtin(load, types.Array, types.VarArg(types.Integer))
def _lower_load(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    result = signature.return_type
    registers, addresses, whole, left = _locate(context, builder, signature, arguments, len(result))
    outcomes = []
    with builder.if_else(whole, likely=True) as branches:
        for branch, masked in zip(branches, (False, True)):
            with branch:
                mask = registers.mask(left) if masked else None
                vectors = [registers.load(address, mask) for address in addresses]
                outcomes.append((context.make_tuple(builder, result, vectors), builder.block))
    merged = builder.phi(outcomes[0][0].type)
    for outcome in outcomes:
        merged.add_incoming(*outcome)
    return merged


@lower_builtin(store, types.Array, types.Integer, types.Integer, types.Integer, types.BaseTuple)
def _lower_store(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
    count = len(signature.args[4])
    registers, addresses, whole, left = _locate(context, builder, signature, arguments, count)
    with builder.if_else(whole, likely=True) as branches:
        for branch, masked in zip(branches, (False, True)):
            with branch:
                mask = registers.mask(left) if masked else None
                for k, address in enumerate(addresses):
                    registers.store(builder.extract_value(arguments[4], k), address, mask)
    return context.get_dummy_value()
