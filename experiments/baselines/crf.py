"""A linear-chain CRF of order 1 or 2, on the package's forward algorithm and Viterbi.

    score(y) = Σ_t (X W)[t, y_t] + T[y_{t-order}, ..., y_t]
    loss     = log Σ_y exp score(y) - score(gold) + penalty (|W|² + |T|²)

Order 2 is a first-order chain over pairs: state K a + b says that the tag is b and the one
before was a. A sentence starts as if after tag 0.
"""

from dataclasses import dataclass

import numpy as np

from experiments.baselines.design import Design
from experiments.baselines.lbfgs import minimise
from rnnner.nn import CRF


@dataclass(frozen=True)
class Crf:
    W: np.ndarray  # [features, K]
    T: np.ndarray  # [K] * (order + 1)

    @classmethod
    def fit(cls, X: Design, tags: np.ndarray, K: int, penalty: float, order: int) -> "Crf":
        split = X.width * K

        def unpack(theta: np.ndarray) -> Crf:
            return cls(theta[:split].reshape(-1, K), theta[split:].reshape([K] * (order + 1)))

        def objective(theta: np.ndarray) -> tuple[float, np.ndarray]:
            loss, dW, dT = unpack(theta).loss_and_gradients(X, tags)
            gradient = np.concatenate([dW.ravel(), dT.ravel()])
            return loss + penalty * theta @ theta, gradient + 2 * penalty * theta

        return unpack(minimise(objective, split + K ** (order + 1)))

    def predict(self, X: Design) -> np.ndarray:
        z, A = self._chain(X)
        return CRF(A, fast=True).viterbi(z, X.offsets) % len(self.T)

    def loss_and_gradients(
        self, X: Design, tags: np.ndarray
    ) -> tuple[float, np.ndarray, np.ndarray]:
        """The negative log-likelihood; its gradients are expected counts less observed ones."""
        z, A = self._chain(X)
        chain = CRF(A, fast=True)
        loss, backward = chain.forward(z, X.offsets, self._states(tags, X.offsets))
        dz, dA = backward(), chain.A.dense_grad()
        dW = X.transposed_dot(dz @ self._last_tags().T)
        return loss, dW, dA[self._moves()]

    def _chain(self, X: Design) -> tuple[np.ndarray, np.ndarray]:
        """The scores of states and of moves between them."""
        z = X.dot(self.W) @ self._last_tags()
        z[X.offsets[:-1], len(self.T) :] = -np.inf
        A = np.full((z.shape[1], z.shape[1]), -np.inf)
        A[self._moves()] = self.T
        return z, A

    def _last_tags(self) -> np.ndarray:
        """[K, states]: 1 where the state ends in the tag."""
        K = len(self.T)
        return np.tile(np.eye(K), K ** (self.T.ndim - 2))

    def _moves(self) -> tuple[np.ndarray, np.ndarray]:
        """For each entry of T, the state left (its last tag dropped) and entered (its first)."""
        entries = np.arange(self.T.size).reshape(self.T.shape)
        return entries // len(self.T), entries % self.T[0].size

    def _states(self, tags: np.ndarray, offsets: np.ndarray) -> np.ndarray:
        if self.T.ndim == 2:
            return tags
        before = np.roll(tags, 1)
        before[offsets[:-1]] = 0
        return len(self.T) * before + tags
