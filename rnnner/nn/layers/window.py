"""The window network (Collobert et al. 2011): one hidden layer over neighbouring words, here five.

q[t] = x[t-2] : x[t-1] : x[t] : x[t+1] : x[t+2]       a learned pad stands beyond either end
h[t] = tanh(q[t] U + b)

da = dh (1 - h²)       dq = da Uᵀ       each part of dq[t] goes back to where it was read
"""

from typing import Any

import numpy as np

from rnnner.nn.coercion import floats
from rnnner.nn.layers.linear import Linear
from rnnner.nn.packing import checked_offsets
from rnnner.nn.parameter import Backward, Parameter, uniform
from rnnner.nn.tuned.activations import tanh
from rnnner.nn.tuned.elementwise import elementwise
from rnnner.nn.tuned.jit import kernel


class Window:
    def __init__(
        self, D: int, H: int, rng: np.random.Generator, dtype: Any = np.float64, *, words: int = 5
    ) -> None:
        if words < 1 or words % 2 == 0:
            raise ValueError(f"a window is an odd number of words, not {words}")
        self.outputs, self.words = H, words
        self.pad = Parameter(uniform(rng, 2, D), dtype)  # before the start, after the end
        self.hidden = Linear(uniform(rng, words * D, H), dtype)
        self.parameters = {"U": self.hidden.W, "b": self.hidden.b, "pad": self.pad}

    def forward(self, x: np.ndarray, offsets: np.ndarray) -> tuple[np.ndarray, Backward]:
        pad = self.pad.value
        x = floats("x", x, pad.dtype, None, pad.shape[1])
        (N, D), offsets = x.shape, checked_offsets(offsets, len(x))
        q = np.empty((N, self.words * D), x.dtype)
        _read_windows(q, x, pad, offsets)
        h, hidden_backward = self.hidden.forward(q)
        _tanh_forward(h)

        def backward(dh: np.ndarray) -> np.ndarray:
            da = floats("dh", dh, h.dtype, N, self.outputs).copy()
            _tanh_backward(da, h)
            dx, dpad = np.zeros((N, D), x.dtype), np.zeros((2, D), x.dtype)
            _return_windows(hidden_backward(da), dx, dpad, offsets)
            self.pad.grad = dpad
            return dx

        return h.copy(), backward


@kernel
def _read_windows(q: np.ndarray, x: np.ndarray, pad: np.ndarray, offsets: np.ndarray) -> None:
    D, words = x.shape[1], q.shape[1] // x.shape[1]
    for s in range(len(offsets) - 1):
        start, end = offsets[s], offsets[s + 1]
        for t in range(start, end):
            for k in range(words):
                at = t + k - words // 2
                word = pad[0] if at < start else pad[1] if at >= end else x[at]
                part = q[t, k * D :]
                for d in range(D):
                    part[d] = word[d]


@kernel
def _return_windows(dq: np.ndarray, dx: np.ndarray, dpad: np.ndarray, offsets: np.ndarray) -> None:
    D, words = dx.shape[1], dq.shape[1] // dx.shape[1]
    for s in range(len(offsets) - 1):
        start, end = offsets[s], offsets[s + 1]
        for t in range(start, end):
            for k in range(words):
                at = t + k - words // 2
                dword = dpad[0] if at < start else dpad[1] if at >= end else dx[at]
                dpart = dq[t, k * D :]
                for d in range(D):
                    dword[d] += dpart[d]


@elementwise
def _tanh_forward(a: Any) -> Any:
    return (tanh(a),)


@elementwise
def _tanh_backward(dh: Any, h: Any) -> Any:
    return (dh * (1 - h * h),)
