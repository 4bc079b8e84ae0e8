from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numba
import numpy as np
import pytest
from numpy.testing import assert_allclose

from rnnner.features.encoded import Sentences, Words
from rnnner.model import projections, reader
from rnnner.model.config import Config
from rnnner.nn.gradcheck import randomise
from rnnner.training.gradient_cases import (
    GOLD,
    OFFSETS,
    SMALL,
    TOKENS,
    network_cases,
    small_network,
)
from rnnner.training.update import Trainer

ENCODERS = pytest.mark.parametrize("encoder", ["nn", "rnn", "gru", "lstm"])
FEATURES = pytest.mark.parametrize("features", ["we", "ce", "we+ce"])
SENTENCES = [
    (TOKENS.take(slice(start, end)), np.array([0, end - start]), GOLD["bio"][start:end])
    for start, end in zip(OFFSETS, OFFSETS[1:])
]


@pytest.mark.parametrize("case", list(network_cases()), ids=lambda case: case.name)
def test_gradients_match_central_differences(case):
    errors = {name: entry.error for name, entry in case.worst_entries().items()}
    assert errors.keys() == case.layer.parameters.keys()
    assert max(errors.values()) < 1e-6, errors
    assert all(parameter.grad.any() for parameter in case.layer.parameters.values())


@ENCODERS
@FEATURES
@pytest.mark.parametrize(("dtype", "tolerance"), [(np.float64, 1e-11), (np.float32, 1e-5)])
def test_scores_gradients_and_ten_steps_match_pytorch(encoder, features, dtype, tolerance):
    """The saved values come from `python -m experiments.bench.reference`."""
    config = Config.paper(encoder=encoder, features=features, **SMALL)
    network = small_network(config, dtype)
    with np.load(Path(__file__).with_name("pytorch.npz")) as saved:

        def check(name, ours):
            expected = saved[f"{encoder}/{features}/{name}"]
            assert_allclose(ours, expected, rtol=tolerance, atol=tolerance, err_msg=name)

        for name, parameter in network.parameters.items():
            parameter.value[:] = saved[f"{encoder}/{features}/start/{name}"]
        words, offsets, gold = SENTENCES[0]
        check("scores", network.scores(Sentences(words, np.arange(4), offsets)))
        loss, backward = network.forward(words, offsets, gold)
        backward(1.0)
        check("loss", loss)
        for name, parameter in network.parameters.items():
            check(f"grad/{name}", parameter.grad)
        trainer = Trainer(network, config, 3, np.random.default_rng(0))
        check("losses", [trainer.step(SENTENCES[k % 3]) for k in range(10)])
        for name, parameter in network.parameters.items():
            check(f"end/{name}", parameter.value)


@ENCODERS
def test_a_tokens_scores_depend_on_both_sides_but_not_on_other_sentences(encoder):
    network = randomise(small_network(Config.paper(encoder=encoder, **SMALL)))

    def scores(*rows):
        return network.scores(Sentences(TOKENS, np.array(rows), np.array([0, 3, 4])))[1]

    plain = scores(0, 1, 0, 0)
    assert np.abs(scores(3, 1, 0, 0) - plain).max() > 1e-3
    assert np.abs(scores(0, 1, 3, 0) - plain).max() > 1e-3
    assert (scores(0, 1, 0, 3) == plain).all()


@ENCODERS
def test_scores_are_the_same_however_the_work_is_grouped(encoder, monkeypatch):
    network = randomise(small_network(Config.paper(encoder=encoder, features="we+ce", **SMALL)))
    sentences = Sentences(TOKENS, np.array([6, 1, 1, 3, 2, 5, 0]), OFFSETS)
    together = network.scores(sentences)
    monkeypatch.setattr(reader, "_PROJECTED_WORDS", 2)
    monkeypatch.setattr(reader, "_ABREAST", 2)
    assert_allclose(network.scores(sentences), together, atol=1e-12)


@pytest.mark.parametrize("frozen", [False, True])
def test_only_the_word_rows_used_are_updated_and_none_if_frozen(frozen):
    config = Config.paper(freeze_words=frozen, **SMALL)
    network = randomise(small_network(config))
    table = network.parameters["words.M"].value
    before = table.copy()
    Trainer(network, config, 1, np.random.default_rng(0)).step(SENTENCES[0])
    assert np.flatnonzero((table != before).any(axis=1)).tolist() == ([] if frozen else [1, 2, 3])


@pytest.mark.parametrize("eight_bit", [False, True])
@pytest.mark.parametrize("kept", [2, 64])  # the memory fills, or does not
def test_scores_do_not_depend_on_what_was_tagged_before(kept, eight_bit, monkeypatch):
    monkeypatch.setattr(projections, "_MOST_KEPT", kept)
    network = randomise(small_network(Config.modern(mark_size=2, **SMALL), np.float32))
    rng, texts = np.random.default_rng(0), []
    for _ in range(30):  # words that differ in one id, mark or character; some too long to keep
        spelling = np.array([[0, 1], [1, 2], [0, 2], [0, 40], [0, 41]])[rng.integers(5, size=6)]
        ids, marks, chars = (rng.integers(2, 4, size, np.int32) for size in [(6, 1), (6, 1), 41])
        texts.append(
            Sentences(Words(ids, marks, spelling, chars), rng.integers(6, size=7), OFFSETS)
        )
    alone = [network.freeze(eight_bit) or network.scores(text) for text in texts]
    # Uncompiled, the products are NumPy's, whose rounding depends on the number of rows.
    rounding = 1e-6 if numba.config.DISABLE_JIT else 0
    with ThreadPoolExecutor(2) as threads:
        for scores in map(network.scores, texts), threads.map(network.scores, texts):
            np.testing.assert_allclose(list(scores), alone, rtol=0, atol=rounding)
    assert network.reader()._projections._count >= 2
