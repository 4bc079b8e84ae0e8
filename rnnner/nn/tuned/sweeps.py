"""Running a formula along arrays, one register at a time, with no temporary array.

    sweep(results, arguments, size, ahead)

Each argument and result is a contiguous array that holds its vectors end to end, `size` numbers
each: an LSTM's four gates, say. An argument may also be a number. A result may overwrite an
argument. `ahead` is None, or the next call's first argument, which is fetched meanwhile.
"""

from collections.abc import Callable
from functools import cache
from typing import Any

from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from rnnner.nn.tuned.formulas import Formula
from rnnner.nn.tuned.registers import INDEX, Registers

Sweep = Callable[[tuple[Any, ...], tuple[Any, ...], int, Any], None]


@cache
def compiled_sweep(formula: Formula) -> Sweep:
    @intrinsic
    def sweep(typing: Any, results: Any, arguments: Any, size: Any, ahead: Any) -> Any:
        arrays = [kind for kind in (*results, *arguments) if not isinstance(kind, types.Number)]
        if any((kind.layout, kind.dtype) != ("C", results[0].dtype) for kind in arrays):
            return None
        return types.none(results, arguments, types.intp, ahead), (
            lambda *lowering: _Emitter(formula, *lowering).loop()
        )

    return sweep


class _Emitter(Registers):
    def __init__(
        self, formula: Formula, context: Any, builder: Any, signature: Any, values: Any
    ) -> None:
        self.dtype = signature.args[0][0].dtype
        super().__init__(context, builder, self.dtype)
        self.formula, self.size = formula, values[2]
        results, arguments = (
            zip(signature.args[k], cgutils.unpack_tuple(builder, values[k])) for k in (0, 1)
        )
        self.results = [self.places(*x, len(n)) for x, n in zip(results, formula.outputs)]
        self.arguments = [
            self.places(*x, n) for x, n in zip(arguments, formula.inputs, strict=True)
        ]
        self.ahead = []
        if signature.args[3] != types.none:
            self.ahead = self.places(signature.args[3], values[3], formula.inputs[0])

    def places(self, kind: Any, value: Any, count: int) -> list[Any]:
        """Where each of an array's vectors starts. A number is a register already."""
        context, builder = self.context, self.builder
        if isinstance(kind, types.Number):
            return [self.splat(context.cast(builder, value, kind, self.dtype))]
        array = context.make_array(kind)(context, builder, value)
        misfit = builder.icmp_signed("!=", array.nitems, builder.mul(self.size, INDEX(count)))
        with cgutils.if_unlikely(builder, misfit):
            context.call_conv.return_user_exc(builder, ValueError, ("the arrays' sizes differ",))
        return [builder.gep(array.data, [builder.mul(self.size, INDEX(k))]) for k in range(count)]

    def loop(self) -> None:
        self.along(self.size, self.step)

    def step(self, j: Any, mask: Any) -> None:
        for place in self.ahead:
            self.prefetch(self.builder.gep(place, [j]))
        inputs = [
            place if place.type == self.type else self.load(self.builder.gep(place, [j]), mask)
            for places in self.arguments
            for place in places
        ]
        for places, vectors in zip(self.results, self.formula.emit(self, inputs)):
            for place, vector in zip(places, vectors):
                self.store(vector, self.builder.gep(place, [j]), mask)
