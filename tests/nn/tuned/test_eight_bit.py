from itertools import product

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from rnnner.nn.tuned.eight_bit import in_eight_bits, multiply_eight_bit, plain_eight_bit


def normal(rng, *shape):
    return rng.normal(size=shape).astype(np.float32)


@pytest.mark.parametrize("addend", [False, True])
def test_every_edge_matches_whole_number_arithmetic_and_nothing_else_is_written(addend):
    rng = np.random.default_rng(0)
    for M, K, N in product([1, 4, 5, 6, 7, 31], [1, 3, 16, 37, 185], [1, 16, 17, 80, 101]):
        A, B, D = normal(rng, M, K), normal(rng, K, N), normal(rng, 1, N) if addend else None
        framed = normal(rng, M + 2, N + 2)
        expected = framed.copy()
        plain_eight_bit(expected[1:-1, 1:-1], A, in_eight_bits(B), D)
        multiply_eight_bit(framed[1:-1, 1:-1], A, in_eight_bits(B), D)
        assert_allclose(framed, expected, atol=1e-4, err_msg=str((M, K, N)))
        exact = A @ B + (D if addend else 0)
        assert_allclose(framed[1:-1, 1:-1], exact, atol=0.12 * np.sqrt(K))


@pytest.mark.parametrize(("a", "b"), list(product([-3, 3], [-2, 2])))
def test_the_longest_rows_at_their_extremes_do_not_overflow(a, b):
    A, B = np.full((7, 256), a, np.float32), np.full((256, 20), b, np.float32)
    A[1], B[:, 1] = 0, 0
    C = np.empty((9, 22), np.float32)[1:-1, 1:-1]
    multiply_eight_bit(C, A, in_eight_bits(B), None)
    assert_allclose(C, A @ B, rtol=1e-6)
    longer = np.ones((257, 1), np.float32)
    assert in_eight_bits(longer) is longer


def test_a_row_does_not_depend_on_its_neighbours():
    rng = np.random.default_rng(0)
    A, B = normal(rng, 9, 80), in_eight_bits(normal(rng, 80, 320))
    together, alone = np.empty((2, 11, 322), np.float32)[:, 1:-1, 1:-1]
    multiply_eight_bit(together, A, B, None)
    for i in range(len(A)):
        multiply_eight_bit(alone[i : i + 1], A[i : i + 1], B, None)
    assert_array_equal(together, alone)
