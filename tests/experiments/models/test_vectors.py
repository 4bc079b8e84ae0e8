from itertools import product

import numpy as np
from numpy.testing import assert_allclose
from scipy import sparse

from experiments.models import subwords
from experiments.models.enrich import name_counts
from rnnner.formats.vectors import Vectors


def test_the_regression_finds_the_ridge_solution():
    rng = np.random.default_rng(0)
    X, Y = (rng.random((40, 8)) < 0.3).astype(np.float32), rng.normal(size=(40, 3))
    exact = np.linalg.solve(X.T @ X + subwords._RIDGE * np.eye(8), X.T @ Y)
    assert_allclose(subwords._ridge(sparse.csr_array(X), Y.astype(np.float32)), exact, atol=1e-5)


def test_a_new_word_lies_with_those_that_end_as_it_does():
    stems, endings = ["nephr", "hepat", "gastr", "arthr"], ["itis", "ectomy"]
    words = [stem + ending for stem, ending in product(stems, endings)]
    known = Vectors(words, np.tile(np.eye(2, dtype=np.float32), (4, 1)))
    found = subwords.with_subwords(known, ["dermitis", "dermectomy"])
    assert found.words == [*words, "dermitis", "dermectomy"]
    assert_allclose(found.matrix[-2:], [[1, -1], [-1, 1]], atol=1e-3)


def test_a_word_is_counted_by_its_place_in_names():
    names = ["Breast Cancer", "breast cancer", "Cancer, Lung", "Skin Cancers", "Gout"]
    found = name_counts(["cancer", "breast", "gout", "the"], names)
    assert_allclose(np.expm1(found[:, :3]), [[3, 2, 0], [1, 0, 1], [1, 0, 0], [0, 0, 0]])
    assert found[:, 3:].tolist() == [[0, 2], [0, 2], [3, 2], [0, 0]]
