"""The plain recurrent cell (equation 3). `recurrent.py` says what a cell is given.

h = tanh(x U + b + h_prev W)
"""

from typing import Any

from rnnner.nn import tanh

GATES, STATES = 1, 1
SHOWN = ()  # `explain` has no gate to show


def forward(xU: Any, hW: Any, prev: Any) -> Any:
    h = tanh(xU[0] + hW[0])
    return (h,), (h,)


def backward(dstate: Any, prev: Any, kept: Any) -> Any:
    (dh,), (h,) = dstate, kept
    da = dh * (1 - h * h)
    return (da,), (da,), (0,)  # h_prev acts only through W
