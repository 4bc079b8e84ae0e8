import numpy as np
import pytest
from numpy.testing import assert_allclose
from scipy.special import expit

from rnnner.nn.tuned.activations import sigmoid, sqrt, tanh
from rnnner.nn.tuned.jit import kernel
from rnnner.nn.tuned.lanes import load, store, width


@kernel
def activations(out, x):
    size = x.shape[1]
    for j in range(0, size, width(x)):
        (v,) = load(x, 0, j, size, 1)
        store(out, 0, j, size, (tanh(v), sigmoid(v), sqrt(v * v)))


def run(x):
    out = np.full((2, 3 * len(x)), 7, x.dtype)
    activations(out, x[None])
    assert (out[1] == 7).all()  # the last, partial vector is masked
    return out[0].reshape(3, -1)


@pytest.mark.parametrize(("dtype", "tolerance"), [(np.float32, 6e-7), (np.float64, 1e-15)])
def test_they_match_numpy(dtype, tolerance):
    x = np.concatenate([np.linspace(-20, 20, 200_001), [1e-10, 1e15, -1e15]]).astype(dtype)
    ours, exact = run(x), x.astype(float)
    assert_allclose(ours[0], np.tanh(exact), rtol=tolerance)
    assert_allclose(ours[1], expit(exact), rtol=0, atol=tolerance)
    assert_allclose(ours[2], abs(exact), rtol=tolerance)


def test_a_nan_is_not_hidden():
    assert np.isnan(run(np.array([np.nan], np.float32))).all()
