import logging
from dataclasses import FrozenInstanceError, replace

import numpy as np
import pytest

import rnnner
from rnnner import Config, Document, Mention, RnnnerError
from rnnner.features.vocabulary import IN_LEXICON, PLACE
from rnnner.formats.vectors import Vectors
from rnnner.training.examples import epoch_batches
from rnnner.training.loop import TrainingInterrupted
from tests.model import toy

CORPUS = toy.corpus()
MIXED = toy.corpus(Disease=toy.DISEASES, Drug=toy.DRUGS)


def f1(tagger, documents):
    return rnnner.evaluate(documents, tagger.tag_documents(documents)).f1


def weights(tagger):
    return np.concatenate([matrix.ravel() for matrix in tagger._model.weights.values()])


@pytest.mark.parametrize("encoder", ["nn", "rnn", "gru", "lstm"])
def test_the_papers_recipe_learns(encoder):
    config = Config.paper(encoder=encoder, features="we+ce", rate=0.3, **toy.SMALL)
    assert f1(rnnner.train(CORPUS, CORPUS, config), CORPUS) == 100


def test_any_types_are_learned_and_can_be_kept_or_flattened():
    tagger = rnnner.train(MIXED, None, toy.config())
    assert (tagger.types, f1(tagger, MIXED)) == (("Disease", "Drug"), 100)
    drugs = rnnner.train(MIXED, MIXED, toy.config(types=("Drug",), untyped=True))
    assert [(m.text, m.type) for m in drugs.tag("On aspirin")] == [("aspirin", "Disease")]
    assert drugs.tag("On gout") == []


def test_a_seed_fixes_the_result():
    first, again, other = (rnnner.train(CORPUS, None, toy.config(seed=s)) for s in (1, 1, 2))
    assert (weights(first) == weights(again)).all()
    assert (weights(first) != weights(other)).any()


def test_only_the_recipes_own_batch_shrinks_for_a_small_corpus():
    def updates(batch_size):
        steps = []
        config = toy.config(epochs=1, batch_size=batch_size)
        rnnner.train(CORPUS, None, config, on_step=lambda step, *_: steps.append(step))
        return len(steps)

    assert (updates(Config.modern().batch_size), updates(13)) == (26, 2)


def test_the_best_epoch_is_kept_and_patience_ends_the_run():
    epochs = []
    tagger = rnnner.train(CORPUS, CORPUS, toy.config(epochs=99, patience=2), on_epoch=epochs.append)
    best = max(epochs, key=lambda epoch: epoch.dev.f1)
    assert best.best and len(epochs) == best.number + 2
    stopped_there = rnnner.train(CORPUS, None, toy.config(epochs=best.number))
    assert (weights(tagger) == weights(stopped_there)).all()


def test_an_interrupt_keeps_the_best_model_so_far():
    epochs = []

    def interrupt(step, steps, loss):
        if len(epochs) == 3 and step == 2:
            raise KeyboardInterrupt

    with pytest.raises(TrainingInterrupted) as caught:
        rnnner.train(CORPUS, None, toy.config(), on_epoch=epochs.append, on_step=interrupt)
    expected = rnnner.train(CORPUS, None, toy.config(epochs=3))
    assert (weights(caught.value.tagger) == weights(expected)).all()


def test_fine_tuning_keeps_what_was_learned_and_adds_types():
    base = rnnner.train(CORPUS, None, toy.config())
    before = weights(base)
    barely = rnnner.train(MIXED, None, Config.modern(epochs=1, rate=1e-9), init=base)
    assert barely.config.hidden == base.config.hidden
    assert f1(barely, CORPUS) == 100
    tuned = rnnner.train(MIXED, None, toy.config(), init=base)
    assert (tuned.types, f1(tuned, MIXED)) == (("Disease", "Drug"), 100)
    assert (weights(base) == before).all()


def test_a_lexicon_finds_names_never_seen_in_training(tmp_path):
    names = [f"{a}{b}ex" for a in "bcdfgh" for b in "aeiou"]
    documents = toy.corpus(Disease=names[:24:2]) + [
        replace(d, mentions=()) for d in toy.corpus(Disease=names[1:24:2])
    ]
    config = toy.config(features="we", word_init="zero", freeze_words=True)
    rnnner.train(documents, None, config, lexicon=names[::2]).save(tmp_path / "m")
    tagger = rnnner.load(tmp_path / "m")
    assert [len(tagger.tag(f"On {name}")) for name in names[24:]] == [1, 0, 1, 0, 1, 0]


def test_vectors_are_matched_without_case_and_unknown_words_get_theirs():
    vectors = Vectors(["Gout", "UNK", "gout", "ü"], np.array([[1], [2], [3], [4]], np.float32))
    config = toy.config(
        word_init="pretrained", freeze_words=True, standardise_words=False, epochs=1
    )
    model = rnnner.train(CORPUS, None, config, vectors=vectors)._model
    assert model.vocabulary.words == ["gout", "u"]
    assert model.weights["words.M"].ravel().tolist() == [2, 1, 4]


def test_a_mention_across_a_sentence_end_or_inside_a_word_is_still_learned(caplog):
    odd = [
        Document("a", "It was gout. Asthma followed.", (Mention(7, 19, "gout. Asthma", "X"),)),
        Document("b", "A gouty toe.", (Mention(2, 6, "gout", "X"),)),
    ]
    epochs = []
    with caplog.at_level(logging.WARNING):
        rnnner.train(odd, None, toy.config(epochs=1), on_epoch=epochs.append)
    assert np.isfinite(epochs[0].loss)
    assert "1 training mentions were widened" in caplog.text


@pytest.mark.parametrize("config", [toy.config(rate=1e38), Config.paper(rate=1e38, **toy.SMALL)])
def test_a_loss_that_is_not_finite_stops_training(config):
    with pytest.raises(RnnnerError, match=r"epoch \d+, update \d+: the loss is no longer finite"):
        rnnner.train(CORPUS, None, config)


@pytest.mark.parametrize(
    ("documents", "dev", "changes", "message"),
    [
        ([], None, {}, "no mentions to learn"),
        (CORPUS, None, {"types": ("Gene",)}, "has no Gene, only Disease"),
        (CORPUS, toy.corpus(Drug=toy.DRUGS), {}, "dev data has no mention of Disease"),
    ],
)
def test_data_with_nothing_to_learn_or_score_is_refused(documents, dev, changes, message):
    with pytest.raises(RnnnerError, match=message):
        rnnner.train(documents, dev, toy.config(**changes))


@pytest.mark.parametrize(
    "change",
    [{"encoder": "cnn"}, {"hidden": 0}, {"epochs": 1.5}, {"rate": np.nan}, {"types": "Gene"}],
)
def test_a_config_is_checked_when_made(change):
    with pytest.raises(RnnnerError, match=f"^{next(iter(change))} must be"):
        Config.modern(**change)


def test_a_config_is_frozen():
    with pytest.raises(FrozenInstanceError):
        Config.paper().hidden = 3


def test_two_epochs_on_the_real_corpus_learn(mirror):
    train, dev = rnnner.read("paper-a:train"), list(rnnner.read("paper-a:dev"))
    assert f1(rnnner.train(train, dev, Config.paper(epochs=2), vectors="paper"), dev) > 72


def test_standardised_vectors_do_not_depend_on_the_scale_they_came_in():
    matrix = np.random.default_rng(0).normal(size=(3, 8)).astype(np.float32)
    config = toy.config(word_init="pretrained", freeze_words=True, epochs=1)
    small, large = (
        rnnner.train(CORPUS, None, config, vectors=Vectors(["on", "is", "gout"], scaled))
        for scaled in (matrix / 128, matrix * 128 + 1)
    )
    assert (weights(small) == weights(large)).all()
    lengths = np.linalg.norm(small._model.weights["words.M"], axis=1)
    assert lengths == pytest.approx([0, *[0.4 * 8**0.5] * 3], abs=0.02)


@pytest.mark.parametrize(("share", "hinted"), [(0.0, True), (1.0, False)])
def test_lexicon_dropout_hides_the_hints_in_training(share, hinted):
    config = toy.config(epochs=1, lexicon_dropout=share)
    model = rnnner.train(CORPUS, None, config, lexicon=toy.DISEASES)._model
    sentences = model.encode(model.tokenise(CORPUS))
    batches = epoch_batches(sentences, sentences.rows, config, np.random.default_rng(0))
    assert any((words.marks[:, PLACE] > IN_LEXICON).any() for words, _, _ in batches) == hinted


def test_a_least_score_drops_just_the_spans_under_it():
    every = rnnner.train(CORPUS, None, toy.config(epochs=3))
    scores = sorted(m.score for d in every.tag_documents(CORPUS) for m in d.mentions)
    least = scores[len(scores) // 2]
    sure = rnnner.train(CORPUS, None, toy.config(epochs=3, least_score=least))
    assert scores[0] < least
    assert list(sure.tag_documents(CORPUS)) == list(every.tag_documents(CORPUS, least))
