from itertools import pairwise, product

import numpy as np
import pytest
from scipy import sparse
from scipy.special import logsumexp

from experiments.baselines import lbfgs
from experiments.baselines.crf import Crf
from experiments.baselines.crfsuite import CrfSuite
from experiments.baselines.design import Design
from experiments.baselines.svm import Svm

K, F = 3, 6


def problem(lengths, seed=0):
    rng = np.random.default_rng(seed)
    matrix = (rng.random((sum(lengths), F)) < 0.5).astype(float)
    tags = (matrix @ rng.normal(size=(F, K)) + rng.gumbel(size=(len(matrix), K))).argmax(axis=1)
    X = Design(sparse.csr_array(matrix), sparse.csr_array(np.eye(F)), np.cumsum([0, *lengths]))
    return X, tags


def random_crf(order):
    rng = np.random.default_rng(1)
    return Crf(rng.normal(size=(F, K)), rng.normal(size=[K] * (order + 1)))


def score(crf, z, path):
    padded = (0,) * (crf.T.ndim - 2) + tuple(path)
    moves = zip(*(padded[i:] for i in range(crf.T.ndim)))
    return sum(z[t, tag] for t, tag in enumerate(path)) + sum(crf.T[move] for move in moves)


@pytest.mark.parametrize("order", [1, 2])
def test_loss_and_best_path_match_enumeration(order):
    X, tags = problem([1, 2, 5, 3])
    crf = random_crf(order)
    loss, best = 0.0, []
    for start, end in pairwise(X.offsets):
        z = X.dot(crf.W)[start:end]
        scores = {path: score(crf, z, path) for path in product(range(K), repeat=len(z))}
        loss += logsumexp(list(scores.values())) - scores[tuple(tags[start:end])]
        best += max(scores, key=scores.get)
    assert crf.loss_and_gradients(X, tags)[0] == pytest.approx(loss)
    assert crf.predict(X).tolist() == best


@pytest.mark.parametrize("order", [1, 2])
def test_gradients_match_central_differences(order):
    X, tags = problem([1, 2, 5, 3])
    crf = random_crf(order)
    for weights, gradient in zip((crf.W, crf.T), crf.loss_and_gradients(X, tags)[1:]):
        for index in np.ndindex(weights.shape):
            losses = []
            for step in (1e-5, -2e-5, 1e-5):
                weights[index] += step
                losses.append(crf.loss_and_gradients(X, tags)[0])
            assert gradient[index] == pytest.approx((losses[0] - losses[1]) / 2e-5, abs=1e-6)


def test_crfsuite_finds_the_same_tags_under_the_same_penalty_only():
    X, tags = problem([8] * 60)
    theirs = CrfSuite.fit(X, tags, penalty=10.0).predict(X)
    assert np.array_equal(Crf.fit(X, tags, K, penalty=10.0, order=1).predict(X), theirs)
    assert not np.array_equal(Crf.fit(X, tags, K, penalty=20.0, order=1).predict(X), theirs)


def test_the_svm_meets_its_optimality_condition(monkeypatch):
    monkeypatch.setattr(lbfgs, "TOLERANCE", 0.0)
    X, tags = problem([8] * 60)
    svm = Svm.fit(X, tags, K, penalty=2.0)
    matrix, y = X.atoms.toarray(), 2 * np.eye(K)[tags] - 1
    dual = np.maximum(0, 1 - y * (matrix @ svm.W)) / 2.0
    assert np.allclose(svm.W, matrix.T @ (dual * y), atol=1e-2)
    assert (svm.predict(X) == tags).mean() > np.bincount(tags).max() / len(tags)
