"""Every layer takes an array of any form as the numbers it holds, or refuses it."""

import numpy as np
import pytest
from numpy.testing import assert_allclose, assert_array_equal

from rnnner.nn import (
    CRF,
    Adagrad,
    CharCNN,
    Embedding,
    Linear,
    Parameter,
    Recurrent,
    Rules,
    gradcheck,
    lstm,
)
from rnnner.nn.tuned.tagging import RecurrentReader
from rnnner.training.gradient_cases import layer_cases

CASES = [case for case in layer_cases() if case.layer.parameters]
EACH_LAYER = pytest.mark.parametrize("case", CASES, ids=lambda case: case.name)
FORMS = {
    "strided": lambda a: np.repeat(a, 2, axis=-1)[..., ::2],
    "reversed": lambda a: a[::-1].copy()[::-1],
    "by columns": np.asfortranarray,
    "big-endian": lambda a: a.astype(a.dtype.newbyteorder(">")),
    "few bits": lambda a: a.astype(np.float16 if a.dtype.kind == "f" else np.int8),
    "lists": np.ndarray.tolist,
}


def results(layer, inputs, form):
    y, backward = layer.forward(*map(form, inputs))
    dx = backward(form(np.arange(y.size).reshape(y.shape) / 4) if np.ndim(y) else 1)
    return [y, 0 if dx is None else dx, *(p.grad for p in layer.parameters.values())]


@EACH_LAYER
@pytest.mark.parametrize("form", FORMS)
def test_the_form_of_an_array_changes_nothing(case, form):
    layer = gradcheck.randomise(case.layer)
    inputs = [FORMS["few bits"](array).astype(array.dtype) for array in case.inputs]
    for ours, plain in zip(results(layer, inputs, FORMS[form]), results(layer, inputs, np.copy)):
        assert_array_equal(ours, plain)


def test_a_broadcast_gradient_is_read_as_its_numbers():
    layer = Recurrent(lstm, 3, 4, np.random.default_rng(0))
    out, backward = layer.forward(np.ones((5, 3)), np.array([0, 5]))
    assert_array_equal(backward(np.broadcast_to(1.0, out.shape)), backward(np.ones(out.shape)))


@EACH_LAYER
def test_a_wrong_shape_or_kind_is_refused(case):
    first, *others = case.inputs
    for wrong in first[None], first.astype(complex), first.astype(str):
        with pytest.raises((ValueError, TypeError), match="must"):
            case.layer.forward(wrong, *others)
    y, backward = case.layer.forward(*case.inputs)
    for wrong in (y[1:], y[:, 1:], y.ravel()) if np.ndim(y) else ():
        with pytest.raises(ValueError, match="must have shape"):
            backward(wrong)


def test_an_index_out_of_range_is_refused():
    rng = np.random.default_rng(0)
    cnn, recurrent = CharCNN(4, 2, 2, rng), RecurrentReader(Recurrent(lstm, 3, 4, rng))
    embedding, xU = Embedding(np.ones((3, 2))), recurrent.project(np.ones((2, 3)))
    for function, *inputs in [
        (embedding.forward, [-2]),
        (embedding.forward, [2**32]),
        (cnn.forward, [2, 4], [[0, 2]]),
        (cnn.forward, [-1], [[0, 1]]),
        (cnn.forward, [2, 3], [[0, 3]]),
        (cnn.forward, [2, 3], [[1, 1]]),
        (recurrent.run, xU, [0, 2], [0, 2]),
        (recurrent.run, xU, [0, -1], [0, 2]),
        (CRF(np.zeros((2, 2))).forward, np.zeros((1, 2)), [0, 1], [2]),
    ]:
        with pytest.raises(IndexError):
            function(*inputs)


def test_transitions_must_be_square():
    with pytest.raises(ValueError, match="square"):
        CRF(np.zeros((2, 3)))


def test_a_parameter_keeps_its_shape_and_type_whatever_is_assigned():
    w = Parameter(np.zeros((2, 2)), np.float32)
    w.value, w.grad = np.array([[1.0, 2], [3, 4]]).T, np.broadcast_to(3.0, (2, 2))
    Adagrad([w], 1).step()
    assert w.value.dtype == np.float32
    assert_allclose(w.value, [[0.25, 2.25], [1.25, 3.25]], rtol=1e-6)
    with pytest.raises(ValueError, match="must have shape"):
        w.value = np.zeros((3, 2))
    with pytest.raises(ValueError, match="must have shape"):
        w.grad = np.zeros(2)


def test_sizes_and_rules_mean_the_obvious_or_get_one_line():
    assert CRF(3).A.value.tolist() == np.zeros((3, 3)).tolist()
    only_tag_1 = Rules([-np.inf, 0], [[0, 0], [-np.inf, 0]], [0, 0])
    assert CRF(np.zeros((2, 2)), only_tag_1).viterbi([[9, 0], [9, 0]], [0, 2]).tolist() == [1, 1]
    for make, words in [
        (lambda: Linear(32, 3), "Linear takes its starting weights as a matrix"),
        (lambda: Embedding(100, 8), "Embedding takes its starting weights"),
        (lambda: Linear(np.ones((2, 2)), 3), "dtype must be float32 or float64, not 3"),
        (lambda: CRF(2, np.float32), "rules must be Rules or None"),
        (lambda: Adagrad([CRF(2)], 0.1), "a list of Parameter, not of CRF"),
    ]:
        with pytest.raises(TypeError, match=words):
            make()
