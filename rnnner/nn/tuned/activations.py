"""The functions that cells and optimisers are written with, on vectors.

The C library's functions take one number at a time. In float32 tanh is instead a ratio of
polynomials, x P(x²) / Q(x²), within 6e-7 of it. Float64, which the gradient checks use, is exact.
"""

from typing import Any

import numpy as np
from llvmlite import ir
from numba.core import cgutils

from rnnner.nn.tuned.jit import inline
from rnnner.nn.tuned.registers import LANE, Registers
from rnnner.nn.tuned.vector import lanewise

# A minimax fit, highest power first. Beyond the limit, tanh is within two roundings of 1.
_LIMIT = 8.3
_P = (1.116953334e-05, 2.927605617e-03, 1.290416554e-01, 1.0)
_Q = (2.375559460e-07, 2.353224194e-04, 2.372058211e-02, 4.623739362e-01, 1.0)
_TINY = 1e-30

exp, log, sqrt, maximum, minimum = np.exp, np.log, np.sqrt, np.maximum, np.minimum


def tanh(x: Any) -> Any:
    return np.tanh(x)


@inline
def sigmoid(x: Any) -> Any:
    """1 / (1 + exp(-x)), in a form that cannot overflow."""
    return 0.5 * tanh(0.5 * x) + 0.5


def emit_tanh(registers: Registers, x: Any) -> Any:
    builder = registers.builder
    if registers.type.element == ir.DoubleType():
        signature = ir.FunctionType(ir.DoubleType(), [ir.DoubleType()])
        exact = cgutils.get_or_insert_function(builder.module, signature, "tanh")
        for lane in map(LANE, range(registers.lanes)):
            value = builder.call(exact, [builder.extract_element(x, lane)])
            x = builder.insert_element(x, value, lane)
        return x
    for beyond, limit in (">", _LIMIT), ("<", -_LIMIT):  # a NaN passes through
        bound = registers.constant(limit)
        x = builder.select(builder.fcmp_ordered(beyond, x, bound), bound, x)
    square = builder.fmul(x, x)

    def horner(coefficients: tuple[float, ...]) -> Any:
        total = registers.constant(coefficients[0])
        for coefficient in coefficients[1:]:
            total = registers.apply("fmuladd", total, square, registers.constant(coefficient))
        return total

    return builder.fdiv(builder.fmul(x, horner(_P)), horner(_Q))


def emit_sqrt(registers: Registers, x: Any) -> Any:
    builder = registers.builder
    if registers.type.element == ir.DoubleType():
        return registers.apply("sqrt", x)
    # x / √x compiles to an estimate and one Newton step, at a third of the cost of a true root.
    root = registers.apply("sqrt", builder.fadd(x, registers.constant(_TINY)), flags=("fast",))
    return builder.fdiv(x, root, flags=("fast",))


lanewise(tanh, 1, emit_tanh)
