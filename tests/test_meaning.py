"""The default pipeline names the right disease. Nothing was trained on these cases."""

import json
from pathlib import Path

import pytest

import rnnner

LINES = (Path(__file__).parent / "cases/meaning/sentences.jsonl").read_text("utf-8").splitlines()
NOT_YET = {
    "Patients had loss of appetite.": "no vocabulary lists it, and the corpora teach an old id",
}


def parameter(line):
    case = json.loads(line)
    reason = NOT_YET.get(case["text"])
    return pytest.param(case, marks=[pytest.mark.xfail(reason=reason, strict=True)] * bool(reason))


@pytest.fixture(scope="module")
def tagger():
    return rnnner.load(link=True, assertions=True)


@pytest.mark.parametrize("case", list(map(parameter, LINES)), ids=lambda case: case["text"][:40])
def test_a_case(tagger, case):
    found = tagger.tag(case["text"])
    concepts = {id for mention in found if mention.concept for id in mention.concept.split("|")}
    assert set(case.get("has", ())) <= concepts
    assert concepts.isdisjoint(case.get("lacks", ()))
    assert not [mention for mention in found if mention.text in case.get("not", ())]
    for wanted in case.get("mentions", ()):
        assert wanted in [{field: getattr(m, field) for field in wanted} for m in found]
