"""The inner loops of the matrix products: a tile of the result, summed in registers.

A tile that overhangs the last row repeats that row, and so stores the same numbers twice. That
costs less than compiling a tile of every height.
"""

from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from rnnner.nn.tuned.arrays import CACHE_LINE
from rnnner.nn.tuned.formulas import Formula
from rnnner.nn.tuned.registers import INDEX, LANE, REGISTER_BYTES, Registers

_ROWS_AHEAD = 4


class Tile(Registers):
    """What all kinds of tile know: the operands of C = A B + D, and their rows."""

    def __init__(self, context: Any, builder: Any, signature: Any, values: Any) -> None:
        super().__init__(context, builder, signature.args[0].dtype)
        self.C, self.A, self.B, self.D = list(zip(signature.args, values))[:4]
        i, self.j = values[4:6]
        height, self.width = (literal.literal_value for literal in signature.args[6:8])
        self.M, self.N = self.shape(*self.C)
        self.K = self.shape(*self.A)[1]
        self.rows = self.run(i, height, self.M)

    def run(self, first: Any, count: int, end: Any) -> list[Any]:
        """first, first + 1, ..., held under `end`."""
        last = self.builder.sub(end, INDEX(1))
        return [self.smaller(self.builder.add(first, INDEX(k)), last) for k in range(count)]

    def addend(self, row: Any, column: Any) -> Any:
        """Where D[row, column] is. A D of one row serves for all rows."""
        last = self.builder.sub(self.shape(*self.D)[0], INDEX(1))
        return self.address(*self.D, self.smaller(row, last), column)

    def sums(self, initial: Callable[[Any, int], Any]) -> list[list[Any]]:
        return [
            [cgutils.alloca_once_value(self.builder, initial(row, k)) for k in range(self.width)]
            for row in self.rows
        ]

    def fetch(self, matrix: tuple[Any, Any]) -> None:
        """Have the tile's part of a matrix in the cache by the time that the sums are done."""
        for row in self.rows if len(self.rows) > 1 else ():  # a lone row is there already
            for k in range(self.width):
                column = self.builder.add(self.j, INDEX(k * self.lanes))
                self.prefetch(self.address(*matrix, row, column))

    def accumulate(self, sums: Any, left: Callable[[Any], Any], right: list[Any]) -> None:
        for row, row_sums in zip(self.rows, sums):
            a = left(row)
            for total, b in zip(row_sums, right):
                self.builder.store(self.apply("fmuladd", a, b, self.builder.load(total)), total)

    def masks(self, edge: Any) -> list[Any]:
        columns = [self.builder.add(self.j, INDEX(k * self.lanes)) for k in range(self.width)]
        return [self.mask(self.builder.sub(self.N, c)) if edge else None for c in columns]

    def vector(self, first: Any, k: int) -> Any:
        """Where the k-th vector from an address is."""
        return self.builder.gep(first, [INDEX(k * self.lanes)])

    def add_product(self, sums: Any, masks: list[Any]) -> None:
        """sums += A B"""
        builder = self.builder
        with cgutils.for_range(builder, self.K) as loop:
            if len(self.rows) == 1:  # each number of B is used once, so waiting for it is the cost
                later = self.address(*self.B, builder.add(loop.index, INDEX(_ROWS_AHEAD)), self.j)
                for k in range(0, self.width, CACHE_LINE // REGISTER_BYTES):
                    self.prefetch(self.vector(later, k), level=1)
            start = self.address(*self.B, loop.index, self.j)
            right = [self.load(self.vector(start, k), mask) for k, mask in enumerate(masks)]
            self.accumulate(
                sums,
                lambda row: self.splat(builder.load(self.address(*self.A, row, loop.index))),
                right,
            )


@intrinsic(prefer_literal=True)
def tile(
    typing: Any, C: Any, A: Any, B: Any, D: Any, i: Any, j: Any, height: Any, width: Any, edge: Any
) -> Any:
    """C = A B + D on `height` rows from i and `width` vectors from j, masked if at the `edge`."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> None:
        t = Tile(context, builder, signature, values)
        masks = t.masks(edge.literal_value)

        def initial(row: Any, k: int) -> Any:
            return t.zero if types.none == D else t.load(t.vector(t.addend(row, t.j), k), masks[k])

        sums = t.sums(initial)
        t.fetch(t.C)
        t.add_product(sums, masks)
        for row, row_sums in zip(t.rows, sums):
            for k, total in enumerate(row_sums):
                t.store(builder.load(total), t.vector(t.address(*t.C, row, t.j), k), masks[k])

    return types.none(C, A, B, D, types.intp, types.intp, height, width, edge), emit


def updating_tile(update: Formula) -> Any:
    """A `tile` that does C, D = update(C, D, A B, rate). It must not overhang the last row."""

    @intrinsic(prefer_literal=True)
    def updating(
        typing: Any,
        C: Any,
        A: Any,
        B: Any,
        D: Any,
        i: Any,
        j: Any,
        height: Any,
        width: Any,
        edge: Any,
        rate: Any,
    ) -> Any:
        def emit(context: Any, builder: Any, signature: Any, values: Any) -> None:
            t = Tile(context, builder, signature, values)
            masks, sums = t.masks(edge.literal_value), t.sums(lambda row, k: t.zero)
            rates = t.splat(context.cast(builder, values[9], rate, C.dtype))
            t.fetch(t.C)
            t.fetch(t.D)
            t.add_product(sums, masks)
            for row, row_sums in zip(t.rows, sums):
                for k, (total, mask) in enumerate(zip(row_sums, masks)):
                    places = [t.vector(t.address(*matrix, row, t.j), k) for matrix in (t.C, t.D)]
                    inputs = [
                        *(t.load(place, mask) for place in places),
                        builder.load(total),
                        rates,
                    ]
                    for place, (result,) in zip(places, update.emit(t, inputs)):
                        t.store(result, place, mask)

        return types.none(C, A, B, D, types.intp, types.intp, height, width, edge, rate), emit

    return updating


@intrinsic(prefer_literal=True)
def dot_tile(
    typing: Any, C: Any, A: Any, B: Any, D: Any, i: Any, j: Any, height: Any, width: Any
) -> Any:
    """C = A Bᵀ + D on `height` rows from i and `width` columns from j, as dot products of rows."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> None:
        t = Tile(context, builder, signature, values)
        columns = t.run(t.j, t.width, t.N)
        sums = t.sums(lambda row, k: t.zero)

        def step(k: Any, mask: Any) -> None:
            right = [t.load(t.address(*t.B, column, k), mask) for column in columns]
            t.accumulate(sums, lambda row: t.load(t.address(*t.A, row, k), mask), right)

        t.along(t.K, step)

        results = []  # all are loaded before any is stored: D may be C, and rows may repeat
        for row, row_sums in zip(t.rows, sums):
            totals = _add_lanes(t, [builder.load(total) for total in row_sums])
            for k, column in enumerate(columns):
                total = builder.extract_element(totals, LANE(k))
                if types.none != D:
                    total = builder.fadd(total, builder.load(t.addend(row, column)))
                results.append((total, t.address(*t.C, row, column)))
        for total, address in results:
            builder.store(total, address)

    return types.none(C, A, B, D, types.intp, types.intp, height, width), emit


def _add_lanes(t: Tile, vectors: list[Any]) -> ir.Value:
    """Lane k of the result is the sum of vectors[k]. Their number is a power of two."""
    count = len(vectors)
    while len(vectors) > 1:
        pairs = zip(vectors[::2], vectors[1::2])
        vectors = [t.pick(a, b, range(2 * a.type.count)) for a, b in pairs]
    (joined,) = vectors
    while (size := joined.type.count) > count:
        evens, odds = (t.pick(joined, joined, range(first, size, 2)) for first in (0, 1))
        joined = t.builder.fadd(evens, odds)
    return joined
