import re
from dataclasses import replace

import pytest

from experiments.baselines import runs
from experiments.baselines.postprocess import drop_unbalanced, resolve_abbreviations
from rnnner import Document, Mention


def document(text, *names, id="1"):
    matches = sorted(re.search(re.escape(name), text).span() for name in names)
    return Document(id, text, tuple(Mention(a, b, text[a:b], "Disease") for a, b in matches))


def texts(document):
    return [mention.text for mention in document.mentions]


def test_half_a_pair_of_brackets_drops_a_mention():
    tagged = document("von Hippel (VHL) disease or gout (GT)", "von Hippel (VHL) disease", "gout (")
    assert texts(drop_unbalanced(tagged)) == ["von Hippel (VHL) disease"]


def test_a_short_form_follows_its_long_form():
    text = "Wilson disease (WD) and copper pump (CP). WD, WDR, CP and late WD."
    tagged = resolve_abbreviations(document(text, "Wilson disease", "late WD"))
    assert texts(tagged) == ["Wilson disease", "WD", "WD", "late WD"]
    assert all(text[m.start : m.end] == m.text for m in tagged.mentions)


@pytest.fixture
def abstracts(monkeypatch):
    stems = ["gastr", "hepat", "neur", "col", "nephr", "derm", "card", "oste", "rhin", "cyst"]
    documents = [
        document(f"The {s}ic gene is new. Men with acute {s}itis died.", f"acute {s}itis", id=s)
        for s in stems
    ]
    splits = {"x": documents, "x:train": documents[:6], "x:dev": documents[6:8]}
    splits["x:test"] = documents[8:]
    monkeypatch.setattr(runs, "read", splits.get)
    monkeypatch.setattr(runs, "lexicon_names", lambda name: ["gout"])
    return splits


@pytest.mark.parametrize(
    "system",
    [
        {"method": "crf", "order": 1},
        {"method": "crf", "order": 2},
        {"method": "crfsuite"},
        {"method": "svm"},
    ],
)
def test_each_system_finds_names_it_has_not_seen(abstracts, system):
    result = runs.hold_out("x", True, min_count=2, penalty=0.1, **system)
    assert (result["dev"]["f1"], result["test"]["f1"], result["test"]["gold"]) == (100, 100, 2)


def test_held_out_labels_are_not_learned(abstracts):
    abstracts["x:test"] = [document(d.text, "Men", id=d.id) for d in abstracts["x:test"]]
    result = runs.hold_out("x", True, method="crf", order=1, min_count=1, penalty=0.01)
    assert (result["test"]["predicted"], result["test"]["correct"]) == (2, 0)


def test_a_space_inside_a_gold_tag_is_no_error(abstracts):
    abstracts["x:test"] = [
        document(d.text, f" {texts(d)[0]} ", id=d.id) for d in abstracts["x:test"]
    ]
    result = runs.hold_out("x", True, method="crf", order=1, min_count=2, penalty=0.1)
    assert result["test"]["f1"] == 100


def test_cross_validation_scores_each_abstract_once(abstracts):
    abstracts["x"][0] = replace(abstracts["x"][0], mentions=())
    result = runs.cross_validate("x", 5, 0, method="crf", order=1, min_count=2, penalty=0.1)
    assert len(result["folds"]) == 5
    assert (result["pooled"]["gold"], result["pooled"]["predicted"]) == (9, 10)
