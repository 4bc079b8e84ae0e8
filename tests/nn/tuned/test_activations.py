import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.special import expit

from rnnner.nn.tuned.activations import sigmoid, sqrt, tanh
from rnnner.nn.tuned.elementwise import elementwise


@elementwise
def activations(a, b, c):
    return tanh(a), sigmoid(b), sqrt(c * c)


def run(x):
    out = np.tile(np.append(x, x.dtype.type(7)), (3, 1))
    activations(*out[:, :-1])
    assert (out[:, -1] == 7).all()  # the last, partial vector is masked
    return out[:, :-1]


@pytest.mark.parametrize(("dtype", "tolerance"), [(np.float32, 6e-7), (np.float64, 1e-15)])
def test_they_match_numpy(dtype, tolerance):
    x = np.concatenate([np.linspace(-20, 20, 200_001), [1e-10, 1e15, -1e15]]).astype(dtype)
    ours, exact = run(x), x.astype(float)
    assert_allclose(ours[0], np.tanh(exact), rtol=tolerance)
    assert_allclose(ours[1], expit(exact), rtol=0, atol=tolerance)
    assert_allclose(ours[2], abs(exact), rtol=tolerance)


def test_a_nan_is_not_hidden():
    assert np.isnan(run(np.array([np.nan], np.float32))).all()


def test_arrays_of_different_sizes_are_refused():
    with pytest.raises(ValueError):
        activations(*(np.zeros(n, np.float32) for n in (4, 4, 6)))
