import random
from collections import Counter
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import pytest

import rnnner
from experiments import wider
from experiments.models import calibration, recipes
from experiments.models.choose import Picker
from experiments.models.data import documents
from experiments.models.fit import following, lower_cased, with_types
from experiments.models.label import tidied, vote
from experiments.models.names import Names
from experiments.models.reading import readings, undefined
from experiments.models.swaps import coordinations
from experiments.models.variants import variants
from rnnner import Document, Mention

SAVED = Path(__file__).parents[2] / "model/saved/v1.rnnner"
NOT_LEARNED = "dev", "held_out"


def teacher(*found):
    mentions = tuple(Mention(start, end, "", "Disease", score) for start, end, score in found)
    return SimpleNamespace(tag_batch=lambda ds: [replace(d, mentions=mentions) for d in ds])


def test_the_vote_takes_the_best_supported_span_and_drops_lone_guesses():
    teachers = [
        teacher((0, 11, 0.7), (16, 20, 0.9)),
        teacher((7, 11, 0.5)),
        teacher((7, 11, 0.5)),
    ]
    (document,) = vote(teachers, [Document("", "severe gout and pain")])
    assert document.mentions == (Mention(7, 11, "gout", "Disease"),)


def test_an_excerpt_has_new_names_with_their_definitions_and_not_worn_ones():
    text = "Wilson disease (WD) is rare. Some had gout. We treated WD."
    found = Mention(38, 42, "gout", "D", 1.0), Mention(55, 57, "WD", "D", 1.0)
    picker = Picker(Names({}, [], {}, {}), random.Random(0))
    worn, new = readings([Document("", text, found[:1]), Document("", text, found)])
    assert [picker.excerpt(worn, [], 0) for _ in range(3)] == ["Some had gout."] * 2 + [""]
    assert picker.excerpt(new, [], 0) == "Wilson disease (WD) is rare.\n\nWe treated WD."


def test_a_short_form_keeps_its_label_when_it_loses_its_definition():
    text = "Wilson disease (WD) needs hemodialysis (HD). WD is rare."
    spans = (0, 14), (16, 18), (45, 47)
    marked = tuple(Mention(a, b, text[a:b], "D") for a, b in spans)
    found = undefined(*readings([Document("", text, marked)]))
    assert found.text == "WD needs HD. WD is rare."
    assert [(m.start, m.end) for m in found.mentions] == [(0, 2), (13, 15)]


def test_a_word_is_replaced_only_as_many_concepts_replace_it():
    concepts = [[f"renal {w}", f"kidney {w}"] for w in ("cyst", "stone", "cancer", "injury")]
    concepts.append(["acute gout", "sudden gout"])
    assert variants(["Acute Renal Failure", "Renal Colic"], concepts) == {"acute kidney failure"}


def test_names_that_share_a_head_or_a_tail_are_joined():
    names = ["Hepatitis B", "Hepatitis C", "Viral Pneumonia", "Lipid Pneumonia", "Gouty Arthritis"]
    joined = {frozenset(c.split()) - {"and", "or"} for c in coordinations(names, random.Random(0))}
    assert joined == {frozenset(c.split()) for c in ("hepatitis B C", "viral lipid pneumonia")}


def corpora_read(*steps):
    """The settings of every step behind these, but those that name what to score or to avoid."""
    found, waiting = {}, list(steps)
    while waiting:
        step = waiting.pop()
        if step.file not in found:
            found[step.file] = {k: v for k, v in step.job.settings.items() if k not in NOT_LEARNED}
            waiting += step.needs
    return str(found)


def test_no_step_of_a_shipped_model_learns_from_a_test_set_or_a_held_wider_part(mirror):
    read = corpora_read(recipes.general(0, recipes.DEVELOPMENT), recipes.ncbi(0, ["ncbi:held"]))
    assert "teacher-3" in read and "chia:kept" in read and "bc8:dev" in read
    assert ":test" not in read and not any(f"{name}:held" in read for name in wider.SETS)


def test_the_twins_never_train_on_the_development_data(mirror):
    read = corpora_read(recipes.general(0), recipes.ncbi(0))
    assert "ncbi:kept" in read and not any(name in read for name in recipes.DEVELOPMENT)
    kept, held = ({d.id for d in documents(*n)} for n in (recipes.TRAINING, recipes.DEVELOPMENT))
    assert len(kept) > 1000 and len(held) > 900 and not kept & held


def test_the_shipped_models_train_on_no_test_abstract_of_any_corpus(mirror):
    trained = {d.id for d in documents(*recipes.TRAINING, *recipes.DEVELOPMENT)}
    tested = {d.id for d in documents(*recipes.TEST["general"])}
    assert len(documents("biored:unseen-test")) == 78 and not trained & tested


@pytest.mark.parametrize(
    ("label", "names"),
    [
        ("cholera outbreak", ["cholera"]),
        ("cholera infection", ["cholera infection"]),
        ("measles outbreak", ["measles outbreak"]),
        ("cholera, gout", ["cholera", "gout"]),
        ("cholera, severe", ["cholera, severe"]),
        ("type 2", []),
        ("hearing aids", []),
    ],
)
def test_a_vote_is_tidied(label, names):
    known, endings = {("cholera",), ("gout",)}, {"cholera", "infection"}
    found = tidied([Mention(0, len(label), label, "D")], known, endings, {"aids"})
    assert [label[mention.start : mention.end] for mention in found] == names


def test_only_the_asked_share_of_documents_loses_its_capitals():
    texts = lower_cased([Document("", "Gout")] * 1000, 0.1, random.Random(0))
    assert 70 < Counter(d.text for d in texts)["gout"] < 130


def test_a_model_that_follows_a_convention_reads_any_text_under_its_mark():
    tagger = rnnner.load(SAVED)
    long, short = "A dose, mg 1. Some had pain.", "Some had pain."
    (wanted,) = tagger.tag(long)
    assert [m.score for m in tagger.tag(short)] != pytest.approx([wanted.score], abs=1e-5)
    tagger = following(rnnner.load(SAVED), "ncbi")  # the second mark
    assert [m.score for m in tagger.tag(short)] == pytest.approx([wanted.score], abs=1e-5)


def test_a_temperature_softens_scores_and_the_error_is_their_distance_from_the_truth():
    tagger = rnnner.load(SAVED)
    (sharp,), (soft,) = tagger.tag("On gout"), calibration.cooled(tagger, 3).tag("On gout")
    assert replace(soft, score=sharp.score) == sharp and soft.score < sharp.score
    half_right = [Document("a", "On gout", (sharp,)), Document("b", "On gout")]
    error = calibration.reliability(tagger, half_right)["error"]
    assert error == pytest.approx(sharp.score - 0.5, abs=1e-5)
    assert calibration.best_temperature(tagger, half_right) == calibration.TEMPERATURES.max()


def test_each_new_type_starts_as_the_one_type_was():
    tagger = rnnner.load()
    (before,), (after,) = tagger.tag("On gout"), with_types(tagger, ["A", "B"]).tag("On gout")
    assert after.text == before.text and after.score == pytest.approx(before.score / 2, abs=0.02)
