"""One run of a recurrent network that sees no right context, as a job for the runner."""

from typing import Any
from unittest.mock import patch

import numpy as np

from experiments.tables.neural import train_and_score
from rnnner.model import network
from rnnner.nn.layers.recurrent import Recurrent
from rnnner.nn.parameter import Backward


def train_left_only(**settings: Any) -> dict[str, Any]:
    with patch.object(network, "Recurrent", LeftToRight):
        return train_and_score(**settings)


class LeftToRight(Recurrent):
    """A recurrent layer whose right-to-left half is silent in training.

    The output layer starts at zero, so its weights on that half stay zero for tagging too.
    """

    def forward(self, x: np.ndarray, offsets: np.ndarray) -> tuple[np.ndarray, Backward]:
        h, backward = super().forward(x, offsets)
        heard = np.repeat(np.array([1, 0], h.dtype), h.shape[1] // 2)
        return h * heard, lambda dh: backward(dh * heard)
