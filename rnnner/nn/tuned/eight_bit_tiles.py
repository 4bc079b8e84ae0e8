"""The inner loops of `eight_bit.py`: rounding a row, and a tile of whole-number sums.

Each 32-bit lane of an operand holds a group of small numbers, and one step adds the products of
two groups to the lane's sum. Recent processors have an instruction for groups of four bytes. AVX2
adds the products of bytes only in 16 bits, which hold four of them: 4 × (BIAS + MOST) × MOST < 2¹⁵.
The portable step takes groups of two 16-bit numbers, which LLVM turns into SSE2's `pmaddwd`.
"""

import math
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from rnnner.nn.tuned.registers import FEATURES, INDEX, LANE, REGISTER_BYTES, Registers
from rnnner.nn.tuned.tiles import Tile

MOST, LEAST_STEP = 63, np.float32(1e-30)
_OF_AVX2 = "llvm.x86.avx2.pmadd.ub.sw"

if {64: "+avx512vnni", 32: "+avxvnni"}.get(REGISTER_BYTES) in FEATURES:
    _INSTRUCTION = f"llvm.x86.avx512.vpdpbusd.{8 * REGISTER_BYTES}"
elif "+avx2" in FEATURES and REGISTER_BYTES == 32:
    _INSTRUCTION = _OF_AVX2
elif "+dotprod" in FEATURES:
    _INSTRUCTION = "llvm.aarch64.neon.sdot.v4i32.v16i8"
else:
    _INSTRUCTION = ""
BIAS = MOST + 1 if "x86" in _INSTRUCTION else 0  # these take their first operand unsigned
AT_ONCE = 2 if _INSTRUCTION == _OF_AVX2 else 1  # groups in a step
WHOLE, GROUP = (np.int8, 4) if _INSTRUCTION else (np.int16, 2)
_SMALL = ir.IntType(32 // GROUP)


@intrinsic(prefer_literal=True)
def stack(typing: Any, kind: Any, rows: Any, columns: Any) -> Any:
    """A matrix of constant shape that lasts until the kernel returns."""
    matrix, shape = types.Array(kind.dtype, 2, "C"), (rows.literal_value, columns.literal_value)

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        size, array = kind.dtype.bitwidth // 8, context.make_array(matrix)(context, builder)
        context.populate_array(
            array,
            data=cgutils.alloca_once(builder, context.get_value_type(kind.dtype), math.prod(shape)),
            shape=[INDEX(length) for length in shape],
            strides=[INDEX(shape[1] * size), INDEX(size)],
            itemsize=size,
            meminfo=None,
        )
        return array._getvalue()

    return matrix(kind, rows, columns), emit


@intrinsic
def round_row(typing: Any, a: Any, row: Any, A: Any, i: Any) -> Any:
    """Round A[i] into the groups of a[row], to the end of its last vector. Returns the step."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        r = Registers(context, builder, A.dtype)
        source, K = r.address(A, values[2], values[3], INDEX(0)), r.shape(A, values[2])[1]
        target = builder.bitcast(r.address(a, values[0], values[1], INDEX(0)), _SMALL.as_pointer())
        largest = cgutils.alloca_once_value(builder, r.zero)

        def widen(k: Any, mask: Any) -> None:
            size, most = (
                r.apply("fabs", r.load(builder.gep(source, [k]), mask)),
                builder.load(largest),
            )
            builder.store(
                builder.select(builder.fcmp_ordered(">", size, most), size, most), largest
            )

        r.along(K, widen)
        most = r.call(
            f"llvm.vector.reduce.fmax.{r.suffix}",
            r.type.element,
            [builder.load(largest)],
            ("nnan",),
        )
        step, least = builder.fdiv(most, most.type(MOST)), most.type(float(LEAST_STEP))
        step = builder.select(builder.fcmp_ordered(">", step, least), step, least)
        inverse = r.splat(builder.fdiv(most.type(1), step))

        def store(k: Any, mask: Any) -> None:
            scaled = builder.fmul(r.load(builder.gep(source, [k]), mask), inverse)
            whole = builder.fptosi(r.apply("rint", scaled, flags=()), ir.VectorType(LANE, r.lanes))
            small = builder.trunc(
                builder.add(whole, r.splat(LANE(BIAS))), ir.VectorType(_SMALL, r.lanes)
            )
            builder.store(
                small, builder.bitcast(builder.gep(target, [k]), small.type.as_pointer()), align=1
            )

        r.along(K, store)
        return step

    return A.dtype(a, types.intp, A, types.intp), emit


@intrinsic(prefer_literal=True)
def eight_bit_tile(
    typing: Any,
    C: Any,
    a: Any,
    b: Any,
    D: Any,
    i: Any,
    j: Any,
    height: Any,
    width: Any,
    edge: Any,
    row_steps: Any,
    start: Any,
    column_steps: Any,
) -> Any:
    """As `tiles.tile`, where `a` and `row_steps` hold only this tile's rows."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> None:
        t, whole = Tile(context, builder, signature, values), Registers(context, builder, b.dtype)
        columns = [builder.add(t.j, INDEX(k * t.lanes)) for k in range(t.width)]
        masks = [t.mask(builder.sub(t.N, c)) if edge.literal_value else None for c in columns]

        def vectors(r: Registers, kind: Any, matrix: Any, row: Any) -> list[Any]:
            return [r.load(t.address(kind, matrix, row, c), m) for c, m in zip(columns, masks)]

        first = vectors(whole, start, values[10], INDEX(0))
        sums = t.sums(lambda row, k: first[k])
        with cgutils.for_range_slice(builder, INDEX(0), t.shape(*t.B)[0], INDEX(AT_ONCE)) as (g, _):
            places = [builder.add(g, INDEX(k)) for k in range(AT_ONCE)]
            right = list(zip(*(vectors(whole, *t.B, k) for k in places)))
            for n, row_sums in enumerate(sums):
                left = [whole.splat(builder.load(t.address(*t.A, INDEX(n), k))) for k in places]
                for total, groups in zip(row_sums, right):
                    builder.store(_add_products(whole, builder.load(total), left, groups), total)
        steps = context.make_array(row_steps)(context, builder, values[9]).data
        for k, (column, mask) in enumerate(zip(columns, masks)):
            step = t.load(t.address(column_steps, values[11], INDEX(0), column), mask)
            addend = t.zero if types.none == D else t.load(t.address(*t.D, INDEX(0), column), mask)
            for n, (row, row_sums) in enumerate(zip(t.rows, sums)):
                total = builder.sitofp(builder.load(row_sums[k]), t.type)
                total = builder.fmul(total, t.splat(builder.load(builder.gep(steps, [INDEX(n)]))))
                total = t.apply("fmuladd", total, step, addend, flags=())
                t.store(total, t.address(*t.C, row, column), mask)

    kinds = C, a, b, D, types.intp, types.intp, height, width, edge, row_steps, start, column_steps
    return types.none(*kinds), emit


def _add_products(r: Registers, total: Any, lefts: Any, rights: Any) -> Any:
    builder, count = r.builder, r.lanes * GROUP
    if "vpdpbusd" in _INSTRUCTION:
        return r.call(_INSTRUCTION, r.type, [total, *lefts, *rights])
    small, wide = ir.VectorType(_SMALL, count), ir.VectorType(LANE, count)
    pairs = [[builder.bitcast(groups, small) for groups in pair] for pair in zip(lefts, rights)]
    if _INSTRUCTION == _OF_AVX2:
        halves = ir.VectorType(ir.IntType(16), count // 2)
        fours = builder.add(*(r.call(_INSTRUCTION, halves, pair) for pair in pairs))
        ones = halves([1] * halves.count)
        return builder.add(total, r.call("llvm.x86.avx2.pmadd.wd", r.type, [fours, ones]))
    if _INSTRUCTION:
        return r.call(_INSTRUCTION, r.type, [total, *pairs[0]])
    products = builder.mul(*(builder.sext(groups, wide) for groups in pairs[0]))
    evens, odds = (r.pick(products, products, range(first, count, 2)) for first in (0, 1))
    return builder.add(total, builder.add(evens, odds))
