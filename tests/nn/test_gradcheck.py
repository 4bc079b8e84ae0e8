from types import SimpleNamespace

import numpy as np
import pytest

from rnnner.nn import Embedding, Parameter, Recurrent, gradcheck
from rnnner.nn.layers import rnn


class Scale:
    def __init__(self, fault=1.0, size=1.0):
        self.parameters, self.fault, self.size = {"w": Parameter([1.0, -2.0, 3.0])}, fault, size

    def forward(self, x):
        w = self.parameters["w"]

        def backward(dy):
            w.grad = self.fault * self.size * (dy * x).sum(axis=0, keepdims=True)
            return self.size * dy * w.value

        return self.size * x * w.value, backward


X = np.random.default_rng(0).normal(size=(4, 3))


def test_a_students_right_layer_passes():
    errors = gradcheck.check_layer(Scale(), X)
    assert errors.keys() == {"w", "input"}
    assert max(errors.values()) < gradcheck.TOLERANCE


@pytest.mark.parametrize("size", [1, 1e-12])
@pytest.mark.parametrize("fault", [1.00001, -1, 0, np.nan])
def test_a_wrong_gradient_is_caught_and_named(fault, size):
    errors = gradcheck.check_layer(Scale(fault, size), X)
    assert errors["input"] < gradcheck.TOLERANCE < errors["w"]


def test_gradients_that_are_all_zero_do_not_pass():
    assert gradcheck.check_layer(Scale(size=0), X)["w"] == np.inf


def test_float32_is_refused():
    with pytest.raises(ValueError, match="needs float64"):
        gradcheck.check_layer(Scale(), X.astype(np.float32))


def forgetful_backward(dstate, prev, kept):
    (dh,) = dstate
    return (dh,), (dh,), (0 * dh,)  # tanh's derivative is missing


def test_a_wrong_cell_is_caught():
    cell = type("Cell", (), vars(rnn) | {"backward": forgetful_backward})
    layer = Recurrent(cell, 3, 2, np.random.default_rng(0))
    assert min(gradcheck.check_layer(layer, X, np.array([0, 4])).values()) > 1e-3


@pytest.mark.parametrize("x", [[[1.0, 2.0, 3.0]], [[1, 2, 3]], np.array([[1, 2, 3]]), ((1, 2, 3),)])
def test_the_input_is_checked_in_any_form(x):
    class Doubled(Scale):
        def forward(self, x):
            y, backward = super().forward(x)
            return y, lambda dy: 2 * backward(dy)

    assert gradcheck.check_layer(Doubled(), x)["input"] == pytest.approx(0.5)


def test_ids_are_not_nudged_and_a_missing_gradient_is_named():
    assert list(gradcheck.check_layer(Embedding(X), [0, 2])) == ["M"]
    silent = SimpleNamespace(parameters={}, forward=lambda x: (x, lambda dy: None))
    with pytest.raises(ValueError, match="must return the gradient by the input"):
        gradcheck.check_layer(silent, X)
