"""Adagrad (Duchi et al. 2011), as the paper's authors ran it.

A weight's steps shrink as its gradients add up. The 1 stands where others put a tiny epsilon.
"""

from collections.abc import Iterable
from typing import Any

from rnnner.nn.parameter import Parameter, distinct
from rnnner.nn.tuned.activations import sqrt
from rnnner.nn.tuned.arrays import zeros_like
from rnnner.nn.tuned.elementwise import elementwise_update


@elementwise_update
def update(w: Any, squares: Any, g: Any, rate: Any) -> Any:
    squares = squares + g * g
    w = w - rate * (g / (1 + sqrt(squares)))
    return w, squares


class Adagrad:
    def __init__(self, parameters: Iterable[Parameter], rate: float) -> None:
        self.rate = rate
        by_size = sorted(distinct(parameters), key=lambda p: p.value.size)  # kinder to the cache
        self._squares = [(p, zeros_like(p.value)) for p in by_size]

    def step(self) -> None:
        update(self._squares, float(self.rate))  # for each parameter
