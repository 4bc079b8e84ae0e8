"""Fine-tuning on a few documents learns their corrections, and little else."""

import json
import logging
from dataclasses import replace

import numpy as np
import pytest

import rnnner
from rnnner import Config, Document, Mention, RnnnerError
from rnnner.model.network import WORD_TABLE
from rnnner.training.plan import default_plan
from tests.model import toy

KEPT = {"agreement": 0.0}  # a recipe keeps this setting of the model that it starts from
FRAMES = [
    "Many reported {} after discharge, but no gout.",
    "We studied {} and gout in adults.",
    "The risk of {} rose with age, as did that of gout.",
    "Neither {} nor gout was seen.",
]
DISEASES = [
    "asthma",
    "epilepsy",
    "psoriasis",
    "malaria",
    "glaucoma",
    "leukemia",
    "melanoma",
    "cholera",
]


def corrected(name, count=20):
    """Documents in which `name` is a disease, and gout is none."""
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
    text = "Patients with long haul often have gout and asthma."
    assert names(general, text) == ["gout", "asthma"]
    assert names(tuned, text) == ["long haul", "asthma"]


def test_only_the_disputed_words_get_new_vectors(general, tuned):
    before, after = (tagger._model.weights[WORD_TABLE] for tagger in (general, tuned))
    changed = np.flatnonzero((after[: len(before)] != before).any(axis=1))
    assert {general._model.vocabulary.words[row - 1] for row in changed} == {"long", "haul", "gout"}


def test_the_file_stays_as_small_as_the_model_it_came_from(general, tuned, tmp_path):
    general.save(tmp_path / "before"), tuned.save(tmp_path / "after")
    assert (tmp_path / "after").stat().st_size < 1.01 * (tmp_path / "before").stat().st_size


def test_one_document_among_many_does_not_overturn_a_common_word(general):
    texts = [Document(str(k), f"Patient {k} has gout.") for k in range(19)]
    documents = [*general.tag_documents(texts), Document("slip", "She has diabetes.")]
    documents[-1] = replace(documents[-1], state="checked")
    assert names(rnnner.train(documents, None, init=general), "He has diabetes.") == ["diabetes"]


def test_the_defaults_keep_what_the_model_knew(mirror, general):
    gold, taught = list(rnnner.read("ncbi:test")), list(rnnner.read("bc5cdr-disease:test"))[:20]
    tuned = rnnner.train(taught, None, init=general)

    def f1(tagger, documents):
        return rnnner.evaluate(documents, tagger.tag_documents(documents), untyped=True).f1

    assert f1(tuned, taught) > f1(general, taught) + 2
    assert f1(tuned, gold) > f1(general, gold) - 0.5


def test_new_types_or_a_whole_corpus_train_the_whole_network(general, caplog):
    def chosen(documents, init, **changes):
        caplog.clear()
        with caplog.at_level(logging.INFO):
            return default_plan(documents, None, init, **changes).config, caplog.messages[-1]

    few, drugs = corrected("long haul"), toy.corpus(Drug=toy.DRUGS)
    config, reason = chosen(few, general)
    assert config == Config.fine_tuning(**KEPT) and reason.startswith("recipe: fine-tuning, since")
    assert chosen(drugs, general, untyped=True)[0] == Config.fine_tuning(untyped=True, **KEPT)
    for documents, init, cause in (
        (drugs, general, "lacks the type Drug"),
        (corrected("asthma", 201), general, "over 200 documents"),
        (few, None, "a new model"),
    ):
        config, reason = chosen(documents, init)
        assert config == Config.modern(**KEPT if init else {}) and cause in reason


def labelled(*labels):
    """Forty documents, each with one disease. The last label is repeated."""
    documents = []
    for k in range(40):
        name, label = DISEASES[k % len(DISEASES)], labels[min(k, len(labels) - 1)]
        mention = Mention(14, 14 + len(name), name, label)
        documents.append(
            Document(str(k), f"Patients with {name} were seen in {k} wards.", (mention,))
        )
    return documents


@pytest.mark.parametrize(
    "labels",
    [["DISEASE"], ["diseases"], ["disease", "Disease"], ["Modifier", "SpecificDisease", "DISEASE"]],
)
def test_another_way_to_write_the_models_label_is_read_as_it(general, labels):
    plan = default_plan(labelled(*labels), labelled(*labels), general)
    assert plan == (Config.fine_tuning(**KEPT), labelled("Disease"), labelled("Disease"))


@pytest.mark.parametrize(
    ("labels", "cause"),
    [
        (["Drug", "Disease"], "0: 'asthma' has the type Drug.*only 1 of the 40.*--types Disease"),
        (["Condition"], "type Condition.*finds .. of its 40 mentions already.*--untyped"),
        (["SpecificDisease"], "type SpecificDisease.*--recipe modern"),
    ],
)
def test_a_type_that_seems_a_slip_stops_with_what_to_do(general, labels, cause):
    documents = labelled(*labels)
    with pytest.raises(RnnnerError, match=cause):
        rnnner.train(documents, None, init=general)
    with pytest.raises(RnnnerError, match="fine-tuning learns no new type"):
        rnnner.train(documents, None, Config.fine_tuning(), init=general)
    assert default_plan(documents, None, general, untyped=True).config.correcting


UNTOUCHED = {
    "doccano": lambda text: {"text": text, "label": []},
    "Label Studio": lambda text: {"data": {"text": text}, "annotations": []},
    "our own": lambda text: {"text": text, "mentions": []},
}


@pytest.mark.parametrize("row", UNTOUCHED.values(), ids=UNTOUCHED)
def test_rows_that_nobody_annotated_are_left_out(general, row, tmp_path, caplog):
    rows = (row(f"Patient {k} has {DISEASES[k % len(DISEASES)]}.") for k in range(240))
    (tmp_path / "rows.jsonl").write_text("\n".join(map(json.dumps, rows)))
    plan = default_plan(
        [*labelled("Disease"), *rnnner.read(tmp_path / "rows.jsonl")], None, general
    )
    assert plan == (Config.fine_tuning(**KEPT), labelled("Disease"), None)
    assert "left out 240 of 280 documents" in caplog.text


@pytest.mark.parametrize(
    "empty",
    [
        [Document("a", "She has asthma.", state="checked")],
        [Document("b", "The ward was quiet.")],
        [Document(str(k), f"Patient {k} has gout.") for k in range(3)],
    ],
)
def test_documents_that_are_meant_to_have_no_mention_are_kept(general, empty):
    documents = labelled("Disease") + empty
    assert default_plan(documents, None, general).documents == documents


def test_marking_only_the_corrections_is_refused(mirror, general):
    tagged = general.tag_documents(list(rnnner.read("bc5cdr-disease:test"))[:20])
    with pytest.raises(RnnnerError, match="never marked.*--always"):
        rnnner.train([replace(d, mentions=d.mentions[:1]) for d in tagged], None, init=general)


@pytest.mark.parametrize(
    "given", [{}, {"consistency": False, "eight_bit": False, "least_score": 0}]
)
def test_a_setting_is_the_users_or_else_the_models(given):
    own = {"consistency": True, "eight_bit": True, "least_score": 0.3}
    base = rnnner.train(toy.corpus(), None, toy.config(epochs=1, **own))
    tuned = rnnner.train(toy.corpus(), None, Config.fine_tuning(epochs=1, **given), init=base)
    assert {name: getattr(tuned.config, name) for name in own} == own | given
    assert rnnner.train(
        toy.corpus(), None, toy.config(epochs=1, **own), init=tuned
    ).config.eight_bit
    with pytest.raises(RnnnerError, match="hidden cannot be 7: the starting model's is 12"):
        rnnner.train(toy.corpus(), None, Config.modern(hidden=7), init=base)


def test_a_paper_model_keeps_its_recipe_when_the_whole_network_learns():
    base = rnnner.train(toy.corpus(), None, Config.paper(epochs=1, rate=0.3, **toy.SMALL))
    assert default_plan(toy.corpus(Drug=toy.DRUGS), None, base).config == base.config
    assert default_plan(toy.corpus()[::-1], None, base, epochs=4).config == replace(
        base.config, epochs=4
    )
    assert default_plan(toy.corpus()[:9], None, base).config.correcting


def test_only_corrections_keep_the_least_score(general, tuned):
    drugs = rnnner.train(toy.corpus(Drug=toy.DRUGS), None, Config.modern(epochs=1), init=general)
    assert (tuned.config.least_score, drugs.config.least_score) == (general.config.least_score, 0)


def test_types_that_the_corrections_do_not_show_are_kept():
    both = rnnner.train(toy.corpus(Disease=toy.DISEASES, Drug=toy.DRUGS), None, toy.config())
    tuned = rnnner.train(toy.corpus(), None, init=both)
    assert [(m.text, m.type) for m in tuned.tag("On aspirin")] == [("aspirin", "Drug")]
