"""Detection, encodings, folders, bad records and limits: what all formats have in common."""

import bz2
import gzip
import io
import lzma
import os
import pickle
import random
import tarfile
import tracemalloc
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from rnnner import Document, RnnnerError
from rnnner.formats import ReadOptions, input_files, read, write
from rnnner.formats.reading import decoding
from rnnner.formats.reading.faults import MAX_RECORD
from tests.formats.samples import DOCUMENTS, EXPORTS, FILES, RECORDS, parse, records

SAVED_AS = {
    "clean": str.encode,
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16 unmarked": lambda text: text.encode("utf-16-be"),
    "utf-32": lambda text: text.encode("utf-32"),
    "windows-1252": lambda text: text.encode("cp1252"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "empty lines": lambda text: ("\n" + text.replace("\n", "\n\n")).encode(),
    "no last newline": lambda text: text.rstrip("\n").encode(),
    "gzip": lambda text: gzip.compress(text.encode()),
    "gzip in two": lambda text: gzip.compress(text[:9].encode()) + gzip.compress(text[9:].encode()),
}


@pytest.mark.parametrize("way", SAVED_AS)
@pytest.mark.parametrize("format", FILES)
def test_however_a_file_was_saved(tmp_path, format, way):
    assert records(parse(tmp_path, SAVED_AS[way](FILES[format]))) == RECORDS


@pytest.mark.parametrize("format", FILES)
def test_blocks_may_end_anywhere(tmp_path, monkeypatch, format):
    monkeypatch.setattr("rnnner.formats.reading.source.BLOCK", 25)
    for size in range(4, 40):
        monkeypatch.setattr(decoding, "BLOCK", size)
        assert records(parse(tmp_path, FILES[format], format=format)) == RECORDS


@pytest.mark.parametrize("format", sorted(FILES.keys() - {"bioc-xml"}))
def test_files_joined_by_cat(tmp_path, format):
    assert records(parse(tmp_path, FILES[format].encode("utf-8-sig") * 2)) == RECORDS * 2


@pytest.mark.parametrize("format", [None, "text", "conll", *FILES])
def test_an_empty_file_has_no_documents(tmp_path, format):
    assert parse(tmp_path, "", format=format) == []


@pytest.mark.parametrize(
    "text",
    [
        "Title, abstract, and keywords were searched for gout.\nNone, we found, had it.\n",
        "Scores with |t| above 3 predicted cirrhosis.\n",
        "<5% had gout.",
        "<i>E. coli</i> sepsis",
        "<h4>Results</h4>Gout was rare.",
        "Write to @gout{1} about it.",
        "See the trial.\n\nIt was small.\n\nPMID: 123\n",
        "[1] Gout is common.",
        "Three infants had hepatitis B\n",
        "hepatitis A\nhepatitis B\nhepatitis E\n",
        "The donor was of group O\n",
        "Abstract\nGout is common.\r\n",
        "\tGout.\n\tAcne.\n\tFlu.\n",
        "One stray \0 byte.",
        "x" * 100_000,
    ],
    ids=lambda text: text[:20],
)
def test_prose_is_not_taken_for_a_format(tmp_path, text):
    assert parse(tmp_path, text, "note.txt") == [Document("note", text)]


@pytest.mark.parametrize(
    "content", ["1|t|Gout\n1|a|By id,title,text\n", "TY  - JOUR\nAB  - By\nid,title,text\nER  -\n"]
)
def test_a_header_within_a_record_is_its_text(tmp_path, content):
    assert parse(tmp_path, content)[0].text.endswith("By id,title,text")


def test_a_table_with_only_a_text_column_is_known_by_its_even_rows(tmp_path):
    documents = parse(tmp_path, "text,diseases\nGout hurts.,Gout\nAll is well.,\n")
    assert [document.text for document in documents] == ["Gout hurts.", "All is well."]


def test_a_trials_start_and_end_are_no_offsets(tmp_path):
    assert parse(tmp_path, "id,start,end,type,title\n1,2020,2021,trial,Gout\n")[0].text == "Gout"


def test_one_per_line(tmp_path):
    documents = parse(tmp_path, "Gout.\r\n\nAcne\u2028too.", "a.txt", one_per_line=True)
    assert documents == [Document("a:1", "Gout."), Document("a:3", "Acne\u2028too.")]


@pytest.mark.parametrize(
    "content, cause",
    [
        (b"%PDF-1.4", "PDF"),
        (b"PK\x03\x04\x14\x00", "Excel"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not text"),
        ('<?xml version="1.0"?><article/>', "root is <article>"),
        ("TY  - JOUR\nTI  - Gout\n", "RIS record has no ER"),
        (lzma.compress(b"Gout."), "xz"),
        (bz2.compress(b"Gout."), "bzip2"),
        (gzip.compress(gzip.compress(b"Gout.", mtime=0), mtime=0), "gzip twice"),
        (pickle.dumps(["Gout."], 4), "pickle"),
        (random.Random(0).randbytes(2000), "binary"),
        ((Path(__file__).parents[1] / "model/saved/v1.rnnner").read_bytes(), "model file"),
        ("\n<HTML><P>Gout", "HTML"),
        ("<div class='a'>Gout</div>", "HTML"),
        ("% From Zotero\n@Book{a,\n title={Gout}}", "BibTeX"),
        ("%0 Journal Article\n%T Gout\n", "EndNote"),
        ('<?xml version="1.0"?><xml><records><record/></records></xml>', "EndNote"),
        ("RT Journal Article\nA1 Li\nT1 Gout\n", "RefWorks"),
        ("<notes><note>Gout</note></notes>", "root is <notes>"),
        ("1\tGout.\n2\tAcne.\n3\tFlu.\n", "--text-column"),
        ("Exported today\n" + FILES["pubtator"], "line 1: expected a title line"),
        ("Exported today\n" + FILES["medline"], "line 1: expected a record's first line"),
        ("Exported today\n" + FILES["jsonl"], "line 1: not valid JSON"),
        ("Café ".encode() * 50_000 + b"\ncaf\xe9\n", "line 2: bytes .* --encoding"),
        ("Reference Type:  Book\nRecord Number: 1\n", "EndNote"),
        ("Record #1 of 2\nID: CN-1\nTI: Gout\n", "Cochrane"),
        ("1: Li A. Gout. Gut. 2020;1:2. PMID:\n123; PMCID: PMC1.\n", "Summary"),
        ("# text = Gout\n1\tGout\tgout\tNOUN\t_\t_\t0\troot\t_\t_\n", "CoNLL-U"),
        ('DATA = [("Gout", {"entities": [(0, 4, "D")]})]', "Python"),
        ("<!-- saved from a browser -->\n<div>Gout</div>", "HTML"),
        (lzma.compress(b"Gout.", lzma.FORMAT_ALONE), "lzma"),
        (tarfile.TarInfo("a").tobuf().replace(b"ustar", bytes(5)) + b"Gout. " * 9000, "tar"),
        (gzip.compress(FILES["pubtator"].encode(), mtime=0)[:-9], "truncated"),
        (gzip.compress(b"Gout.", mtime=0)[:-8] + bytes(8), "damaged"),
    ],
    ids=lambda value: repr(value)[:20],
)
def test_what_cannot_be_read_is_named(tmp_path, content, cause):
    with pytest.raises(RnnnerError, match=f"input.*{cause}"):
        parse(tmp_path, content)


def test_encodings(tmp_path, caplog):
    assert parse(tmp_path, "Подагра".encode("cp1251"), encoding="cp1251")[0].text == "Подагра"
    declared = FILES["pubmed-xml"].replace('"?>', '" encoding="macintosh"?>')
    assert records(parse(tmp_path, declared.encode("macintosh"))) == RECORDS
    assert not caplog.text
    assert parse(tmp_path, b"x" * 20_000 + b"caf\xe9")[0].text.endswith("café")
    assert "read as Windows-1252" in caplog.text


def test_another_code_page_is_warned_of(tmp_path, caplog):
    parse(tmp_path, "Подагра".encode("cp1251"))
    assert "if that is wrong, use --encoding" in caplog.text


@pytest.mark.parametrize("name, kind", [("a.bib", "BibTeX"), ("a.enw", "EndNote")])
def test_a_suffix_names_what_the_content_does_not(tmp_path, name, kind):
    with pytest.raises(RnnnerError, match=kind):
        parse(tmp_path, "Gout", name)


@pytest.mark.parametrize("options", [{"encoding": "zip"}, {"encoding": "nil"}, {"format": "pdf"}])
def test_bad_options(options):
    with pytest.raises(RnnnerError):
        read(__file__, **options)


@pytest.mark.parametrize(
    "source, options, cause",
    [
        (None, {}, "one path or open file, not NoneType"),
        (["a", "b"], {}, "not list"),
        (b"a.txt", {}, "not bytes"),
        ("id,text\n1,Gout", {}, "not the content"),
        (__file__, {"column": "a"}, "no option 'column'"),
        (__file__, {"text_column": 2}, "text_column must be a string"),
    ],
)
def test_wrong_arguments(source, options, cause):
    with pytest.raises(RnnnerError, match=cause):
        read(source, **options)


@pytest.mark.parametrize("mode", ["r", "rb"])
def test_an_open_file(tmp_path, mode):
    (tmp_path / "note.txt").write_text("Ménière", encoding="utf-8")
    with open(tmp_path / "note.txt", mode, encoding="utf-8" if mode == "r" else None) as file:
        assert list(read(file)) == [Document("note", "Ménière")]
    with pytest.raises(RnnnerError, match="closed"):
        read(file)


def test_an_open_workbook_may_be_gzipped():
    content = (EXPORTS / "excel_sheet_a.xlsx").read_bytes()
    assert [len([*read(io.BytesIO(way(content)))]) for way in (bytes, gzip.compress)] == [3, 3]


def test_from_text_forces_what_is_refused():
    for name in ("large_members_a.tar.gz", "saved_page_a.html", "references_a.bib"):
        content = (EXPORTS / name).read_bytes()
        content = gzip.decompress(content) if name.endswith(".gz") else content
        assert next(read(EXPORTS / name, "text")).text == content.decode()


@pytest.mark.parametrize(
    "opening, record, options",
    [
        ("", '{"text": "Göut"}\n', {}),
        ("", "Göut\n", {"one_per_line": True}),
        ("id,text\n", '1,"Göut"\n', {}),
        ("text\n", "Göut\n", {"format": "csv"}),
        ("", "1|t|Göut\n1|a|\n\n", {}),
        ("", "PMID- 1\nTI  - Göut\n\n", {}),
        ("", "TY  - JOUR\nTI  - Göut\nER  - \n", {}),
        ("", "Göut\tB-Disease\n\n", {"one_per_line": True}),
        ("", '{"id": "1", "passages": [{"offset": 0, "text": "Göut"}]}\n', {}),
        (
            "<PubmedArticleSet>\n",
            "<PubmedArticle><MedlineCitation><PMID>1</PMID><Article><ArticleTitle>Göut"
            "</ArticleTitle></Article></MedlineCitation></PubmedArticle>\n",
            {},
        ),
    ],
)
def test_a_slow_pipe_is_answered_record_by_record(opening, record, options):
    ends = os.pipe()
    with open(ends[0], "rb") as pipe, ThreadPoolExecutor(1) as pool, open(ends[1], "wb", 0) as out:
        documents = read(pipe, **options)
        for content in (opening + record, record):
            out.write(content.encode())
            assert pool.submit(next, documents).result(timeout=60).text == "Göut"


def test_options_pickle():
    options = ReadOptions("csv", text_column="body")
    assert pickle.loads(pickle.dumps(options)) == options


@pytest.mark.parametrize(
    "format, good, bad, line",
    [
        ("pubtator", "27\t31", "26\t30", 3),
        ("pubtator", "\tDisease", "", 3),
        ("jsonl", '"id": 1,', '"id": 1', 1),
        ("csv", "1,", "1,,,", 2),
        ("csv", '°C."', "°C.", 2),
        ("medline", "AB  - ", "", 3),
        ("ncbi-inline", "gout", '<category="Disease">gout', 1),
        ("pubmed-xml", "gout", "gout & acne", 4),
        ("pubmed-xml", "</Abstract>\n</Article>", "</Abstract>\n", 5),
        ("pubmed-xml", "</PubmedArticle>", "", 6),
        ("pubmed-xml", "<PMID>1</PMID>", "", 3),
        ("bioc-xml", "<offset>19", "<offset>x", 2),
        ("bioc-json", '"offset": 19', '"offset": -1', 2),
    ],
)
def test_a_bad_record_stops_the_run_or_is_skipped(tmp_path, caplog, format, good, bad, line):
    content = FILES[format].replace(good, bad, 1)
    with pytest.raises(RnnnerError, match=f"input, line {line}: "):
        parse(tmp_path, content)
    assert records(parse(tmp_path, content, skip_errors=True)) == RECORDS[1:]
    assert f"input, line {line}: " in caplog.messages[0]
    assert caplog.messages[-1] == "skipped 1 bad record"


@pytest.mark.parametrize("format", ["pubmed-xml", "bioc-xml", "bioc-json"])
def test_truncation_is_an_error_even_when_skipping(tmp_path, format):
    content = FILES[format].rstrip()
    for length in range(1, len(content), 3):
        with pytest.raises(RnnnerError):
            parse(tmp_path, content[:length], format=format, skip_errors=True)


def test_folders(tmp_path):
    for name in ("b.txt", "a/z.txt", "c.txt", ".hidden", "b.txt.md5", "b_stats.html", "README.txt"):
        (tmp_path / name).parent.mkdir(exist_ok=True)
        (tmp_path / name).write_text("Gout.")
    (tmp_path / "c.ann").write_text("T1\tDisease 0 4\tGout\n")
    (tmp_path / "a" / "loop").symlink_to(tmp_path)
    assert [(d.id, len(d.mentions)) for d in read(tmp_path)] == [("z", 0), ("b", 0), ("c", 1)]
    assert [(d.id, len(d.mentions)) for d in read(tmp_path, "text")][2] == ("c", 0)
    pair = [tmp_path / "c.ann", tmp_path / "c.txt"]
    assert input_files(pair, ReadOptions()) == [str(pair[0])]
    with pytest.raises(RnnnerError, match="absent: no such file"):
        read(tmp_path / "absent")


def peak_memory(action):
    tracemalloc.start()
    try:
        action()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize(
    "opening",
    [
        "Gout ",
        "1|t|",
        '{"text": "',
        '{"documents": [{"passages": "',
        "<collection><document>",
        "<collection><!--",
        "id,text\n1,",
    ],
)
def test_an_endless_record_is_refused_in_bounded_memory(tmp_path, opening):
    bomb = gzip.compress(opening.encode()) + gzip.compress(b"x" * 1_000_000) * 1000

    def refuse():
        with pytest.raises(RnnnerError, match="longer than the limit"):
            parse(tmp_path, bomb)

    assert peak_memory(refuse) < 4 * MAX_RECORD


@pytest.mark.parametrize(
    "content",
    [
        FILES["pubmed-xml"].replace("gout", "<i>" * 5000 + "</i>" * 5000),
        FILES["bioc-xml"].replace("gout", "<i>" * 5000),
        "<collection><source>" + "<i>" * 5000,
        '{"text": ' + "[" * 100_000,
        '{"documents": [{"passages": ' + "[" * 100_000,
    ],
    ids=range(5),
)
def test_deep_nesting_is_refused(tmp_path, content):
    with pytest.raises(RnnnerError, match="nested"):
        parse(tmp_path, content)


@pytest.mark.parametrize("format", ["jsonl", "pubtator", "bioc-xml", "bioc-json"])
def test_memory_does_not_grow_with_the_file(tmp_path, format):
    def peak(count):
        document = Document("1", DOCUMENTS[0].text + " Long." * 2000, DOCUMENTS[0].mentions, 26)
        write([document] * count, tmp_path / "in.gz", format)
        return peak_memory(lambda: write(read(tmp_path / "in.gz"), tmp_path / "out", format))

    peak(1)  # imports
    assert peak(200) < 1.25 * peak(50)
