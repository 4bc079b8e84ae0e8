"""Emitting LLVM code that works on whole vector registers.

The vectors are LLVM's portable ones, so the same source serves AVX-512, AVX2 and NEON. They are
spelled out because LLVM's vectoriser stops at 256 bits, and ends every loop with scalar steps.
"""

from collections.abc import Callable
from typing import Any

import llvmlite.binding as llvm
import numba
from llvmlite import ir
from numba.core import cgutils
from numba.core.codegen import get_host_cpu_features

from rnnner.nn.tuned.jit import FASTMATH

INDEX = ir.IntType(64)
LANE = ir.IntType(32)


def _features() -> list[str]:
    """What the processor that Numba compiles for can do, such as "+avx512f"."""
    chosen = numba.config.CPU_FEATURES  # if none are, Numba still heeds NUMBA_ENABLE_AVX=0
    return (get_host_cpu_features() if chosen is None else chosen).split(",")


FEATURES = _features()
_ON_X86 = llvm.get_process_triple().startswith("x86_64")
REGISTER_BYTES = 64 if "+avx512f" in FEATURES else 32 if _ON_X86 else 16
REGISTER_COUNT = 16 if REGISTER_BYTES == 32 else 32
# A tile's rows and vectors. Its sums take three quarters of the registers.
TALL, WIDE = (5, 5) if REGISTER_COUNT == 32 else (4, 3)


def lane_count(dtype: Any) -> int:
    return REGISTER_BYTES * 8 // dtype.bitwidth


class Registers:
    """Vector instructions on one type of number."""

    def __init__(self, context: Any, builder: Any, dtype: Any) -> None:
        self.context, self.builder = context, builder
        self.lanes = lane_count(dtype)
        self.type = ir.VectorType(context.get_value_type(dtype), self.lanes)
        self.zero = ir.Constant(self.type, None)
        self.suffix = f"v{self.lanes}{dtype.name[0]}{dtype.bitwidth}"
        self._alignment = dtype.bitwidth // 8

    def address(self, matrix_type: Any, matrix: Any, row: Any, column: Any) -> Any:
        fields = self.context.make_array(matrix_type)(self.context, self.builder, matrix)
        return cgutils.get_item_pointer(
            self.context, self.builder, matrix_type, fields, [row, column]
        )

    def shape(self, matrix_type: Any, matrix: Any) -> list[Any]:
        fields = self.context.make_array(matrix_type)(self.context, self.builder, matrix)
        return cgutils.unpack_tuple(self.builder, fields.shape)

    def smaller(self, a: Any, b: Any) -> Any:
        return self.builder.select(self.builder.icmp_signed("<", a, b), a, b)

    def pick(self, a: Any, b: Any, lanes: Any) -> Any:
        """The given lanes of a and b laid end to end."""
        lanes = list(lanes)
        return self.builder.shuffle_vector(a, b, ir.VectorType(LANE, len(lanes))(lanes))

    def splat(self, scalar: Any) -> Any:
        empty = ir.Constant(ir.VectorType(scalar.type, self.lanes), ir.Undefined)
        one = self.builder.insert_element(empty, scalar, LANE(0))
        return self.pick(one, one, [0] * self.lanes)

    def constant(self, value: float) -> Any:
        return self.splat(self.type.element(value))

    def mask(self, count: Any) -> Any:
        """True in the first `count` lanes."""
        limit = self.builder.trunc(self.smaller(count, INDEX(self.lanes)), LANE)
        numbers = ir.VectorType(LANE, self.lanes)(list(range(self.lanes)))
        return self.builder.icmp_signed("<", numbers, self.splat(limit))

    def along(self, size: Any, step: Callable[[Any, Any], None]) -> None:
        """Emit `step(first, mask)` for each vector of `size` numbers. Only the last has a mask."""
        builder = self.builder
        left_over = builder.and_(size, INDEX(self.lanes - 1))
        whole = builder.sub(size, left_over)
        with cgutils.for_range_slice(builder, INDEX(0), whole, INDEX(self.lanes)) as (first, _):
            step(first, None)
        with builder.if_then(cgutils.is_not_null(builder, left_over)):
            step(whole, self.mask(left_over))

    def load(self, address: Any, mask: Any = None) -> Any:
        pointer = self.builder.bitcast(address, self.type.as_pointer())
        if mask is None:
            return self.builder.load(pointer, align=self._alignment)
        arguments = [pointer, LANE(self._alignment), mask, self.zero]
        return self.call(f"llvm.masked.load.{self.suffix}.p0", self.type, arguments)

    def store(self, value: Any, address: Any, mask: Any = None) -> None:
        pointer = self.builder.bitcast(address, self.type.as_pointer())
        if mask is None:
            self.builder.store(value, pointer, align=self._alignment)
        else:
            arguments = [value, pointer, LANE(self._alignment), mask]
            self.call(f"llvm.masked.store.{self.suffix}.p0", ir.VoidType(), arguments)

    def prefetch(self, address: Any, level: int = 2) -> None:
        """Start bringing an address into the first- or second-level cache."""
        pointer = self.builder.bitcast(address, cgutils.voidptr_t)
        for_reading, keep_close, data = LANE(0), LANE(4 - level), LANE(1)
        self.call("llvm.prefetch.p0", ir.VoidType(), [pointer, for_reading, keep_close, data])

    def apply(self, name: str, *values: Any, flags: tuple[str, ...] = FASTMATH) -> Any:
        """One of LLVM's lane-wise functions, such as `sqrt` or `fmuladd`."""
        return self.call(f"llvm.{name}.{self.suffix}", self.type, list(values), flags)

    def call(self, name: str, result: Any, arguments: list[Any], flags: Any = ()) -> Any:
        signature = ir.FunctionType(result, [argument.type for argument in arguments])
        function = cgutils.get_or_insert_function(self.builder.module, signature, name)
        return self.builder.call(function, arguments, fastmath=flags)
