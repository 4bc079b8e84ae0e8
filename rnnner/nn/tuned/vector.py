"""`Vector`: a register of floats that kernels add, subtract and multiply like a NumPy array.

Uncompiled, a vector *is* a NumPy array, as long as the whole row. So equations written for
vectors run either way.
"""

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import lower_builtin, models, register_model, type_callable

from rnnner.nn.tuned.jit import FASTMATH
from rnnner.nn.tuned.registers import Registers, lane_count


class Vector(types.Type):
    def __init__(self, dtype: Any) -> None:
        self.dtype = dtype
        super().__init__(f"Vector({dtype})")


@register_model(Vector)
class _VectorModel(models.PrimitiveModel):
    def __init__(self, manager: Any, vector: Vector) -> None:
        element = manager.lookup(vector.dtype).get_value_type()
        super().__init__(manager, vector, ir.VectorType(element, lane_count(vector.dtype)))


def lanewise(function: Any, arity: int, emit: Callable[..., Any]) -> None:
    """Compile `function` on vectors as `emit(registers, *operands)`.

    A number among the operands takes the vector's precision, so `1.0 - x` stays float32.
    """

    def result(*operands: Any) -> Vector | None:
        vectors = {operand for operand in operands if isinstance(operand, Vector)}
        known = all(isinstance(operand, Vector | types.Number) for operand in operands)
        return vectors.pop() if known and len(vectors) == 1 else None

    def lower(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        dtype = signature.return_type.dtype
        registers = Registers(context, builder, dtype)
        operands = [
            value
            if isinstance(kind, Vector)
            else registers.splat(context.cast(builder, value, kind, dtype))
            for kind, value in zip(signature.args, values)
        ]
        return emit(registers, *operands)

    if arity == 1:
        type_callable(function)(lambda context: lambda a: result(a))
        lower_builtin(function, Vector)(lower)
    else:
        type_callable(function)(lambda context: lambda a, b: result(a, b))
        for kinds in (Vector, Vector), (Vector, types.Number), (types.Number, Vector):
            lower_builtin(function, *kinds)(lower)


lanewise(operator.add, 2, lambda r, a, b: r.builder.fadd(a, b, flags=FASTMATH))
lanewise(operator.sub, 2, lambda r, a, b: r.builder.fsub(a, b, flags=FASTMATH))
lanewise(operator.mul, 2, lambda r, a, b: r.builder.fmul(a, b, flags=FASTMATH))
