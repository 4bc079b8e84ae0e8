"""Reading equations from a Python function, by calling it once on symbols.

A symbol does no arithmetic. It notes each operation, so `1 - h * h` leaves the steps

    0 input    1 multiply 0 0    2 constant 1.0    3 subtract 2 1

and each step has one way to be written in vector instructions. A mistake in the equations is
therefore an ordinary Python exception at its own line, and never reaches the compiler.
"""

from collections.abc import Callable, Sequence
from numbers import Real
from typing import Any, NamedTuple, NoReturn

import numpy as np

from rnnner.nn.tuned.activations import emit_sqrt, emit_tanh
from rnnner.nn.tuned.jit import FASTMATH
from rnnner.nn.tuned.registers import Registers

Step = tuple[Any, ...]


class Formula(NamedTuple):
    """A function from tuples of vectors to tuples of vectors."""

    steps: tuple[Step, ...]
    inputs: tuple[int, ...]  # the length of each argument
    outputs: tuple[tuple[int, ...], ...]  # the step behind each vector of each result

    def emit(self, registers: Registers, inputs: Sequence[Any]) -> list[list[Any]]:
        values = list(inputs)
        for name, *operands in self.steps[len(values) :]:
            if name == "constant":
                values.append(registers.constant(*operands))
            else:
                values.append(_OPERATIONS[name](registers, *(values[k] for k in operands)))
        return [[values[k] for k in output] for output in self.outputs]


def trace(function: Callable[..., Any], *inputs: int) -> Formula:
    """The formula of a function whose arguments are tuples of these lengths."""
    steps: list[Step] = []
    results = function(*(tuple(Symbol(steps, "input") for _ in range(n)) for n in inputs))
    outputs = tuple(tuple(_index(steps, vector) for vector in result) for result in results)
    return Formula(tuple(steps), inputs, outputs)


class Symbol(np.lib.mixins.NDArrayOperatorsMixin):
    """Stands for a vector. Its operators, like NumPy's functions, arrive at `__array_ufunc__`."""

    def __init__(self, steps: list[Step], *step: Any) -> None:
        self._steps, self._index = steps, len(steps)
        steps.append(step)

    def __array_ufunc__(self, ufunc: Any, method: str, *operands: Any, **options: Any) -> "Symbol":
        (changed,) = options.pop("out", [None])
        if ufunc.__name__ not in _OPERATIONS or method != "__call__" or options:
            _refuse(ufunc.__name__)
        result = Symbol(self._steps, ufunc.__name__, *(_index(self._steps, x) for x in operands))
        if changed is None:
            return result
        changed._index = result._index  # `+=` and its like
        return changed

    def __array_function__(self, function: Any, *_: Any) -> NoReturn:
        _refuse(function.__name__)

    def __bool__(self) -> NoReturn:
        raise TypeError(
            "a vector is neither true nor false: write maximum and minimum (from rnnner.nn) for "
            "max and min, and multiply by a comparison in place of `if`"
        )

    def __float__(self) -> NoReturn:
        raise TypeError("a vector is not one number: take exp, log, sqrt and tanh from rnnner.nn")

    def __repr__(self) -> str:
        return f"<the vector of step {self._index}: {self._steps[self._index][0]}>"


def _index(steps: list[Step], value: Any) -> int:
    if isinstance(value, Real):
        value = Symbol(steps, "constant", float(value))
    if not isinstance(value, Symbol):
        raise TypeError(f"expected a vector or a number, not {type(value).__name__}")
    return value._index


def _refuse(name: str) -> NoReturn:
    raise TypeError(
        f"{name} cannot be compiled: use + - * / ** < >, abs, numbers, and sigmoid, tanh, exp, "
        "log, sqrt, maximum and minimum; or set NUMBA_DISABLE_JIT=1 to look at real arrays"
    )


def _comparison(sign: str) -> Callable[..., Any]:
    """1 where it holds, and 0 elsewhere."""
    return lambda r, a, b: r.builder.select(
        r.builder.fcmp_ordered(sign, a, b), r.constant(1.0), r.zero
    )


def _extreme(sign: str) -> Callable[..., Any]:
    """As in NumPy, a NaN on either side is the result."""
    return lambda r, a, b: r.builder.select(
        r.builder.or_(r.builder.fcmp_ordered(sign, a, b), r.builder.fcmp_unordered("!=", a, a)),
        a,
        b,
    )


_OPERATIONS: dict[str, Callable[..., Any]] = {
    "add": lambda r, a, b: r.builder.fadd(a, b, flags=FASTMATH),
    "subtract": lambda r, a, b: r.builder.fsub(a, b, flags=FASTMATH),
    "multiply": lambda r, a, b: r.builder.fmul(a, b, flags=FASTMATH),
    "divide": lambda r, a, b: r.builder.fdiv(a, b),
    "power": lambda r, a, b: r.apply("pow", a, b),  # LLVM turns whole powers into products
    "square": lambda r, a: r.builder.fmul(a, a, flags=FASTMATH),
    "negative": lambda r, a: r.builder.fneg(a),
    "positive": lambda r, a: a,
    "absolute": lambda r, a: r.apply("fabs", a),
    "exp": lambda r, a: r.apply("exp", a),
    "log": lambda r, a: r.apply("log", a),
    "sqrt": emit_sqrt,
    "tanh": emit_tanh,
    "maximum": _extreme(">"),
    "minimum": _extreme("<"),
    "greater": _comparison(">"),
    "greater_equal": _comparison(">="),
    "less": _comparison("<"),
    "less_equal": _comparison("<="),
    "equal": _comparison("=="),
}
