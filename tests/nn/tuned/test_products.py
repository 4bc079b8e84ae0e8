from itertools import product

import numpy as np
import pytest
from numpy.testing import assert_allclose

from rnnner.nn.tuned import products


@pytest.mark.parametrize("dtype", [np.float32, np.float64])
@pytest.mark.parametrize("addend", ["none", "row", "itself"])
@pytest.mark.parametrize("transposed", [False, True])
def test_every_edge_of_a_tile_matches_numpy_and_nothing_else_is_written(transposed, addend, dtype):
    rng = np.random.default_rng(0)
    tuned = products.multiply_transposed if transposed else products.multiply
    for M, K, N in product([1, 2, 3, 4, 5, 6, 7, 11, 97], [1, 16, 37], [1, 3, 16, 17, 64, 80, 101]):
        A = rng.normal(size=(M, K)).astype(dtype)
        B = rng.normal(size=(N, K) if transposed else (K, N)).astype(dtype)
        framed = rng.normal(size=(M + 2, N + 2)).astype(dtype)
        C, expected = framed[1:-1, 1:-1], framed.copy()
        D = {"none": None, "row": framed[:1, 1:-1], "itself": C}[addend]
        expected[1:-1, 1:-1] = A @ (B.T if transposed else B) + (0 if D is None else D)
        tuned(C, A, B, D)
        assert_allclose(framed, expected, atol=200 * np.finfo(dtype).eps, err_msg=str((M, K, N)))
