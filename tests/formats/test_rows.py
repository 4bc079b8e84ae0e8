"""Workbooks, Parquet, and the user's own rows given back."""

import csv
import io
import json
import pickle
import sys
from dataclasses import replace
from datetime import datetime

import openpyxl
import pandas as pd
import pyarrow
import pyarrow.parquet
import pytest

from rnnner import Document, Mention, RnnnerError
from rnnner.formats import read, write
from tests.formats.samples import EXPORTS, names, parse

ROWS = [
    ["Note", "PMID", "Title", "Change", "Note"],
    ["=1+1", "007", "Gout, gout and Ménière", "-5", 'two\n"lines"'],
    ["", "8", "Nothing", "", "@x"],
]


def tagged(documents, **details):
    for document in documents:
        words = [word for word in ("Gout", "gout", "Ménière") if word in document.text]
        starts = map(document.text.index, words)
        found = [Mention(at, at + len(w), w, "Disease", **details) for at, w in zip(starts, words)]
        yield replace(document, mentions=tuple(found))


def rows_of(path):
    if path.suffix == ".xlsx":
        cells = [*openpyxl.load_workbook(path).active.iter_rows()]
        assert all(cell.data_type != "f" for row in cells for cell in row)
        return [["" if cell.value is None else cell.value for cell in row] for row in cells]
    if path.suffix == ".parquet":
        table = pyarrow.parquet.read_table(path)
        return [table.column_names, *([*row.values()] for row in table.to_pylist())]
    assert path.read_bytes().startswith(b"\xef\xbb\xbf")  # or Excel garbles the accents
    with open(path, encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file, delimiter="," if path.suffix == ".csv" else "\t"))


@pytest.mark.parametrize("suffix", ["csv", "tsv", "xlsx", "parquet"])
def test_rows_come_back_unchanged_with_their_diseases(tmp_path, suffix):
    content, output = io.StringIO(), tmp_path / f"out.{suffix}"
    csv.writer(content, delimiter=";").writerows(ROWS)
    write(tagged(parse(tmp_path, content.getvalue())), output, per_document=True)
    expected = [[*row, added] for row, added in zip(ROWS, ["diseases", "Gout; Ménière", ""])]
    if suffix in ("csv", "tsv"):
        expected[1][0], expected[2][4] = "'=1+1", "'@x"
    if suffix == "parquet":
        expected[0][4] = "Note_2"
    assert rows_of(output) == expected
    assert [(d.id, d.text) for d in read(output)] == [(row[1], row[2]) for row in ROWS[1:]]


def test_references_come_back_with_their_citation(tmp_path):
    documents = tagged(read(EXPORTS / "ris_plain_a.ris"), concept="MESH:D1|MESH:D2")
    write(documents, tmp_path / "out.csv", per_document=True)
    header, _, second, third = rows_of(tmp_path / "out.csv")
    assert header == ["id", "title", "text", "year", "journal", "doi", "diseases", "concepts"]
    assert second[5:] == ["10.5555/ax.990001101", "Gout; Ménière", "MESH:D1; MESH:D2"]
    assert third == ["3", "A letter on scabies in boarding schools", "", "2021", "", "", "", ""]


def test_negated_diseases_stand_apart(tmp_path):
    documents = tagged([Document("1", "No gout")], assertion="negated", concept="D1")
    write(documents, tmp_path / "out.csv", per_document=True)
    assert rows_of(tmp_path / "out.csv") == [
        ["id", "text", "diseases", "concepts", "negated"],
        ["1", "No gout", "", "", "gout"],
    ]


def test_asked_columns_are_there_with_no_documents(tmp_path):
    write([], tmp_path / "out.csv", per_document=True, concepts=True)
    linked = ["concepts", "concept_names", "main_concept", "main_disease"]
    assert rows_of(tmp_path / "out.csv") == [["id", "text", "diseases", *linked]]


def test_records_may_differ_in_keys_and_types(tmp_path):
    records = [{"text": "a", "n": 1, "diseases": ["x"]}, {"text": "b", "n": "two", "late": 0.5}]
    write(parse(tmp_path, json.dumps(records)), tmp_path / "out.parquet", per_document=True)
    assert rows_of(tmp_path / "out.parquet") == [
        ["text", "n", "diseases", "late", "diseases_2"],
        ["a", "1", ["x"], None, ""],
        ["b", "two", None, 0.5, ""],
    ]


def test_only_tables_take_a_row_a_document(tmp_path):
    with pytest.raises(RnnnerError, match="needs a table"):
        write([], tmp_path / "out.xml", per_document=True)


@pytest.mark.parametrize(
    "name, cell, kind",
    [
        ("Summary", "Psoriasis", "text"),
        ("Results", "Gout Was Rare", "text"),
        ("Extra", "Asthma is rare.", "text"),
        ("摘要", "痛风是一种常见的疾病", "text"),
        ("Tags", "O B-Disease I-Disease", "annotations"),
        ("Summary language", "English", None),
        ("Authors", "Li A; van Berg J; Wu B.", None),
    ],
)
def test_a_column_that_is_not_read_is_named_if_it_matters(tmp_path, caplog, name, cell, kind):
    parse(tmp_path, f"PMID,Title,{name}\n1,Gout,{cell}\n")
    assert f"'{name}' ({kind})" in caplog.text if kind else not caplog.text


def workbook(path, **sheets):
    book = openpyxl.Workbook(write_only=True)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    book.save(path)
    return path


def test_a_workbook_keeps_its_types_and_names_the_sheets_it_passed_over(tmp_path, caplog):
    rows = [["id", "seen", "text", "dose"], [7, datetime(2020, 1, 2), "Gout", 0.5]]
    path = workbook(tmp_path / "a.xlsx", About=[["My search"]], Found=[["Notes"], [], *rows])
    write(tagged(read(path)), tmp_path / "out.xlsx", per_document=True)
    assert rows_of(tmp_path / "out.xlsx") == [[*rows[0], "diseases"], [*rows[1], "Gout"]]
    assert "sheet 'Found' was read, but not 'About'" in caplog.text


def test_a_workbook_with_no_text_column(tmp_path):
    with pytest.raises(RnnnerError, match="row 1: no text.*'key', 'remark'"):
        list(read(workbook(tmp_path / "a.xlsx", Only=[["key", "remark"], [1, "a"]])))


def test_what_excel_cannot_hold(tmp_path, caplog):
    documents = [Document("1", "a\x01b _x0001_"), Document("2", "x" * 40_000)]
    write(documents, tmp_path / "out.xlsx", per_document=True)
    assert [d.text for d in read(tmp_path / "out.xlsx")] == [documents[0].text, "x" * 32_767]
    assert "cut at Excel's limit of 32,767 characters: 1" in caplog.text


def test_parquet_comes_back_with_its_own_types_and_index(tmp_path, caplog):
    frame = pd.DataFrame(
        {
            "pmid": pd.array([2, None], "Int32"),
            "text": ["Gout", None],
            "seen": pd.to_datetime(["2020-01-01 10:00:00.123456789", None], utc=True),
            "arm": pd.Categorical(["a", "b"]),
            "dose": pd.array([0.1, 0.2], "float32"),
        },
        index=[5, 3],
    )
    frame.to_parquet(tmp_path / "a")
    documents = pickle.loads(pickle.dumps([*tagged(read(tmp_path / "a"))]))
    write(documents, tmp_path / "out.parquet", per_document=True)
    expected = frame.assign(diseases=["Gout", ""])
    pd.testing.assert_frame_equal(pd.read_parquet(tmp_path / "out.parquet"), expected)
    assert "records with an empty id, given their position: 1" in caplog.text


def test_parquet_may_name_its_class_numbers(tmp_path):
    features = {"ner_tags": {"feature": {"names": ["O", "B-Disease"]}}}
    table = pyarrow.table(
        {"tokens": [["No", "gout"]], "ner_tags": [[0, 1]]},
        metadata={"huggingface": json.dumps({"info": {"features": features}})},
    )
    pyarrow.parquet.write_table(table, tmp_path / "a")
    assert names(read(tmp_path / "a")) == ["gout"]


@pytest.mark.parametrize("extra, library", [("xlsx", "openpyxl"), ("parquet", "pyarrow.parquet")])
def test_a_missing_extra_gives_the_command_that_installs_it(tmp_path, monkeypatch, extra, library):
    write([], tmp_path / "a", extra)
    monkeypatch.setitem(sys.modules, library, None)
    for action in (lambda: list(read(tmp_path / "a")), lambda: write([], tmp_path / "b", extra)):
        with pytest.raises(RnnnerError, match=rf"pip install 'rnnner\[{extra}\]'"):
            action()
    assert not (tmp_path / "b").exists()
