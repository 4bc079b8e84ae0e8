"""Each file of tests/cases is a kind of fault reported against other tools."""

import json

import numpy as np
import pytest

from rnnner import RnnnerError
from rnnner.formats import read
from rnnner.formats.vectors import read_vectors
from rnnner.text.sentences import sentence_spans
from tests.formats.samples import CASES

EXPECTED = json.loads((CASES / "expected.json").read_text(encoding="utf-8"))


def having(key):
    return [name for name, case in EXPECTED.items() if key in case]


def as_expected(mention):
    fields = {key: getattr(mention, key) for key in ("start", "end", "text", "type")}
    return fields | ({"fragments": [*map(list, mention.fragments)]} if mention.fragments else {})


@pytest.mark.parametrize("detected", [True, False])
@pytest.mark.parametrize("name", having("documents"))
def test_documents(name, detected):
    case = EXPECTED[name]
    documents = read(str(CASES / name), None if detected else case["format"])
    for document, expected in zip(documents, case["documents"], strict=True):
        assert (document.id, document.text) == (expected["id"], expected["text"])
        assert [as_expected(mention) for mention in document.mentions] == expected["mentions"]
        if "sentence_spans" in expected:
            assert [*map(list, sentence_spans(document.text))] == expected["sentence_spans"]


@pytest.mark.parametrize("name", having("sentences"))
def test_sentences(name, tmp_path):
    (tmp_path / "unnamed").write_bytes((CASES / name).read_bytes())
    sentences, document_starts = [], []
    for document in read(tmp_path / "unnamed"):
        document_starts.append(len(sentences))
        for line, spans in zip(document.text.split("\n"), document.tokens, strict=True):
            starts, ends = zip(*spans)
            inside = [m for m in document.mentions if m.start in starts]
            chunks = [[starts.index(m.start), ends.index(m.end) + 1, m.type] for m in inside]
            tokens = [document.text[start:end] for start, end in spans]
            assert " ".join(tokens) == line
            sentences.append({"tokens": tokens, "mentions": chunks})
    assert sentences == EXPECTED[name]["sentences"]
    assert document_starts == EXPECTED[name].get("document_starts", [0])


@pytest.mark.parametrize("name", having("vectors"))
def test_vectors(name):
    words, matrix = read_vectors(CASES / name)
    assert words == EXPECTED[name]["words"]
    assert matrix.dtype == np.float32
    assert matrix.tolist() == EXPECTED[name]["vectors"]


def test_errors():
    assert having("error") == ["pubtator_bad_offsets_a.pubtator", "w2v_short.vec"]
    with pytest.raises(RnnnerError, match=r"_a.pubtator, line 4: .*990000501.*210-219 are outside"):
        list(read(CASES / "pubtator_bad_offsets_a.pubtator"))
    with pytest.raises(RnnnerError, match=r"w2v_short.vec: .*promises 4 words, but 3 were found"):
        read_vectors(CASES / "w2v_short.vec")
