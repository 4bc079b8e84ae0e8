"""Each file of tests/cases/exports is an export of a database or an annotation tool."""

import json

import pytest

from rnnner import RnnnerError
from rnnner.formats import read
from tests.formats.samples import EXPORTS, parse

EXPECTED = json.loads((EXPORTS / "expected.json").read_text(encoding="utf-8"))


def having(key):
    return [name for name, case in EXPECTED.items() if key in case]


def test_every_file_has_a_result():
    kinds = having("documents") + having("count") + having("refused") + having("names")
    assert sorted(kinds) == sorted(path.name for path in EXPORTS.glob("*_a.*"))


@pytest.mark.parametrize("is_named", [True, False])
@pytest.mark.parametrize("name", having("documents"))
def test_documents(tmp_path, name, is_named):
    documents = read(EXPORTS / name) if is_named else parse(tmp_path, (EXPORTS / name).read_bytes())
    for document, expected in zip(documents, EXPECTED[name]["documents"], strict=True):
        mentions = [{"start": m.start, "end": m.end, "type": m.type} for m in document.mentions]
        assert {"id": document.id, "text": document.text, "mentions": mentions} == expected


@pytest.mark.parametrize("name", having("count"))
def test_words(tmp_path, name):
    case, documents = EXPECTED[name], parse(tmp_path, (EXPORTS / name).read_bytes())
    text = "\n".join(document.text for document in documents)
    assert len(documents) == case["count"]
    assert [words for words in case["contains"] if words not in text] == []
    assert [words for words in case["lacks"] if words in text] == []


@pytest.mark.parametrize("name", having("refused"))
def test_refusals(tmp_path, name):
    with pytest.raises(RnnnerError) as refusal:
        parse(tmp_path, (EXPORTS / name).read_bytes())
    assert all(word in str(refusal.value) for word in EXPECTED[name]["refused"])
    assert "--encoding" not in str(refusal.value) and "--text-column" not in str(refusal.value)


@pytest.mark.parametrize("name", having("names"))
def test_warnings(tmp_path, caplog, name):
    parse(tmp_path, (EXPORTS / name).read_bytes())
    assert all(word in " ".join(caplog.messages) for word in EXPECTED[name]["names"])
