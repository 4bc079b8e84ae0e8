import random
from collections import Counter
from dataclasses import replace
from pathlib import Path
from types import SimpleNamespace

import pytest

import rnnner
from experiments.models import calibration, recipes
from experiments.models.choose import _excerpt
from experiments.models.label import _vote
from rnnner import Document, Mention


def teacher(*found):
    mentions = tuple(Mention(start, end, "", kind, score) for start, end, kind, score in found)
    return SimpleNamespace(tag_documents=lambda ds: (replace(d, mentions=mentions) for d in ds))


def test_the_vote_takes_the_best_supported_span_and_type_and_drops_lone_guesses():
    teachers = [
        teacher((0, 11, "A", 0.6), (16, 20, "A", 0.9)),
        teacher((7, 11, "A", 0.4)),
        teacher((7, 11, "B", 0.5)),
    ]
    (document,) = _vote(teachers, [Document("", "severe gout and pain")])
    assert document.mentions == (Mention(7, 11, "gout", "B"),)


def test_an_excerpt_has_new_names_with_their_definitions_and_not_worn_ones():
    text = "Wilson disease (WD) is rare. Some had gout. We treated WD."
    found = Mention(38, 42, "gout", "D", 1.0), Mention(55, 57, "WD", "D", 1.0)
    excerpt = _excerpt(Document("", text, found), Counter(gout=9), random.Random(0))
    assert excerpt == "Wilson disease (WD) is rare.\n\nWe treated WD."


def test_no_step_of_a_final_model_reads_a_test_set_except_to_avoid_it(mirror):
    steps = [recipes.tuned(kind, 0, with_dev=True) for kind in recipes.TRAIN]
    for step in steps:
        steps += step.needs
        assert ":test" not in str({k: v for k, v in step.job.settings.items() if k != "held_out"})
    assert len({step.file for step in steps}) == 14


def test_a_temperature_softens_scores_and_the_error_is_their_distance_from_the_truth():
    tagger = rnnner.load(Path(__file__).parents[2] / "model/saved/v1.rnnner")
    (sharp,), (soft,) = tagger.tag("On gout"), calibration.cooled(tagger, 3).tag("On gout")
    assert replace(soft, score=sharp.score) == sharp and soft.score < sharp.score
    half_right = [Document("a", "On gout", (sharp,)), Document("b", "On gout")]
    error = calibration.reliability(tagger, half_right)["error"]
    assert error == pytest.approx(sharp.score - 0.5, abs=1e-5)
    assert calibration.best_temperature(tagger, half_right) == calibration.TEMPERATURES.max()
