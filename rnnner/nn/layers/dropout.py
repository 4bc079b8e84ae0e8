"""Dropout: in training, each number is zeroed with probability `rate`, and the rest scaled up.

y = x * mask        dx = dy * mask        mask is 0 or 1 / (1 - rate)
"""

import numpy as np

from rnnner.nn.coercion import FLOAT32, FLOAT64, floats
from rnnner.nn.parameter import Backward
from rnnner.nn.tuned.masks import masked


def dropout(
    x: np.ndarray, rate: float, rng: np.random.Generator | None
) -> tuple[np.ndarray, Backward]:
    """With no `rng`, as when tagging, nothing is dropped."""
    if not 0 <= rate < 1:
        raise ValueError(f"dropout's rate must be at least 0 and under 1, not {rate}")
    if rng is None or not rate:
        return x, _unchanged
    x = floats("x", x, FLOAT32 if np.asarray(x).dtype == FLOAT32 else FLOAT64, None, None)
    seed = int(rng.integers(2**32))  # the same seed gives the same mask

    def times_mask(values: np.ndarray) -> np.ndarray:
        return masked(floats("dy", values, x.dtype, *x.shape), seed, rate, 1 / (1 - rate))

    return times_mask(x), times_mask


def _unchanged(dy: np.ndarray) -> np.ndarray:
    return dy
