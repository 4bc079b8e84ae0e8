"""Fine-tuning on a few documents learns their corrections, and little else."""

import numpy as np
import pytest

import rnnner
from rnnner import Config, Document, Mention
from rnnner.model.network import WORD_TABLE
from rnnner.training.correcting import default_config
from tests.model import toy

FRAMES = [
    "Many reported {} after discharge, but no pain.",
    "We studied {} and pain in adults.",
    "The risk of {} rose with age, as did that of pain.",
    "Neither {} nor pain was seen.",
]


def corrected(name, count=20):
    """Documents in which `name` is a disease, and pain is none."""
    frames = [FRAMES[k % len(FRAMES)] for k in range(count)]
    return [
        Document(
            str(k), f.format(name), (Mention(at := f.index("{"), at + len(name), name, "Disease"),)
        )
        for k, f in enumerate(frames)
    ]


def names(tagger, text):
    return [mention.text for mention in tagger.tag(text)]


@pytest.fixture(scope="module")
def general():
    return rnnner.load()


@pytest.fixture(scope="module")
def tuned(general):
    return rnnner.train(corrected("long haul"), None, init=general)


def test_the_defaults_add_a_name_and_drop_another_in_new_sentences(general, tuned):
    text = "Patients with long haul often have pain and asthma."
    assert names(general, text) == ["pain", "asthma"]
    assert names(tuned, text) == ["long haul", "asthma"]


def test_only_the_disputed_words_get_new_vectors(general, tuned):
    before, after = (tagger._model.weights[WORD_TABLE] for tagger in (general, tuned))
    changed = np.flatnonzero((after[: len(before)] != before).any(axis=1))
    assert {general._model.vocabulary.words[row - 1] for row in changed} == {"long", "haul", "pain"}


def test_the_file_stays_as_small_as_the_model_it_came_from(general, tuned, tmp_path):
    general.save(tmp_path / "before"), tuned.save(tmp_path / "after")
    assert (tmp_path / "after").stat().st_size < 1.01 * (tmp_path / "before").stat().st_size


def test_one_document_among_many_does_not_overturn_a_common_word(general):
    texts = [Document(str(k), f"Patient {k} has gout.") for k in range(19)]
    documents = [*general.tag_documents(texts), Document("slip", "She has diabetes.")]
    assert names(rnnner.train(documents, None, init=general), "He has diabetes.") == ["diabetes"]


def test_the_defaults_keep_what_the_model_knew(mirror, general):
    gold, taught = list(rnnner.read("ncbi:test")), list(rnnner.read("bc5cdr-disease:test"))[:20]
    tuned = rnnner.train(taught, None, init=general)

    def f1(tagger, documents):
        return rnnner.evaluate(documents, tagger.tag_documents(documents), untyped=True).f1

    assert f1(tuned, taught) > f1(general, taught) + 2
    assert f1(tuned, gold) > f1(general, gold) - 0.5


def test_new_types_or_a_whole_corpus_train_the_whole_network(general):
    few = corrected("long haul")
    drugs = toy.corpus(Drug=toy.DRUGS)
    assert default_config(few, general) == Config.fine_tuning()
    assert default_config(drugs, general, untyped=True) == Config.fine_tuning(untyped=True)
    for documents, init in (drugs, general), (corrected("gout", 201), general), (few, None):
        assert default_config(documents, init) == Config.modern()


def test_only_corrections_keep_the_least_score(general, tuned):
    drugs = rnnner.train(toy.corpus(Drug=toy.DRUGS), None, Config.modern(epochs=1), init=general)
    assert tuned.config.least_score == general.config.least_score > drugs.config.least_score == 0


def test_types_that_the_corrections_do_not_show_are_kept():
    both = rnnner.train(toy.corpus(Disease=toy.DISEASES, Drug=toy.DRUGS), None, toy.config())
    tuned = rnnner.train(toy.corpus(), None, init=both)
    assert [(m.text, m.type) for m in tuned.tag("On aspirin")] == [("aspirin", "Drug")]
