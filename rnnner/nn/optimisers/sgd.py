"""Plain gradient descent, which the paper's authors used for the word vectors."""

from collections.abc import Iterable
from typing import Any

from rnnner.nn.parameter import Parameter, Rows, add_rows, distinct
from rnnner.nn.tuned.elementwise import elementwise


@elementwise
def update(w: Any, g: Any, rate: Any) -> Any:
    return (w - rate * g,)


class SGD:
    def __init__(self, parameters: Iterable[Parameter], rate: float) -> None:
        self.rate, self._parameters = rate, distinct(parameters)

    def step(self) -> None:
        for parameter in self._parameters:
            if type(g := parameter.deferred_grad) is Rows:  # only the rows that were used move
                add_rows(parameter.value, g.ids, g.dy, -float(self.rate))
            else:
                update(parameter.value, parameter.grad, float(self.rate))
