"""`tag_texts` takes what data frames hold, and a wrong argument gets one clear line."""

from itertools import islice, repeat
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import rnnner
from rnnner import Document, RnnnerError

MODEL = Path(__file__).with_name("saved") / "v1.rnnner"


@pytest.fixture(scope="module")
def tagger():
    return rnnner.load(MODEL)


@pytest.mark.parametrize(
    "texts",
    [
        ["On gout", None, float("nan"), np.float32("nan"), pd.NaT],
        np.array(["On gout", "", "", "", ""]),
        *(
            pd.Series(["On gout", *[None] * 4], range(9, 4, -1), t)
            for t in (object, "string", None)
        ),
    ],
)
def test_gaps_have_no_mentions(tagger, texts):
    assert [[m.text for m in found] for found in tagger.tag_texts(texts)] == [["gout"], *[[]] * 4]


def test_texts_are_tagged_lazily(tagger):
    assert len(list(islice(tagger.tag_texts(repeat("On gout" + " " * 5000)), 3))) == 3


@pytest.mark.parametrize(
    ("method", "value", "message"),
    [
        ("tag", ["a"], "not list; for many texts use tag_texts"),
        ("tag", pd.Series(["a"]), "not Series; for many texts use tag_texts"),
        ("tag", None, "not None; tag_texts allows gaps"),
        ("tag", float("nan"), "not NaN"),
        ("tag", b"a", "not bytes; decode it"),
        ("tag", Path("a"), "Path; for a file use"),
        ("tag", Document("", ""), "not Document; give tag_documents"),
        ("tag_texts", "a", "not str; for one text use tag"),
        ("tag_texts", pd.DataFrame({"gout": ["a"]}), "not DataFrame; give it one column"),
        ("tag_texts", ["a", 3], "item 1 is int"),
        ("tag_texts", None, "iterable of strings, not None$"),
        ("tag_documents", ["a"], "item 0 is str; for strings use tag_texts"),
        ("tag_documents", Document("", ""), "iterable of Documents, not Document"),
    ],
)
def test_a_wrong_input_is_named(tagger, method, value, message):
    with pytest.raises(RnnnerError, match=message):
        list(getattr(tagger, method)(value))


@pytest.mark.parametrize("value", [80, -0.1, float("nan"), "0.5"])
def test_min_score_is_a_probability(tagger, value):
    for method, given in (tagger.tag, "a"), (tagger.tag_texts, []), (tagger.tag_documents, []):
        with pytest.raises(RnnnerError, match="from 0 to 1"):
            method(given, min_score=value)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"model": None}, "model must be a name or a path, not NoneType"),
        ({"vocabulary": 3}, "vocabulary must be a name or a path, not int"),
        ({"always": "gout"}, "gout: no such file of names"),
        ({"never": ["a", None]}, "a name must be a string, or a pair .*, not None"),
        ({"link": "medic"}, "link must be True or False, not 'medic'"),
    ],
)
def test_load_names_a_wrong_argument(arguments, message):
    with pytest.raises(RnnnerError, match=message):
        rnnner.load(**{"model": MODEL} | arguments)
