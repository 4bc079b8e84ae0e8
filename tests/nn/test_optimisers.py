import numpy as np
import pytest
from numpy.testing import assert_allclose

from rnnner.nn import SGD, Embedding, Parameter
from rnnner.nn.optimisers.adagrad import Adagrad
from rnnner.nn.optimisers.adam import Adam
from rnnner.nn.optimisers.average import MovingAverage
from rnnner.nn.parameter import Outer

TOLERANCES = [(np.float64, 1e-12), (np.float32, 2e-6)]


@pytest.mark.parametrize(("dtype", "tolerance"), TOLERANCES)
@pytest.mark.parametrize("tokens", [1, 23, 200])  # 200 takes the unfused way
def test_adagrad_follows_its_equation(tokens, dtype, tolerance):
    rng = np.random.default_rng(0)
    w, squares = rng.normal(size=(19, 117)), 0
    parameter = Parameter(w, dtype)
    optimiser = Adagrad([parameter], 0.05)
    for _ in range(3):
        x, dy = (rng.normal(size=(tokens, n)).astype(dtype) for n in w.shape)
        x[:, 0] = 0  # a weight with no gradient yet must stay put
        parameter.grad = Outer(x, dy)
        optimiser.step()
        g = x.T.astype(float) @ dy
        squares += g * g
        w = w - 0.05 * g / (1 + np.sqrt(squares))
    assert_allclose(parameter.value, w, atol=tolerance)


@pytest.mark.parametrize(("dtype", "tolerance"), TOLERANCES)
def test_adam_follows_its_equation_and_clips_by_the_joint_norm(dtype, tolerance):
    rng = np.random.default_rng(0)
    w, m, v = rng.normal(size=(2, 3, 21)), 0, 0
    parameters = [Parameter(matrix, dtype) for matrix in w]
    optimiser = Adam(parameters, 0.01, clip=5)
    for t, scale in enumerate([0.1, 10, 1], 1):
        g = (scale * rng.normal(size=w.shape)).astype(dtype)
        parameters[0].grad, parameters[1].grad = g
        optimiser.step()
        g = g * min(1, 5 / np.linalg.norm(g))
        m, v = 0.9 * m + 0.1 * g, 0.999 * v + 0.001 * g * g
        w = w - 0.01 * (m / (1 - 0.9**t)) / (np.sqrt(v / (1 - 0.999**t)) + 1e-8)
    assert_allclose([p.value for p in parameters], w, atol=tolerance)


def test_the_average_lags_by_its_span_and_is_only_lent():
    parameter = Parameter(np.zeros(3))
    average = MovingAverage([parameter], span=40)
    for step in range(1001):
        parameter.value[:] = step
        average.step()
    with average.applied():
        assert_allclose(parameter.value, 1000 - 40, atol=5)
    assert (parameter.value == 1000).all()


def test_sgd_steps_alike_on_rows_and_on_a_gradient_written_out():
    for read_first in False, True:
        layer = Embedding(np.zeros((3, 1)))
        layer.forward([2, 0, 2])[1]([[1], [2], [4]])
        assert not read_first or layer.M.grad.any()
        SGD([layer.M, layer.M], 0.5).step()
        assert layer.M.value.tolist() == [[-1], [0], [-2.5]]


def test_adam_clips_only_if_asked_and_takes_a_layers_dict():
    w = Parameter([0.0])
    optimiser = Adam({"w": w}, 0.1)
    for w.grad in [0.0], [1e6]:
        optimiser.step()
    assert w.value.item() == pytest.approx(-0.1 * (1 / 1.9) / (1 / 1.999) ** 0.5)
