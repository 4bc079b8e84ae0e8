"""Seeded Hypothesis tests: round trips, offsets, and mutated files."""

import csv
import gzip
import io
import json
import os
import tempfile
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import HealthCheck, example, given, settings
from hypothesis import strategies as st

from rnnner import Document, Mention, RnnnerError
from rnnner.formats import WRITABLE, read, write
from rnnner.formats.vectors import read_vectors
from rnnner.formats.writing.losses import one_line
from rnnner.text.sentences import sentence_tokens
from tests.formats.samples import ARTICLE, CASES, EXPORTS, FILES, parse, spans

seeded = settings(
    max_examples=int(os.environ.get("RNNNER_EXAMPLES", 40)),
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)

TRICKY = [*"ab .,;|#\"'<>&\t\n\r\x85\xa0\u2028\ufeffé𝛼", "|t|", "|a|", "]]>", "-DOCSTART-", "\r\n"]
letters = st.sampled_from(TRICKY) | st.characters(
    codec="utf-8", min_codepoint=32, max_codepoint=0xFFFD
)
texts = st.lists(letters, max_size=30).map("".join)


@st.composite
def documents(draw):
    title, abstract = draw(texts), draw(texts)
    text = f"{title} {abstract}"
    cuts = st.lists(st.integers(0, len(text)), min_size=2, max_size=2, unique=True).map(sorted)
    concepts = st.sampled_from([None, "D1", "MESH:D1|D2"])
    mentions = [
        Mention(start, end, text[start:end], "Disease", concept=draw(concepts))
        for start, end in sorted(draw(st.lists(cuts, max_size=3)))
        if text[start:end] == text[start:end].strip()
    ]
    return Document(draw(texts), text, tuple(mentions), draw(st.sampled_from([None, len(title)])))


@pytest.mark.parametrize("format", ["jsonl", "pubtator", "bioc-xml", "bioc-json", "brat", "html"])
@seeded
@given(document=documents())
@example(document=Document("1", "é\n a", title_end=2))  # in bytes, the passages would just touch
def test_round_trip(format, document):
    with tempfile.TemporaryDirectory() as folder:
        write([document, document], Path(folder, "out"), format)
        copies = list(read(Path(folder, "out")))
    assert len(copies) == 2
    copy = copies[0]
    assert copy.text == (one_line(document.text) if format == "pubtator" else document.text)
    assert spans([copy]) == spans([document])
    assert [m.concept for m in copy.mentions] == [m.concept for m in document.mentions]


@seeded
@given(document=documents())
def test_conll_drops_no_token(tmp_path, document):
    def words(document):
        return [document.text[a:b] for sentence in sentence_tokens(document) for a, b in sentence]

    write([document], tmp_path / "out", "conll")
    [copy] = read(tmp_path / "out")
    assert words(copy) == words(document)


@pytest.mark.parametrize("format", ["csv", "tsv", "xlsx", "parquet"])
@seeded
@given(document=documents())
def test_mention_rows_are_read_back(tmp_path, format, document):
    write([document], tmp_path / "out", format)
    copies = list(read(tmp_path / "out"))
    assert sum(spans(copies), []) == spans([document])[0]
    assert all(d.text[m.start : m.end] == m.text for d in copies for m in d.mentions)


@pytest.mark.parametrize("delimiter", ",;")
@seeded
@given(cells=st.lists(texts, min_size=1, max_size=4))
def test_csv_cells_are_as_the_csv_module_wrote_them(delimiter, cells):
    content = io.StringIO()
    csv.writer(content, delimiter=delimiter).writerows([("id", "text"), *enumerate(cells)])
    assert [d.text for d in read(io.StringIO(content.getvalue()), "csv")] == cells


words = st.lists(st.sampled_from(["gout", "AB", "ER", "TY", "é", "(n=3)", "<5"]), min_size=1)
REFERENCES = {
    "medline": ("PMID- 7\nTI  - Acne.\nAB  - {}\n", "\n      "),
    "ris": ("TY  - JOUR\nAB  - {}\nKW  - a\nb\nID  - 7\nTI  - Acne.\nER  -\n", "\n"),
    "wos": ("PT J\nTI Acne.\nAB {}\nUT 7\nER\n", "\n   "),
    "pubmed-abstract": ("1. Gut. 2020;1:2.\n\nAcne.\n\nLi A(1).\n\n{}\n\nPMID: 7\n\n\n", " \n"),
}


@pytest.mark.parametrize("format", REFERENCES)
@seeded
@given(lines=st.lists(words.map(" ".join), min_size=1, max_size=4))
def test_an_abstract_may_wrap_anywhere(format, lines):
    template, wrap = REFERENCES[format]
    documents = read(io.StringIO(template.format(wrap.join(lines)) * 2))
    assert [(d.id, d.text) for d in documents] == [("7", " ".join(["Acne.", *lines]))] * 2


@seeded
@given(words=words)
def test_an_inverted_abstract_is_put_in_order(words):
    index = {word: [n for n, other in enumerate(words) if other == word] for word in sorted(words)}
    [document] = read(io.StringIO(json.dumps({"abstract_inverted_index": index})))
    assert document.text == " ".join(words)


SPLICES = [
    b"",
    b"\0",
    b"\xff",
    b"\n",
    b"\t",
    b'"',
    b",",
    b"-1",
    b"9" * 30,
    b"<",
    b"[",
    b"{}",
    b"null",
]


@st.composite
def mutated(draw, data):
    for _ in range(draw(st.integers(1, 3))):
        at, other = draw(st.integers(0, len(data))), draw(st.integers(0, len(data)))
        splice = draw(st.sampled_from([*SPLICES, data[other : other + 40]]))
        data = data[:at] + splice + data[at + draw(st.sampled_from([0, 1, 3, 20, 10**6])) :]
    return data


VECTORS = ("w2v", "glove")
SEEDS = {name: content.encode() for name, content in FILES.items()} | {
    path.name: path.read_bytes()
    for path in sorted([*CASES.glob("*_*"), *EXPORTS.glob("*_*")])
    if not path.name.startswith(VECTORS) and not path.name.endswith((".tar.gz", ".xls"))
}
SEEDS["books.xml"] = gzip.decompress(SEEDS["pubmed_books_a.xml.gz"])
SEEDS["article.xml"] = ARTICLE.encode()
SEEDS["every_field.jsonl"] = (
    b'{"id": 1, "text": "a b c", "mentions": [{"start": 0, "end": 5, "type": "D", "score": 0.5, '
    b'"fragments": [[0, 1], [4, 5]]}], "title_end": 1, "tokens": [[[0, 1]], [[2, 3], [4, 5]]], '
    b'"passages": [[0, 1, "title"], [2, 5, "body"]], "relations": [["CID", "C1", "D1"]]}'
)


def _parquet():
    file = io.BytesIO()
    write(read(io.StringIO(FILES["csv"])), file, "parquet", per_document=True)
    return file.getvalue()


SEEDS["rows.parquet"] = _parquet()
SEEDS["mentions.csv"] = (
    b"id,start,end,text,type,score\n1,0,4,Gout,D,0.5\n1,2,6,ut a,D,\n2,3,4,x,D,\n"
)


@pytest.mark.parametrize("name", SEEDS)
@seeded
@given(data=st.data())
def test_a_mutated_file_gives_true_offsets_or_a_clean_error(tmp_path, name, data):
    if name.endswith(".ann"):
        text = name.replace(".ann", ".txt")
        (tmp_path / text).write_bytes(SEEDS[text])
    content, skip = data.draw(mutated(SEEDS[name])), data.draw(st.booleans())
    try:
        found = parse(tmp_path, content, name, skip_errors=skip)
    except RnnnerError as error:
        assert name in str(error) and "\n" not in str(error)
        return
    assert all(d.text[m.start : m.end] == m.text != "" for d in found for m in d.mentions)
    write(found, os.devnull, data.draw(st.sampled_from(sorted(set(WRITABLE) - {"brat", "xlsx"}))))


@pytest.mark.parametrize(
    "name", sorted(p.name for p in CASES.iterdir() if p.name.startswith(VECTORS))
)
@seeded
@given(data=st.data())
def test_mutated_vectors_give_a_row_a_word_or_a_clean_error(tmp_path, name, data):
    (tmp_path / name).write_bytes(data.draw(mutated((CASES / name).read_bytes())))
    with suppress(RnnnerError):
        words, matrix = read_vectors(tmp_path / name)
        assert matrix.shape[0] == len(words) and matrix.shape[1] > 0
