"""What is written can be read, by us and by others, and what cannot be held is counted."""

import csv
import gzip
import io
import json
from dataclasses import replace

import numpy as np
import pytest
from bioc import biocjson, biocxml, brat, pubtator, validate

from rnnner import Document, Mention, RnnnerError
from rnnner.formats import WRITABLE, output_suffix, read, write
from tests.formats.samples import CASES, DOCUMENTS, mention, names, spans

_TEXT = "Methods Lung and skin\ncancer\tarose.\r\n=1+1 \x00 <b>&"
AWKWARD = Document(
    "../a|b\n",
    _TEXT,
    (
        mention(_TEXT, "Lung and skin\ncancer", fragments=((8, 12), (22, 28)), parts="a|b"),
        mention(_TEXT, "skin\ncancer\tarose", "Disease Class", score=0.5, concept="@D1"),
        mention(_TEXT, "=1+1"),
    ),
    title_end=7,
    passages=((0, 7, "title"), (8, len(_TEXT), "paragraph")),
    relations=(("CID", "C1", "D1"),),
)


@pytest.mark.parametrize("format", ["jsonl", "pubtator", "bioc-xml", "bioc-json"])
@pytest.mark.parametrize("documents", [DOCUMENTS, CASES / "pubtator_relations_a.pubtator", []])
def test_nothing_is_lost(tmp_path, caplog, format, documents):
    documents = documents if isinstance(documents, list) else list(read(documents))
    write(documents, tmp_path / "out", format)
    assert list(read(tmp_path / "out")) == documents
    assert not caplog.text


@pytest.mark.parametrize("format", ["jsonl", "bioc-json"])
def test_every_field_is_held(tmp_path, format):
    document = replace(AWKWARD, id="1")
    write([document], tmp_path / "out", format)
    assert list(read(tmp_path / "out")) == [document]


LINKED = Document(
    "7",
    "No WD here.",
    (
        Mention(
            3, 5, "WD", "Disease", 0.5, "MESH:D1", (), None, "Wilson", 0.25, "W d", "negated", "R"
        ),
    ),
    metadata=(("year", "2021"), ("journal", "Gut"), ("doi", "10.5555/a"), ("version", "2")),
)


@pytest.mark.parametrize("format", WRITABLE)
def test_links_assertions_and_citations_are_read_back_or_warned_of(tmp_path, caplog, format):
    write([LINKED], tmp_path / "out", format)
    [copy] = read(tmp_path / "out")
    [mention] = copy.mentions
    assert mention.text == "WD"
    if format in ("brat", "conll", "pubtator"):
        assert "long forms of abbreviations dropped: 1" in caplog.text and "DOI" in caplog.text
        assert (mention.assertion == "negated") != ("assertions dropped: 1" in caplog.text)
        assert (mention.concept_name == "Wilson") != ("concept names dropped: 1" in caplog.text)
    else:
        assert (copy.mentions, copy.metadata) == (LINKED.mentions, LINKED.metadata)


def test_plain_dicts_are_the_jsonl_records(tmp_path):
    write([AWKWARD, LINKED], tmp_path / "out")
    lines = (tmp_path / "out").read_text(encoding="utf-8").splitlines()
    assert [*map(json.loads, lines)] == [AWKWARD.to_dict(), LINKED.to_dict()]
    assert Mention(0, 1, "a", "D").to_dict() == {"start": 0, "end": 1, "text": "a", "type": "D"}


def test_mention_rows_come_back_with_a_warning(tmp_path, caplog):
    later = Document("101", "Acne", (Mention(0, 4, "Acne", "Disease"),))
    write([*DOCUMENTS, later], tmp_path / "out.csv")
    copies = list(read(tmp_path / "out.csv"))
    assert [copy.mentions for copy in copies] == [DOCUMENTS[0].mentions, later.mentions]
    assert "spaces for the rest of their text: 2" in caplog.text


@pytest.mark.parametrize("format", sorted(set(WRITABLE) - {"xlsx", "parquet", "csv", "tsv"}))
def test_a_text_at_the_limit_is_read_back_with_its_mentions(tmp_path, monkeypatch, format):
    for module in ("reading.faults", "reading.source", "reading.json_values", "conll"):
        monkeypatch.setattr(f"rnnner.formats.{module}.MAX_RECORD", 100_000)
    text = 'He had "gout" & flu.\n' * 4700
    mentions = tuple(Mention(at, at + 4, "gout", "D", 0.5) for at in range(8, len(text), 21))
    write([Document("1", text, mentions)], tmp_path / "out", format)
    assert names(read(tmp_path / "out")) == ["gout"] * 4700


def test_brat_names_suit_windows_and_macos(tmp_path):
    ids = ["CON", "nul.1", "Gout", "gout", "\xe9", "e\u0301", "console"]
    write([Document(id, "a") for id in ids], tmp_path / "out", "brat")
    stems = {path.stem for path in (tmp_path / "out").iterdir()}
    assert stems == {"CON_", "nul_.1", "Gout", "gout-4", "\xe9", "e\u0301-6", "console"}


def test_a_tab_inside_a_brat_mention(tmp_path):
    document = Document("a", "skin\tcancer", (Mention(0, 11, "skin\tcancer", "D"),))
    write([document], tmp_path / "out", "brat")
    assert (tmp_path / "out/a.ann").read_text() == "T1\tD 0 4;5 11\tskin cancer\n"
    assert list(read(tmp_path / "out")) == [document]
    (tmp_path / "out/a.ann").write_text("T1\tD 0 11\tskin\tcancer\n")
    assert list(read(tmp_path / "out")) == [document]


@pytest.mark.parametrize("name", ["a.xls", "a.RIS", "a.nbib", "a.docx", "a.jsonl.xz", "a.zip"])
def test_a_suffix_gets_its_format_or_a_refusal(tmp_path, name):
    with pytest.raises(RnnnerError, match="files are not written.*--to"):
        write(DOCUMENTS, tmp_path / name)
    assert not (tmp_path / name).exists()
    write(DOCUMENTS, tmp_path / name, "jsonl")


@pytest.mark.parametrize("format", WRITABLE)
def test_numbers_from_pandas(tmp_path, format):
    found = (Mention(np.int64(0), np.int64(4), "Gout", "D", np.float32(0.5)),)
    write([Document(id, "Gout", found) for id in (7, np.int64(8), 9.0)], tmp_path / "out", format)
    assert [(d.id, *names([d])) for d in read(tmp_path / "out")] == [(n, "Gout") for n in "789"]


@pytest.mark.parametrize(
    "documents, destination, format, cause",
    [
        (DOCUMENTS[0], "out", None, "iterable of Document, not Document"),
        ("out", DOCUMENTS, None, "a path or an open file, not list"),
        (["Gout"], "out", None, "not of str"),
        ([Document(None, "a")], "out", None, "id must be a string or a whole number, not None"),
        ([Document("1", float("nan"))], "out", None, "must be a string, not float"),
        ([Document("1", "a", [{"start": 0}])], "out", None, "tuple of Mention"),
        (DOCUMENTS, "out", "ris", "cannot write 'ris'"),
        (DOCUMENTS, io.StringIO(), "xlsx", "not text"),
        (DOCUMENTS, "", None, "name is empty"),
    ],
)
def test_wrong_arguments(tmp_path, monkeypatch, documents, destination, format, cause):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(RnnnerError, match=cause):
        write(documents, destination, format)
    assert not [*tmp_path.iterdir()]


@pytest.mark.parametrize("file", [io.StringIO, io.BytesIO])
def test_open_files(file):
    write(DOCUMENTS, stream := file())
    stream.seek(0)
    assert list(read(stream)) == DOCUMENTS and not stream.closed


def test_conll_keeps_ids_tokens_and_names(tmp_path):
    write(DOCUMENTS, tmp_path / "a.conll")
    documents = list(read(tmp_path / "a.conll"))
    assert [document.id for document in documents] == ["101", "102"]
    assert names(documents)[1:] == names(DOCUMENTS)[1:]
    write(documents, tmp_path / "b.jsonl")
    write(read(tmp_path / "b.jsonl"), tmp_path / "c.conll")
    assert (tmp_path / "c.conll").read_bytes() == (tmp_path / "a.conll").read_bytes()


def test_conll_does_not_cut_a_mention_at_a_full_stop(tmp_path):
    text = "He had hepatitis B. Virus infection followed."
    write([Document("1", text, (mention(text, "hepatitis B. Virus"),))], tmp_path / "a.conll")
    assert names(read(tmp_path / "a.conll")) == ["hepatitis B . Virus"]


def test_conll_takes_a_huge_sentence_and_a_huge_token(tmp_path):
    text = "gout " * 20_000 + "x" * 100_000
    write([Document("1", text)], tmp_path / "a.conll")
    assert next(read(tmp_path / "a.conll")).text.split() == text.split()


def test_brat_keeps_concepts_and_rejoins_lines(tmp_path):
    write([*DOCUMENTS, replace(AWKWARD, id="103")], tmp_path / "out", "brat")
    *plain, awkward = read(tmp_path / "out")
    assert plain == [replace(document, title_end=None) for document in DOCUMENTS]
    assert awkward.text == AWKWARD.text
    assert [m.fragments for m in awkward.mentions] == [m.fragments for m in AWKWARD.mentions]


def test_no_id_escapes_or_collides_in_a_brat_folder(tmp_path):
    ids = ["../up", str(tmp_path / "absolute"), "..", "", "a\\b", "é" * 300, "same", "same", "a\0"]
    write([Document(id, str(n)) for n, id in enumerate(ids)], tmp_path / "out", "brat")
    assert [path.name for path in tmp_path.iterdir()] == ["out"]
    assert sorted(int(document.text) for document in read(tmp_path / "out")) == [*range(len(ids))]


def spans_by_bioc(path, format):
    if format == "brat":
        documents = sorted(brat.listdir(path), key=lambda document: document.id)
        return [[(*e.total_span, e.type) for e in document.entities] for document in documents]
    with open(path, encoding="utf-8") as file:
        if format == "pubtator":
            documents = pubtator.load(file)
            assert all(d.text[a.start : a.end] == a.text for d in documents for a in d.annotations)
            return [[(a.start, a.end, a.type) for a in d.annotations] for d in documents]
        collection = (biocxml if format == "bioc-xml" else biocjson).load(file)
    collection.documents, documents = collection.documents[:2], collection.documents
    validate(collection)  # it knows no discontinuous mentions, which the third document has
    found = ([a for p in document.passages for a in p.annotations] for document in documents)
    return [[(a.total_span.offset, a.total_span.end, a.infons["type"]) for a in d] for d in found]


@pytest.mark.parametrize("format", ["pubtator", "bioc-xml", "bioc-json", "brat"])
def test_the_bioc_package_reads_the_same_spans(tmp_path, format):
    mentions = tuple(replace(mention, type="Disease") for mention in AWKWARD.mentions)
    documents = [*DOCUMENTS, replace(AWKWARD, id="103", mentions=mentions)]
    write(documents, tmp_path / "out", format)
    assert spans_by_bioc(tmp_path / "out", format) == spans(documents)


@pytest.mark.parametrize(
    "format, losses",
    [
        ("pubtator", ["scores dropped: 1", "as one span: 1", "as spaces: 4", "ids respelled"]),
        ("conll", ["concept ids dropped: 1", "relations dropped: 1", "dropped or widened: 1"]),
        ("brat", ["passage boundaries dropped: 2", "types respelled with '_': 1", "part lists"]),
        ("bioc-xml", ["control characters written as spaces: 1"]),
        ("csv", ["no formula: 2", "as one span: 1"]),
    ],
)
def test_losses_are_counted(tmp_path, caplog, format, losses):
    write([AWKWARD], tmp_path / "out", format)
    assert [loss for loss in losses if loss not in caplog.text] == []


def test_what_the_reader_left_out_is_counted(tmp_path, caplog):
    write(read(CASES / "brat_crlf_a.ann"), tmp_path / "out.jsonl")
    assert "brat relations, events, attributes and notes dropped: 4" in caplog.text


@pytest.mark.parametrize("format, delimiter", [("csv", ","), ("tsv", "\t")])
def test_mention_rows(tmp_path, format, delimiter):
    write([AWKWARD], tmp_path / "out", format)
    lines = (tmp_path / "out").read_text().splitlines()
    assert [row[:7] for row in csv.reader(lines, delimiter=delimiter)] == [
        ["id", "start", "end", "text", "type", "score", "concept"],
        ["../a|b ", "8", "28", "Lung and skin cancer", "Disease", "", ""],
        ["../a|b ", "17", "34", "skin cancer arose", "Disease Class", "0.5", "'@D1"],
        ["../a|b ", "37", "41", "'=1+1", "Disease", "", ""],
    ]


def test_bioc_passages_cut_no_mention(tmp_path):
    document = Document("1", "Wilson disease", (Mention(0, 14, "Wilson disease", "D"),), 6)
    write([document], tmp_path / "out.json")
    assert spans_by_bioc(tmp_path / "out.json", "bioc-json") == [[(0, 14, "D")]]


@pytest.mark.parametrize("format", sorted(set(WRITABLE) - {"brat", "xlsx"}))  # xlsx is dated
def test_the_suffix_names_the_format_and_gz_compresses(tmp_path, format):
    zipped = tmp_path / f"out{output_suffix(format)}.gz"
    write(DOCUMENTS, str(zipped))
    write(DOCUMENTS, tmp_path / "plain", format)
    assert gzip.decompress(zipped.read_bytes()) == (tmp_path / "plain").read_bytes()


@pytest.mark.parametrize("format", sorted(set(WRITABLE) - {"html"}))
def test_a_failure_leaves_the_older_output(tmp_path, format):
    def interrupted():
        yield replace(DOCUMENTS[0], text=DOCUMENTS[0].text + " More.")
        raise KeyboardInterrupt

    def contents():
        return {path: path.is_dir() or path.read_bytes() for path in tmp_path.rglob("*")}

    write(DOCUMENTS, tmp_path / "old", format)
    before = contents()
    for name in ("old", "new"):
        with pytest.raises(KeyboardInterrupt):
            write(interrupted(), tmp_path / name, format)
    assert contents() == before


def test_half_a_surrogate_pair_is_a_clean_error(tmp_path):
    with pytest.raises(RnnnerError, match="not valid Unicode"):
        write([Document("1", "caf\udce9")], tmp_path / "out")
