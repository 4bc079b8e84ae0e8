"""A gradient is a plain array of the parameter's own, however a layer is used."""

import copy
import pickle
from types import SimpleNamespace

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from rnnner import nn
from rnnner.training.gradient_cases import layer_cases

CASES = [case for case in layer_cases() if case.name != "dropout"]
EACH_LAYER = pytest.mark.parametrize("case", CASES, ids=lambda case: case.name)
X = np.random.default_rng(0).normal(size=(4, 3))


def passes(layer, inputs, spoil=lambda *arrays: None):
    inputs = [array.copy() for array in inputs]
    y, backward = layer.forward(*inputs)
    dy = np.cos(np.arange(np.size(y))).reshape(np.shape(y))
    spoil(y, *inputs)
    dx = backward(dy)
    spoil(dy)
    return [0 if dx is None else dx, *(p.grad for p in layer.parameters.values())]


@EACH_LAYER
def test_a_caller_may_overwrite_its_arrays_at_any_time(case):
    def spoil(*arrays):
        for array in arrays:
            np.asarray(array)[...] = 1

    layer = nn.gradcheck.randomise(case.layer)
    for spoiled, clean in zip(passes(layer, case.inputs, spoil), passes(layer, case.inputs)):
        assert_array_equal(spoiled, clean)
    for parameter in layer.parameters.values():
        assert type(parameter.grad) is np.ndarray and parameter.grad.shape == parameter.value.shape


@EACH_LAYER
@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda x: pickle.loads(pickle.dumps(x))])
def test_a_copy_computes_the_same_with_weights_of_its_own(case, duplicate):
    layer = nn.gradcheck.randomise(case.layer)
    expected, twin = passes(layer, case.inputs), duplicate(layer)
    nn.gradcheck.randomise(layer, seed=1)
    for ours, theirs in zip(passes(twin, case.inputs), expected):
        assert_array_equal(ours, theirs)


def test_a_step_by_hand():
    layer = nn.Linear([[1], [2]])
    assert not layer.W.grad.any()
    layer.forward([[3, 4]])[1]([[1]])
    layer.W.value -= 0.1 * layer.W.grad
    assert np.linalg.norm(layer.W.grad) == 5
    assert_allclose(layer.W.value, [[0.7], [1.6]])


@EACH_LAYER
@pytest.mark.parametrize("optimiser", [nn.SGD, nn.Adagrad, nn.Adam])
def test_clipping_in_place_reaches_the_optimiser(case, optimiser):
    layer = nn.gradcheck.randomise(case.layer)
    before = [parameter.value.copy() for parameter in layer.parameters.values()]
    y, backward = layer.forward(*case.inputs)
    backward(np.ones(np.shape(y)))
    for parameter in layer.parameters.values():
        np.clip(parameter.grad, 0, 0, out=parameter.grad)
    optimiser(layer.parameters.values(), 1.0).step()
    for parameter, value in zip(layer.parameters.values(), before):
        assert_allclose(parameter.value, value, atol=1e-12)


def test_an_assigned_gradient_is_copied():
    w, grad = nn.Parameter([1.0]), np.ones((1, 1))
    w.grad = grad
    w.grad *= 3
    assert (w.grad.item(), grad.item()) == (3, 1)


def test_a_residual_layer_that_works_in_place_passes_its_check():
    linear = nn.Linear(X[:3])

    def forward(x):
        y, linear_backward = linear.forward(x)
        x += y

        def backward(dy):
            dy += linear_backward(dy)
            return dy

        return x, backward

    residual = SimpleNamespace(parameters=linear.parameters, forward=forward)
    assert max(nn.gradcheck.check_layer(residual, X).values()) < nn.gradcheck.TOLERANCE


def test_a_layer_used_twice_has_the_last_gradient_and_the_first_can_be_added():
    layer = nn.Recurrent(nn.lstm, 4, 2, np.random.default_rng(0))

    def twice(add):
        def forward(x):
            h, first_backward = layer.forward(x, [0, 3])
            y, second_backward = layer.forward(h, [0, 3])

            def backward(dy):
                dh = second_backward(dy)
                earlier = {p: p.grad for p in layer.parameters.values()}
                dx = first_backward(dh)
                for p, grad in earlier.items():
                    p.grad += add * grad
                return dx

            return y, backward

        errors = nn.gradcheck.check_layer(SimpleNamespace(**vars(layer), forward=forward), X.T)
        return max(errors.values())

    assert twice(add=True) < nn.gradcheck.TOLERANCE < 0.1 < twice(add=False)
