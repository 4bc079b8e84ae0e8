from importlib import import_module

import numpy as np
import pytest
from numpy.testing import assert_allclose

from rnnner.nn import CELLS, Recurrent, gradcheck
from rnnner.nn.layers.charcnn import CharCNN
from rnnner.nn.layers.dropout import dropout
from rnnner.nn.layers.embedding import Embedding
from rnnner.nn.layers.window import Window
from rnnner.nn.tuned.tagging import RecurrentReader, WindowReader
from rnnner.training.gradient_cases import layer_cases
from tests.nn import naive

ENCODERS = ["nn", "rnn", "gru", "lstm"]
OFFSETS = np.array([0, 3, 4, 11, 13, 20, 25, 27, 28])  # more sentences than a tile has rows


def encoder(name, H, dtype=np.float64):
    rng = np.random.default_rng(0)
    if name == "nn":
        return gradcheck.randomise(Window(6, H, rng, dtype))
    return gradcheck.randomise(Recurrent(import_module(CELLS[name]), 6, H, rng, dtype))


def weights(layer):
    return {name: parameter.value for name, parameter in layer.parameters.items()}


def inputs(N):
    return np.random.default_rng(1).normal(size=(N, 6))


@pytest.mark.parametrize("case", list(layer_cases()), ids=lambda case: case.name)
def test_gradients_match_central_differences(case):
    errors = {name: entry.error for name, entry in case.worst_entries().items()}
    assert errors.keys() >= case.layer.parameters.keys()
    assert max(errors.values()) < 1e-6, errors


@pytest.mark.parametrize("H", [1, 16, 21])  # under, at and over a vector's width
@pytest.mark.parametrize("name", ENCODERS)
def test_a_batch_follows_the_equations_sentence_by_sentence(name, H):
    layer, x = encoder(name, H), inputs(28)
    expected = [
        naive.window(sentence, weights(layer))
        if name == "nn"
        else naive.bidirectional(getattr(naive, name), sentence, weights(layer))
        for sentence in np.split(x, OFFSETS[1:-1])
    ]
    assert_allclose(layer.forward(x, OFFSETS)[0], np.vstack(expected), atol=1e-12)


@pytest.mark.parametrize("name", ENCODERS)
def test_float32_follows_float64(name):
    results = []
    for dtype in np.float32, np.float64:
        layer = encoder(name, 21, dtype)
        h, backward = layer.forward(inputs(28).astype(dtype), OFFSETS)
        dx = backward(np.cos(np.arange(h.size)).reshape(h.shape).astype(dtype))
        results.append([h, dx, *(p.grad for p in layer.parameters.values())])
    for single, double in zip(*results):
        assert single.dtype == np.float32
        assert_allclose(single, double, atol=3e-5 * np.abs(double).max())


@pytest.mark.parametrize("name", ENCODERS)
def test_tagging_from_distinct_words_gives_the_forward_pass(name):
    layer, x, words = encoder(name, 5), inputs(4), np.arange(28) % 4
    expected = layer.forward(x[words], OFFSETS)[0]
    reader = (WindowReader if name == "nn" else RecurrentReader)(layer)
    assert_allclose(reader.run(reader.project(x), words, OFFSETS), expected, atol=1e-12)


@pytest.mark.parametrize("offsets", [[0, 9], [1, 5], [0, 7, 5], [0, 2, 2, 5], []])
@pytest.mark.parametrize("name", ["nn", "lstm"])
def test_bad_offsets_never_reach_a_kernel(name, offsets):
    with pytest.raises(ValueError, match="offsets must"):
        encoder(name, 2).forward(inputs(5), np.array(offsets, np.int64))


def test_char_cnn_follows_equation_2():
    layer = gradcheck.randomise(CharCNN(6, 4, 19, np.random.default_rng(0), np.float64))
    chars, words = np.array([2, 3, 4, 5, 5, 2], np.int32), np.array([[0, 1], [1, 3], [0, 6]])
    expected = [naive.char_cnn(chars[start:end], weights(layer)) for start, end in words]
    assert_allclose(layer.forward(chars, words)[0], expected, atol=1e-12)


def test_a_tie_in_the_maximum_sends_the_gradient_to_one_window():
    layer = CharCNN(5, 2, 1, np.random.default_rng(0), np.float64)
    layer.M.value[:] = 1.0  # so all windows tie
    _, backward = layer.forward(np.array([2, 3, 4], np.int32), np.array([[0, 3]]))
    backward(np.ones((1, 1)))
    assert layer.M.grad.any(axis=1).tolist() == [True, False, True, True, False]


def test_an_embedding_is_the_mean_of_its_bag():
    layer = Embedding(np.array([[1.0], [2.0], [6.0]]), np.float64)
    y, _ = layer.forward(np.array([[1, -1], [1, 2], [-1, -1]], np.int32))
    assert y.tolist() == [[2.0], [4.0], [0.0]]
    with pytest.raises(IndexError, match="3 rows"):
        layer.forward(np.array([[3]], np.int32))


def test_dropout_drops_its_share_independently_and_keeps_the_mean():
    x, rng = np.ones((200, 100)), np.random.default_rng(0)
    first, second = dropout(x, 0.4, rng)[0], dropout(x, 0.4, rng)[0]
    assert first.mean() == pytest.approx(1, abs=0.02)
    assert (first == 0).mean() == pytest.approx(0.4, abs=0.015)
    assert (first + second == 0).mean() == pytest.approx(0.16, abs=0.015)
    assert (first[:, 1:] + first[:, :-1] == 0).mean() == pytest.approx(0.16, abs=0.015)
    assert dropout(x, 0.4, None)[0] is x
    assert set(dropout([[1, 1]] * 20, 0.5, rng)[0].ravel()) == {0, 2}
    with pytest.raises(ValueError, match="under 1"):
        dropout(x, 1, rng)


@pytest.mark.parametrize("words", [1, 3, 9])
def test_a_window_sees_as_many_words_as_it_is_given(words):
    layer = gradcheck.randomise(Window(6, 2, np.random.default_rng(0), words=words))
    h, backward = layer.forward(inputs(11), [0, 11])
    seen = backward(np.eye(11)[:, [5, 5]]).any(axis=1)
    assert np.flatnonzero(seen).tolist() == list(range(5 - words // 2, 6 + words // 2))
    assert max(gradcheck.check_layer(layer, inputs(4), [0, 1, 4]).values()) < 1e-6
