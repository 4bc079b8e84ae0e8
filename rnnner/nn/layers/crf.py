"""The linear-chain CRF: the paper's sentence-level log-likelihood (equation 6), and Viterbi.

    z [T, K]   the score of each tag at each token      A [K, K]   the score of going from i to j

    score(y) = Σ_t z[t, y_t] + A[y_t-1, y_t]            for a sequence of tags y
    log_z    = log Σ_y exp(score(y))
    p(y)     = exp(score(y) - log_z)
    loss     = log_z - score(gold)                      summed over sentences

A score of -inf forbids. The recursions below take K² exponentials a token. `tuned/lattice.py` has
twins that take K, which `fast` selects, as do more than 16 tags. The tests hold the two together.
"""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

import numpy as np

from rnnner.nn.coercion import floats, gold_tags, weights
from rnnner.nn.packing import checked_offsets
from rnnner.nn.parameter import Parameter
from rnnner.nn.tuned.jit import allocating_kernel, kernel
from rnnner.nn.tuned.lattice import FastLattice

Array = np.ndarray
NEGLIGIBLE = 1e-12  # a smaller gradient would decay into subnormal floats, which are very slow
_FEW_TAGS = 16


@allocating_kernel
def score(z: Array, A: Array, y: Array) -> float:
    total = z[0, y[0]]
    for t in range(1, len(z)):
        total += A[y[t - 1], y[t]] + z[t, y[t]]
    return total


@allocating_kernel
def logsumexp(v: Array) -> float:
    """log Σ exp(v), shifted by the largest v so that it cannot overflow."""
    top = v.max()
    return top if top == -np.inf else top + np.log(np.exp(v - top).sum())


@allocating_kernel
def alphas(z: Array, A: Array) -> Array:
    """alpha[t, j] is the log of Σ exp(score) over the beginnings that reach tag j at token t."""
    (T, K), alpha = z.shape, z.copy()  # alpha[0] = z[0]
    for t in range(1, T):
        for j in range(K):
            alpha[t, j] = z[t, j] + logsumexp(alpha[t - 1] + A[:, j])
    return alpha


@allocating_kernel
def betas(z: Array, A: Array) -> Array:
    """beta[t, i] is the same over the endings that follow tag i at token t."""
    (T, K), beta = z.shape, np.zeros(z.shape)  # beta[T - 1] = 0
    for t in range(T - 2, -1, -1):
        for i in range(K):
            beta[t, i] = logsumexp(A[i] + z[t + 1] + beta[t + 1])
    return beta


@allocating_kernel
def marginals(z: Array, A: Array) -> tuple[float, Array, Array]:
    """log_z; tags[t, j] = p(y_t = j); and pairs[i, j] = Σ_t p(y_t-1 = i, y_t = j)."""
    (T, K), alpha, beta = z.shape, alphas(z, A), betas(z, A)
    log_z = logsumexp(alpha[T - 1])
    tags, pairs = np.exp(alpha + beta - log_z), np.zeros((K, K))
    for t in range(1, T):
        for i in range(K):
            for j in range(K):
                pairs[i, j] += np.exp(alpha[t - 1, i] + A[i, j] + z[t, j] + beta[t, j] - log_z)
    return log_z, tags, pairs


@kernel
def fill_gradients(
    dz: Array, dA: Array, tags: Array, pairs: Array, offsets: Array, gold: Array, dloss: float
) -> None:
    """What the model expects, less what the gold tags show:

    dz[t, j] = p(y_t = j) - [gold_t = j]
    dA[i, j] = Σ_t p(y_t-1 = i, y_t = j) - [gold_t-1 = i and gold_t = j]
    """
    K = len(dA)
    for i in range(K):
        for j in range(K):
            dA[i, j] = dloss * pairs[i, j]
    for s in range(len(offsets) - 1):
        for t in range(offsets[s], offsets[s + 1]):
            for j in range(K):
                error = tags[t, j] - (j == gold[t])
                dz[t, j] = 0.0 if abs(error) < NEGLIGIBLE else dloss * error
            if t > offsets[s]:
                dA[gold[t - 1], gold[t]] -= dloss


@allocating_kernel
def best_path(z: Array, A: Array) -> Array:
    """Viterbi: `alphas` with a maximum for the sum, and then back by the i that won."""
    (T, K), delta = z.shape, z.copy()
    for t in range(1, T):
        for j in range(K):
            delta[t, j] = z[t, j] + np.max(delta[t - 1] + A[:, j])
    y = np.empty(T, np.int64)
    y[T - 1] = np.argmax(delta[T - 1])
    for t in range(T - 1, 0, -1):
        y[t - 1] = np.argmax(delta[t - 1] + A[:, y[t]])
    return y


class Rules(NamedTuple):
    """Which tags may start a sentence, follow each other and end one: 0 if so, -inf if not."""

    first: Array  # [K]
    next: Array  # [K, K]
    last: Array  # [K]


class Marginals(NamedTuple):
    log_z: Array  # [S]
    tags: Array  # [N, K]  p(y_t = j)
    pairs: Array  # [K, K]  the expected count of each transition, over all sentences


class CRF:
    def __init__(
        self, A: Any, rules: Rules | None = None, dtype: Any = np.float64, *, fast: bool = False
    ) -> None:
        """`A` is the starting transitions, or the number of tags, for transitions of 0."""
        self.A = Parameter(
            np.zeros((A, A)) if isinstance(A, int | np.integer) else weights("CRF", A), dtype
        )
        self.parameters = {"A": self.A}
        K = len(self.A.value)
        self.rules = _checked(rules, self.A.value.shape)
        self.lattice = (FastLattice if fast or K > _FEW_TAGS else PlainLattice)(*self.rules)

    def forward(self, z: Array, offsets: Array, gold: Array) -> tuple[float, Callable[..., Array]]:
        """The loss, and its backward pass."""
        z, offsets = self.checked(z, offsets)
        gold = gold_tags(gold, *z.shape)
        loss, _, tags, pairs = self.lattice.sums(z, self.A.value, offsets, gold)

        def backward(dloss: float = 1.0) -> Array:
            dz, dA = np.empty(tags.shape, z.dtype), np.empty(pairs.shape, z.dtype)
            fill_gradients(dz, dA, tags, pairs, offsets, gold, float(dloss))
            self.A.grad = dA
            return dz

        return float(loss), backward

    def marginals(self, z: Array, offsets: Array) -> Marginals:
        z, offsets = self.checked(z, offsets)
        any_tags = np.zeros(len(z), np.int64)
        return Marginals(*self.lattice.sums(z, self.A.value, offsets, any_tags)[1:])

    def viterbi(self, z: Array, offsets: Array) -> Array:
        """The tags [N] of each sentence's best path."""
        z, offsets = self.checked(z, offsets)
        return self.lattice.best_paths(z, self.A.value, offsets)

    def checked(self, z: Array, offsets: Array) -> tuple[Array, Array]:
        z = floats("z", z, self.A.value.dtype, None, len(self.A.value))
        return z, checked_offsets(offsets, len(z))


class PlainLattice(Rules):
    """The functions above, on each sentence of a batch in turn."""

    def sums(
        self, z: Array, A: Array, offsets: Array, gold: Array
    ) -> tuple[float, Array, Array, Array]:
        """The loss, and the three parts of `Marginals`."""
        loss, log_z = 0.0, np.empty(len(offsets) - 1)
        tags, pairs, A = np.empty(z.shape), np.zeros(A.shape), A + self.next
        for s, (tokens, scores) in enumerate(self._sentences(z, offsets)):
            log_z[s], tags[tokens], own_pairs = marginals(scores, A)
            pairs += own_pairs
            loss += log_z[s] - score(scores, A, gold[tokens])
        return loss, log_z, tags, pairs

    def best_paths(self, z: Array, A: Array, offsets: Array) -> Array:
        paths = np.empty(len(z), np.int64)
        for tokens, scores in self._sentences(z, offsets):
            paths[tokens] = best_path(scores, A + self.next)
        return paths

    def _sentences(self, z: Array, offsets: Array) -> Iterator[tuple[slice, Array]]:
        """Each one's scores, with the rules for its two ends added in."""
        for start, end in zip(offsets, offsets[1:]):
            scores = z[start:end].astype(np.float64)
            scores[0] += self.first
            scores[-1] += self.last
            yield slice(start, end), scores


def _checked(rules: Any, shape: tuple[int, ...]) -> Rules:
    K = shape[0]
    if rules is None:
        rules = np.zeros(K), np.zeros((K, K)), np.zeros(K)
    if not isinstance(rules, tuple):
        raise TypeError(f"in CRF(A, rules, dtype), rules must be Rules or None, not {rules!r}")
    if (shapes := [shape, *map(np.shape, rules)]) != [(K, K), (K,), (K, K), (K,)]:
        raise ValueError(f"A must be square, and the rules of its size, not {shapes}")
    return Rules(*(np.array(part, np.float64, order="C") for part in rules))
