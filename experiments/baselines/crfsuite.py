"""CRFsuite on the same matrix and the same loss: an outside check of the first-order CRF."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pycrfsuite

from experiments.baselines.design import Design
from experiments.baselines.lbfgs import PERIOD, TOLERANCE


@dataclass(frozen=True)
class CrfSuite:
    model: bytes

    @classmethod
    def fit(cls, X: Design, tags: np.ndarray, penalty: float) -> "CrfSuite":
        settings = {
            "c2": penalty,
            "period": PERIOD,
            "delta": TOLERANCE,
            "feature.possible_states": True,  # a weight for every tag, as in Crf
            "feature.possible_transitions": True,
        }
        trainer = pycrfsuite.Trainer("lbfgs", settings, verbose=False)
        for items, labels in zip(_sentences(X), np.split(tags.astype(str), X.offsets[1:-1])):
            trainer.append(items, labels.tolist())
        with TemporaryDirectory() as folder:
            path = Path(folder, "model")
            trainer.train(str(path))
            return cls(path.read_bytes())

    def predict(self, X: Design) -> np.ndarray:
        tagger = pycrfsuite.Tagger()
        with tagger.open_inmemory(self.model):
            return np.array([int(tag) for items in _sentences(X) for tag in tagger.tag(items)])


def _sentences(X: Design) -> Iterator[list[list[str]]]:
    names = np.array([str(column) for column in range(X.width)], dtype=object)
    matrix = X.atoms @ X.features
    for first, last in pairwise(X.offsets):
        rows = pairwise(matrix.indptr[first : last + 1])
        yield [names[matrix.indices[start:end]].tolist() for start, end in rows]
