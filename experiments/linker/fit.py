"""Training a ranker."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from rnnner.linking.ranker import Choices, Ranker, Weights
from rnnner.linking.search.features import CUES
from rnnner.linking.search.ragged import starts_of
from rnnner.nn.optimisers.adagrad import Adagrad
from rnnner.nn.optimisers.adam import Adam

Array = np.ndarray
_BATCH = 128


class Recipe(NamedTuple):
    hidden: int
    epochs: int
    rate: float
    cues: int = 1
    cue_rate: float = 0.0


BY_NAME = Recipe(48, 12, 0.01, CUES, 0.08)
BY_CONTEXT = Recipe(24, 15, 0.01)


class Lessons(NamedTuple):
    choices: Choices
    gold: Array
    weight: Array

    def take(self, questions: Array) -> "Lessons":
        starts, x, cues = self.choices
        sizes = np.diff(starts)[questions]
        new = starts_of(sizes)
        rows = np.arange(new[-1]) + np.repeat(starts[questions] - new[:-1], sizes)
        return Lessons(
            Choices(new, x[rows], cues[rows]), self.gold[questions], self.weight[questions]
        )


def fit(lessons: Lessons, recipe: Recipe, rng: np.random.Generator) -> Weights:
    """Adam with a falling rate. The cues take Adagrad's steps, which stay small for a rare one."""
    ranker = Ranker.new(lessons.choices.x.shape[1], recipe.hidden, recipe.cues, rng, np.float32)
    *dense, table = ranker.parameters.values()
    adam, adagrad = Adam(dense, recipe.rate, clip=1e9), Adagrad([table], recipe.cue_rate)
    Q = len(lessons.gold)
    batches = [
        batch
        for _ in range(recipe.epochs)
        for batch in np.array_split(rng.permutation(Q), 1 + Q // _BATCH)
    ]
    for step, batch in enumerate(batches):
        adam.rate = recipe.rate * (1 - step / len(batches))
        ranker.forward(*lessons.take(batch))[1](1.0)
        adam.step()
        adagrad.step()
    return ranker.weights._replace(t=(ranker.weights.t * 64).round() / 64)  # so that it packs well


def joined(parts: Sequence[Lessons]) -> Lessons:
    sizes = np.concatenate([np.diff(part.choices.starts) for part in parts])
    x, cues = (np.concatenate([part.choices[k] for part in parts]) for k in (1, 2))
    gold, weight = (np.concatenate([part[k] for part in parts]) for k in (1, 2))
    return Lessons(Choices(starts_of(sizes), x, cues), gold, weight)
