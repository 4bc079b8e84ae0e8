"""The default model on the text that people really have. It was not trained on these cases."""

import json
from pathlib import Path

import pytest

import rnnner

CASES = Path(__file__).parents[1] / "cases/text"
FILES = json.loads((CASES / "expected.json").read_text("utf-8"))
SENTENCES = list(map(json.loads, (CASES / "sentences.jsonl").read_text("utf-8").splitlines()))
# BC5CDR and BioRED mark this word as a disease more often than not; the model card says so.
TOLERATED = {"cytotoxicity"}


@pytest.fixture(scope="module")
def tagger():
    return rnnner.load()


def check(document, case):
    found = {mention.text for mention in document.mentions}
    assert all(document.text[m.start : m.end] == m.text for m in document.mentions)
    assert set(case["finds"]) <= found
    assert found & set(case["not"]) <= TOLERATED


@pytest.mark.parametrize("name", FILES)
def test_a_file(tagger, name):
    (document,) = tagger.tag_documents(rnnner.read(CASES / name))
    check(document, FILES[name])


@pytest.mark.parametrize("case", SENTENCES, ids=lambda case: case["text"][:30])
def test_a_sentence(tagger, case):
    (document,) = tagger.tag_documents([rnnner.Document("", case["text"])])
    check(document, case)
