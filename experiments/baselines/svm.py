"""A linear soft-margin SVM that labels each token alone, one tag against the rest.

    loss = Σ_t Σ_k max(0, 1 - y[t, k] (X W)[t, k])² + penalty |W|²

where y[t, k] is 1 if token t has tag k, else -1. The hinge is squared, which makes it smooth
enough for L-BFGS. Every token has a lexicon tag, so those features serve as the bias.
"""

from dataclasses import dataclass

import numpy as np

from experiments.baselines.design import Design
from experiments.baselines.lbfgs import minimise


@dataclass(frozen=True)
class Svm:
    W: np.ndarray  # [features, K]

    @classmethod
    def fit(cls, X: Design, tags: np.ndarray, K: int, penalty: float) -> "Svm":
        def separate(y: np.ndarray) -> np.ndarray:
            def objective(w: np.ndarray) -> tuple[float, np.ndarray]:
                slack = np.maximum(0, 1 - y * X.dot(w))
                loss = slack @ slack + penalty * w @ w
                return loss, 2 * (penalty * w - X.transposed_dot(y * slack))

            return minimise(objective, X.width)

        return cls(np.column_stack([separate(np.where(tags == k, 1.0, -1.0)) for k in range(K)]))

    def predict(self, X: Design) -> np.ndarray:
        return X.dot(self.W).argmax(axis=1)
