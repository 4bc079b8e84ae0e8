import random
from collections import Counter
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import pytest

import rnnner
from experiments.models import calibration, recipes
from experiments.models.choose import _excerpt
from experiments.models.data import documents
from experiments.models.fit import fix_genre, lower_cased
from experiments.models.label import _trimmed, _vote
from rnnner import Document, Mention

SAVED = Path(__file__).parents[2] / "model/saved/v1.rnnner"


def teacher(*found):
    mentions = tuple(Mention(start, end, "", "Disease", score) for start, end, score in found)
    return SimpleNamespace(tag_documents=lambda ds: (replace(d, mentions=mentions) for d in ds))


def test_the_vote_takes_the_best_supported_span_and_drops_lone_guesses():
    teachers = [
        teacher((0, 11, 0.7), (16, 20, 0.9)),
        teacher((7, 11, 0.5)),
        teacher((7, 11, 0.5)),
    ]
    (document,) = _vote(teachers, [Document("", "severe gout and pain")])
    assert document.mentions == (Mention(7, 11, "gout", "Disease"),)


def test_an_excerpt_has_new_names_with_their_definitions_and_not_worn_ones():
    text = "Wilson disease (WD) is rare. Some had gout. We treated WD."
    found = Mention(38, 42, "gout", "D", 1.0), Mention(55, 57, "WD", "D", 1.0)
    excerpt = _excerpt(Document("", text, found), Counter(gout=9), 0, random.Random(0))
    assert excerpt == "Wilson disease (WD) is rare.\n\nWe treated WD."


def test_no_step_of_a_final_model_reads_a_test_set_except_to_avoid_it(mirror):
    steps = [recipes.tuned(kind, recipes.FINAL, 0) for kind in recipes.TEST]
    for step in steps:
        steps += step.needs
        assert ":test" not in str({k: v for k, v in step.job.settings.items() if k != "held_out"})
    assert {"excerpts", "skip-gram", "final teacher 3"} <= {step.job.name for step in steps}


def test_development_never_trains_on_the_gold_that_it_holds_out(mirror):
    split = recipes.DEVELOPMENT
    kept, held = ({d.id for d in documents(*n)} for n in (split.gold, split.dev))
    assert len(kept) > 1000 and len(held) > 900 and not kept & held


def test_the_final_models_train_on_no_test_abstract_of_any_corpus(mirror):
    trained = {d.id for d in documents(*recipes.FINAL.gold, recipes.BC8)}
    tested = {d.id for d in documents(*recipes.TEST["general"])}
    assert len(documents("biored:unseen-test")) == 78 and not trained & tested


def test_a_label_loses_a_last_word_that_ends_no_name():
    known, endings = {("cholera",)}, {"cholera", "infection"}
    texts = "cholera outbreak", "cholera infection", "measles outbreak"
    trimmed = [_trimmed(Mention(0, len(t), t, "D"), known, endings).text for t in texts]
    assert trimmed == ["cholera", "cholera infection", "measles outbreak"]


def test_only_the_asked_share_of_documents_loses_its_capitals():
    texts = lower_cased([Document("", "Gout")] * 1000, 0.1, random.Random(0))
    assert 70 < Counter(d.text for d in texts)["gout"] < 130


def test_a_fixed_genre_tags_any_text_as_that_genre_would():
    tagger = rnnner.load(SAVED)
    long, short = "A dose, mg 1. Some had pain.", "Some had pain."
    (wanted,) = tagger.tag(long)
    assert [m.score for m in tagger.tag(short)] != pytest.approx([wanted.score], abs=1e-5)
    fix_genre(tagger, 2)
    assert [m.score for m in tagger.tag(short)] == pytest.approx([wanted.score], abs=1e-5)


def test_a_temperature_softens_scores_and_the_error_is_their_distance_from_the_truth():
    tagger = rnnner.load(SAVED)
    (sharp,), (soft,) = tagger.tag("On gout"), calibration.cooled(tagger, 3).tag("On gout")
    assert replace(soft, score=sharp.score) == sharp and soft.score < sharp.score
    half_right = [Document("a", "On gout", (sharp,)), Document("b", "On gout")]
    error = calibration.reliability(tagger, half_right)["error"]
    assert error == pytest.approx(sharp.score - 0.5, abs=1e-5)
    assert calibration.best_temperature(tagger, half_right) == calibration.TEMPERATURES.max()
