"""The shipped models do what the docs say."""

import re
import zipfile
from dataclasses import replace
from pathlib import Path

import pytest

import rnnner
from experiments.models.calibration import reliability
from experiments.models.data import documents
from rnnner.model.bundle import BUNDLED_MODELS, model_path

CARD = (Path(__file__).parents[2] / "docs/models.md").read_text("utf-8")
SCORES = re.findall(r"\| `(\w+)` +\| `(\S+)` +\| (typed|untyped) [^|]*\|[^|]+\|[^|]+\| (\S+)", CARD)
EACH_MODEL = pytest.mark.parametrize("name", BUNDLED_MODELS)


def test_they_are_small_and_hold_no_readable_lexicon():
    assert sum(model_path(name).stat().st_size for name in BUNDLED_MODELS) <= 25_000_000
    for name in BUNDLED_MODELS:
        with zipfile.ZipFile(model_path(name)) as archive:
            content = b"".join(map(archive.read, archive.namelist())).lower()
        assert b"hepatolenticular" in content and b"hepatolenticular degeneration" not in content
    assert rnnner.load().types == ("Disease",)
    assert len(rnnner.load("ncbi").types) == 4 and len(SCORES) == 5


@EACH_MODEL
@pytest.mark.parametrize(
    "disease",
    ["β‐thalassemia", "Sjögren’s syndrome", "Guillain–Barré syndrome", "breast\u00a0cancer"],
)
def test_typeset_names_are_found_whole(name, disease):
    text = f"We describe two sisters with {disease} and their treatment."
    assert [m.text for m in rnnner.load(name).tag(text)] == [disease]


@pytest.mark.parametrize(("name", "corpus", "match", "f1"), SCORES)
def test_the_docs_give_their_scores(mirror, name, corpus, match, f1):
    tagger, gold = rnnner.load(name), documents(corpus)
    scores = rnnner.evaluate(gold, tagger.tag_documents(gold), untyped=match == "untyped")
    assert scores.f1 == pytest.approx(float(f1), abs=0.11)  # rounding may move a mention
    assert reliability(tagger, gold)["error"] < 0.05


def test_titles_in_capitals_keep_their_recall(mirror):
    def title(d):
        inside = tuple(m for m in d.mentions if m.end <= d.title_end)
        return replace(d, text=d.text[: d.title_end], mentions=inside)

    tagger, titles = rnnner.load(), list(map(title, rnnner.read("bc5cdr-disease:test")))
    capitals = [replace(d, text=d.text.upper()) for d in titles]
    plain, loud = (
        rnnner.evaluate(ds, tagger.tag_documents(ds)).recall for ds in (titles, capitals)
    )
    assert loud > plain - 2 > 75


@pytest.mark.parametrize("name", ["Hartwell-Quine syndrome", "nephrocalcemia", "thyrohepatitis"])
def test_an_invented_name_is_found_by_its_spelling_and_context(name):
    assert [m.text for m in rnnner.load().tag(f"She was diagnosed with {name}.")] == [name]
