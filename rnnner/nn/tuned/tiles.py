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

from rnnner.nn.tuned.registers import INDEX, LANE, Registers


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

    def fetch_results(self) -> None:
        """Have the tile's part of C in the cache by the time that it is stored."""
        for row in self.rows if len(self.rows) > 1 else ():  # a lone row is there already
            for k in range(self.width):
                column = self.builder.add(self.j, INDEX(k * self.lanes))
                self.prefetch(self.address(*self.C, row, column))

    def accumulate(self, sums: Any, left: Callable[[Any], Any], right: list[Any]) -> None:
        for row, row_sums in zip(self.rows, sums):
            a = left(row)
            for total, b in zip(row_sums, right):
                self.builder.store(self.apply("fmuladd", a, b, self.builder.load(total)), total)


@intrinsic(prefer_literal=True)
def tile(
    typing: Any, C: Any, A: Any, B: Any, D: Any, i: Any, j: Any, height: Any, width: Any, edge: Any
) -> Any:
    """C = A B + D on `height` rows from i and `width` vectors from j, masked if at the `edge`."""

    def emit(context: Any, builder: Any, signature: Any, values: Any) -> None:
        t = Tile(context, builder, signature, values)
        columns = [builder.add(t.j, INDEX(k * t.lanes)) for k in range(t.width)]
        masks = [t.mask(builder.sub(t.N, c)) if edge.literal_value else None for c in columns]

        def vector(address: Any, k: int) -> Any:
            return builder.gep(address, [INDEX(k * t.lanes)])

        def initial(row: Any, k: int) -> Any:
            return t.zero if types.none == D else t.load(vector(t.addend(row, t.j), k), masks[k])

        sums = t.sums(initial)
        t.fetch_results()
        with cgutils.for_range(builder, t.K) as loop:
            start = t.address(*t.B, loop.index, t.j)
            right = [t.load(vector(start, k), mask) for k, mask in enumerate(masks)]
            t.accumulate(
                sums, lambda row: t.splat(builder.load(t.address(*t.A, row, loop.index))), right
            )
        for row, row_sums in zip(t.rows, sums):
            for k, total in enumerate(row_sums):
                t.store(builder.load(total), vector(t.address(*t.C, row, t.j), k), masks[k])

    return types.none(C, A, B, D, types.intp, types.intp, height, width, edge), emit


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
