"""The linker's entries in `rnnner gradcheck`."""

import numpy as np

from rnnner.linking.encoder import Bags, Encoder
from rnnner.linking.ranker import NONE, Choices, Ranker


def ranker_case() -> tuple[Ranker, tuple[Choices, np.ndarray, np.ndarray]]:
    """Four names: one has no candidate, one has no right one, and one cue occurs twice."""
    rng = np.random.default_rng(0)
    cues = np.array([[0, 1], [1, 1], [2, NONE], [NONE, NONE], [3, 0], [4, NONE]], np.int32)
    x = rng.normal(size=(6, 4)) * (rng.random((6, 4)) < 0.8)
    choices = Choices(np.array([0, 3, 3, 5, 6], np.int32), x, cues)
    gold, weight = np.array([1, NONE, NONE, 0]), np.array([1.0, 1.0, 0.5, 2.0])
    return Ranker.new(4, 3, 5, rng, np.float64), (choices, gold, weight)


def encoder_case() -> tuple[Encoder, tuple[Bags, np.ndarray]]:
    """Three pairs of names, two of them of one concept. Some names share a piece."""
    starts, pieces = np.array([0, 2, 3, 6, 8, 10, 11]), np.array([0, 1, 2, 3, 4, 0, 2, 5, 1, 2, 4])
    bags = Bags(starts, pieces, np.linspace(0.3, 1, len(pieces)))
    return Encoder(np.zeros((6, 3)), np.float64), (bags, np.array([7, 8, 7]))
