"""The two layers against their equations. `rnnner gradcheck` checks their gradients."""

import numpy as np
import pytest

from rnnner.linking.encoder import SHARPNESS
from rnnner.linking.gradient_case import encoder_case, ranker_case
from rnnner.linking.ranker import NONE, probabilities
from rnnner.nn.gradcheck import randomise


def test_the_ranker_is_a_softmax_with_one_more_choice():
    ranker, (choices, gold, weight) = ranker_case()
    W, b, v, u, t = randomise(ranker).weights
    starts, x, cues = choices
    s = np.maximum(0, x @ W + b) @ v[0] + x @ u[0] + (t[0, cues] * (cues != NONE)).sum(axis=1)
    with_none = [np.exp([*own, 0]) for own in np.split(s, starts[1:-1])]
    p = [own / own.sum() for own in with_none]
    expected = np.concatenate([own[:-1] for own in p])
    assert probabilities(ranker.weights, choices) == pytest.approx(expected)
    loss = -sum(w * np.log(own[right]) for own, right, w in zip(p, gold, weight))
    assert ranker.forward(choices, gold, weight)[0] == pytest.approx(loss)


def test_names_of_one_concept_are_no_rivals():
    encoder, (bags, concepts) = encoder_case()
    E = randomise(encoder).parameters["E"].value
    y = np.add.reduceat(bags.weights[:, None] * E[bags.pieces], bags.starts[:-1])
    first, second = np.split(y / np.linalg.norm(y, axis=1, keepdims=True), 2)
    counted = (concepts[:, None] != concepts) | np.eye(len(concepts), dtype=bool)
    exps = np.exp(SHARPNESS * first @ second.T) * counted
    loss = -np.log(exps.diagonal() / exps.sum(axis=1)).sum()
    assert encoder.forward(bags, concepts)[0] == pytest.approx(loss)
