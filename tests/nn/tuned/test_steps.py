from itertools import product

import numpy as np
import pytest
from numpy.testing import assert_allclose

from rnnner.nn.tuned.steps import add_step_transposed, step_product


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
@pytest.mark.parametrize("transposed", [False, True])
def test_either_way_of_reading_matches_numpy_and_nothing_else_is_written(transposed, dtype):
    rng = np.random.default_rng(0)
    for M, K, N, t in product([1, 2], [1, 16, 37], [1, 7, 8, 80, 101, 400, 915], [0, 1]):
        A = rng.normal(size=(M, K)).astype(dtype)
        B = rng.normal(size=(N, K) if transposed else (K, N)).astype(dtype)
        framed = rng.normal(size=(M + 2, N + 2)).astype(dtype)
        C, expected = framed[1:-1, 1:-1], framed.copy()
        expected[1:-1, 1:-1] = C + A @ B.T if transposed else A @ B
        (add_step_transposed if transposed else step_product)(C, A, B, t)
        assert_allclose(framed, expected, atol=200 * np.finfo(dtype).eps, err_msg=str((M, K, N, t)))
