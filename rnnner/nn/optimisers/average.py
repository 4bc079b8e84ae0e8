"""A moving average of the weights, which tags better than the weights of any one step.

    mean += share × (w - mean)

The share starts at 1 and falls to 1 / span, so that the initial weights are soon forgotten.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import Any

from rnnner.nn.parameter import Parameter
from rnnner.nn.tuned.arrays import copy_of
from rnnner.nn.tuned.elementwise import elementwise

_EVERY = 4  # neighbouring steps barely differ, so most can be passed over


@elementwise
def update(mean: Any, w: Any, share: Any) -> Any:
    return (mean + share * (w - mean),)


class MovingAverage:
    def __init__(self, parameters: Iterable[Parameter], span: float) -> None:
        """The average reaches back over about `span` steps."""
        self._parameters, self._span, self._t = list(parameters), span, 0
        self._means = [copy_of(p.value, p.value.dtype) for p in self._parameters]

    def step(self) -> None:
        if self._t % _EVERY == 0:
            share = min(1.0, _EVERY / min(self._span, 1 + self._t / 5))
            for parameter, mean in zip(self._parameters, self._means):
                update(mean, parameter.value, share)
        self._t += 1

    @contextmanager
    def applied(self) -> Iterator[None]:
        """Within the block, the parameters hold their averages."""
        self._swap()
        try:
            yield
        finally:
            self._swap()

    def _swap(self) -> None:
        for k, parameter in enumerate(self._parameters):
            parameter.value, self._means[k] = self._means[k], parameter.value
