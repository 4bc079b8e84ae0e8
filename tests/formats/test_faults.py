"""Inputs that are easy to misread, or to lose a part of."""

import csv
import io
import json
import os
import shutil
import zipfile
from dataclasses import replace
from datetime import datetime

import openpyxl
import pandas as pd
import pyarrow
import pyarrow.parquet
import pytest

from rnnner import Document, Mention, RnnnerError
from rnnner.formats import read, write
from tests.formats.samples import CASES, EXPORTS, FILES, mention, names, parse

FAULTS = CASES / "faults"


def rows_back(source, **options):
    """Each row as a dictionary, less the added column."""
    output = io.StringIO()
    documents = source if isinstance(source, list) else read(source)
    write(documents, output, "jsonl", per_document=True, **options)
    rows = map(json.loads, output.getvalue().splitlines())
    return [{key: cell for key, cell in row.items() if key != "diseases"} for row in rows]


def test_a_row_of_decisions_is_not_the_header():
    assert [row["Ref"] for row in rows_back(FAULTS / "hijack.csv")] == ["R1", "R2", "R3", "R4"]


@pytest.mark.parametrize(
    "content",
    [
        ",Abstract,A,B\n0,Gout,Title,Abstract\n",
        "Title,My search\nTitle,Abstract\n,Gout\n",
        "Title,My search,\nRef,Title,Abstract\nR1,,Gout\n",
        "Exported from X, in May, by me\nRef,Abstract\nR1,Gout\n",
        "Query,gout,Date,2024\nPMID,Title,Notes\n1,Gout,\n",
        "Abstract\n\nRef;Title;Abstract\nR1;;Gout\n",
    ],
)
def test_the_header_is_found_among_notes_and_values(tmp_path, content):
    assert [d.text for d in parse(tmp_path, content, "a.csv")] == ["Gout"]


def test_with_no_usual_header_no_row_stands_in(tmp_path):
    with pytest.raises(RnnnerError, match="line 1: no text.*'Summary'"):
        parse(tmp_path, "Ref,Summary,A,B\nR1,Gout,Title,Abstract\nR2,Acne,,\n", "a.csv")


def test_a_bare_na_is_empty_but_returns_in_its_row(tmp_path):
    expected = json.loads((CASES / "lists/expected.json").read_text())["export_r_missing_a.csv"]
    documents = list(read(CASES / "lists/export_r_missing_a.csv"))
    assert [{"id": d.id, "text": d.text} for d in documents] == expected["documents"]
    assert rows_back(documents)[1]["doi"] == "NA"
    documents = parse(tmp_path, 'id,text\n"NA",Gout\n #REF!,Acne\n')
    assert [document.id for document in documents] == ["NA", "2"]


def test_a_workbook_returns_with_its_formats_and_links(tmp_path):
    def cells(path):
        rows = openpyxl.load_workbook(path).active.iter_rows()
        return [
            [(c.value, c.number_format, c.hyperlink and c.hyperlink.target) for c in row]
            for row in rows
        ]

    write(read(FAULTS / "formats.xlsx"), tmp_path / "o.xlsx", per_document=True)
    before = cells(FAULTS / "formats.xlsx")
    assert any(link for row in before for _, _, link in row)
    assert [row[:-1] for row in cells(tmp_path / "o.xlsx")] == before


def test_a_column_with_no_heading_and_an_error_return(tmp_path):
    book = openpyxl.Workbook()
    for row in ["text", "doi"], ["Gout", "#N/A"], ["Acne", None, "keep"]:
        book.active.append(row)
    book.save(tmp_path / "a.xlsx")
    write(read(tmp_path / "a.xlsx"), tmp_path / "o.xlsx", per_document=True)
    page = openpyxl.load_workbook(tmp_path / "o.xlsx").active
    assert (page["B2"].data_type, page["C3"].value, page["D1"].value) == ("e", "keep", "diseases")


def test_a_formula_with_no_value_is_named():
    with pytest.raises(RnnnerError, match=r"cell [A-Z]\d is a formula with no saved value"):
        list(read(FAULTS / "formula.xlsx"))


def test_a_workbooks_errors_are_empty(caplog):
    assert not any("#" in d.id + d.text for d in read(FAULTS / "error.xlsx"))
    assert "cells with an error, such as #N/A, read as empty" in caplog.text


def test_what_a_workbook_would_round_or_shift(tmp_path):
    row = {"text": "a\r\nb", "p": 0.1 + 0.2, "day": datetime(1850, 1, 2), "n": 10**17 + 1}
    write([Document("1", "", row=tuple(row.items()))], tmp_path / "o.xlsx", per_document=True)
    _, cells = openpyxl.load_workbook(tmp_path / "o.xlsx").active.values
    assert cells == ("a\r\nb", 0.1 + 0.2, "1850-01-02", str(10**17 + 1), None)


@pytest.mark.parametrize("name", ["crlf.parquet", "old.parquet"])
def test_parquet_keeps_its_text_in_a_workbook(tmp_path, name):
    write(read(FAULTS / name), tmp_path / "o.xlsx", per_document=True)
    assert list(read(tmp_path / "o.xlsx")) == list(read(FAULTS / name))


@pytest.mark.parametrize(
    "name, text", [("oa.jsonl", "Asthma Gout hurts"), ("ep2.jsonl", "A survey Asthma is common.")]
)
def test_a_databases_record_returns_whole(name, text):
    assert [document.text for document in read(FAULTS / name)] == [text]
    [row], record = rows_back(FAULTS / name), json.loads((FAULTS / name).read_text())
    assert row == {"text": "Gout hurts"} | record


def test_a_range_index_is_a_column(tmp_path):
    source = FAULTS / "pmid_setindex.parquet"
    assert [d.pmid for d in read(source)] == ["38000001", "38000002", "38000003"]
    write([*read(source)][1:], tmp_path / "o.parquet", per_document=True)
    expected = pd.read_parquet(source)[1:].assign(diseases="")
    pd.testing.assert_frame_equal(pd.read_parquet(tmp_path / "o.parquet"), expected)


def test_partitions_are_columns(tmp_path):
    shutil.copytree(FAULTS / "parts", tmp_path / "parts")
    (tmp_path / "parts/_SUCCESS").write_text("{}")
    write(read(tmp_path / "parts"), tmp_path / "o.parquet", per_document=True)
    rows = pyarrow.parquet.read_table(tmp_path / "o.parquet").to_pylist()
    assert {(row["year"], row["site"]) for row in rows} == {(2020, "x"), (2021, "y")}


@pytest.mark.parametrize(
    "name, cause",
    [
        ("dup.parquet", "has two columns named"),
        ("date.parquet", "has a date outside the years 1 to 9999"),
        ("bigcell.parquet", "row 1: a record is longer than the limit"),
        ("deep600.jsonl", "line 1: values are nested deeper than the limit of 200"),
    ],
)
def test_a_refusal_gives_the_real_cause(name, cause):
    with pytest.raises(RnnnerError, match=cause):
        list(read(FAULTS / name))


@pytest.mark.parametrize("header", ["text,{}", "{},text"])
@pytest.mark.parametrize("name", ["c", "column" * 4])
def test_the_limit_on_columns_is_the_cause(tmp_path, header, name):
    line = header.format(",".join(f"{name}{n}" for n in range(3000)))
    with pytest.raises(RnnnerError, match="more than the limit of 2,000 columns"):
        parse(tmp_path, f"{line}\n{line.replace('text', 'Gout')}\n", "a.csv")


@pytest.mark.parametrize("size", [2_000, 3_000_000])
def test_the_limit_on_a_record_holds_in_a_workbook(tmp_path, monkeypatch, size):
    for module in "tables.sheet", "xlsx.marks":
        monkeypatch.setattr(f"rnnner.formats.{module}.MAX_RECORD", 1000)
    write([Document("1", "LONG")], tmp_path / "a.xlsx", per_document=True)
    with zipfile.ZipFile(tmp_path / "a.xlsx") as old, zipfile.ZipFile(tmp_path / "b", "w") as new:
        for name in old.namelist():
            new.writestr(name, old.read(name).replace(b"LONG", b"x" * size))
    with pytest.raises(RnnnerError, match="longer than the limit"):
        list(read(tmp_path / "b", "xlsx"))


def test_parquet_is_not_held_in_memory(tmp_path):
    texts = [os.urandom(500).hex() for _ in range(20_000)]
    pyarrow.parquet.write_table(pyarrow.table({"text": texts}), tmp_path / "a")
    before = pyarrow.total_allocated_bytes()
    held = max(pyarrow.total_allocated_bytes() for _ in read(tmp_path / "a")) - before
    assert held < (tmp_path / "a").stat().st_size / 3


def test_a_terminal_gets_no_control_characters():
    terminal = type("Terminal", (io.BytesIO,), {"isatty": lambda self: True})()
    write(read(FAULTS / "esc.csv"), terminal, per_document=True)
    assert b"\x1b" not in terminal.getvalue() and b"Asthma \\u001b]0;t" in terminal.getvalue()


def test_doccano_counts_utf16_units_and_spacy_code_points(tmp_path):
    assert names(read(FAULTS / "doccano_emoji.jsonl")) == ["H1N1", "T2D"]
    assert names(parse(tmp_path, '["😷 (T2D)", {"entities": [[3, 6, "D"]]}]')) == ["T2D"]


def test_label_studio_keeps_the_users_id():
    assert [document.id for document in read(FAULTS / "ls_id.json")] == ["PMID77"]
    [row] = rows_back(FAULTS / "ls_id.json")
    assert [*row] == ["id", "text", "task_id", "annotations"]


def test_a_hashtag_is_no_mention():
    assert names(read(FAULTS / "tweets.jsonl")) == []


@pytest.mark.parametrize(
    "name, text",
    [
        ("jats_inline.xml", "T. Patients with COPDs, pH, T2DM or hemophilia died. Site | Lung C"),
        ("jats_misc.xml", "Has gout and asthma 1, lupus 2, 3. Psoriasis 4. Rickets rose."),
        ("jats_misc.xml", "Breast | (n=3) Lung | Cancer A COVID-19 case of hemophilia, pH, x."),
        ("jats_entity.xml", "T. β-thalassemia α –"),
        ("oai.xml", "T. Gout."),
        ("pubmed_sup.xml", "asthma 1 and lung cancer 2,3 in adults with β-thalassemia."),
    ],
)
def test_markup_gives_whole_words_once(name, text):
    [document] = read(FAULTS / name)
    assert text in document.text


def test_jats_counts_replies_and_takes_the_year_of_publication(caplog):
    [document] = read(FAULTS / "jats_misc.xml")
    assert document.metadata == (("year", "2020"),)
    assert "sub-articles (reviews, replies) not read: 2" in caplog.text


TEXT = "Renal and hepatic failure resolved. No gout. Exclusion: acne."
MARKED = Document(
    "1",
    TEXT,
    (
        mention(
            TEXT,
            "Renal and hepatic failure",
            concept="MESH:D1|MESH:D2",
            concept_name="Renal; acute|Hepatic",
            assertion="negated",
            context="resolved",
            codes={"omim": ["1", "2"], "mondo": ["003"]},
        ),
        mention(TEXT, "gout", assertion="negated", context="family"),
        mention(TEXT, "acne", assertion="affirmed", context="exclusion"),
    ),
    main=("MESH:D2", "Hepatic"),
)


@pytest.mark.parametrize(
    "format", ["jsonl", "html", "bioc-xml", "bioc-json", "brat", "csv", "tsv", "xlsx", "parquet"]
)
def test_context_and_codes_are_read_back(tmp_path, format):
    write([MARKED], tmp_path / "out", format)
    [document] = read(tmp_path / "out")
    assert document.mentions == MARKED.mentions


def test_brat_has_a_line_for_each_id(tmp_path):
    write([MARKED], tmp_path, "brat")
    lines = (tmp_path / "1.ann").read_text().splitlines()
    assert lines[1:3] == [
        "N1\tReference T1 MESH:D1\tRenal; acute",
        "N2\tReference T1 MESH:D2\tHepatic",
    ]


def test_asked_codes_have_the_last_columns():
    output = io.StringIO()
    write([replace(MARKED, mentions=(Mention(0, 5, "Renal", "D"),))], output, "csv", codes=["doid"])
    assert next(csv.reader(output.getvalue().splitlines()))[-3:] == ["version", "context", "doid"]


def test_rows_back_count_what_resolved_and_keep_exclusions_apart():
    output = io.StringIO()
    write([MARKED], output, "jsonl", per_document=True, codes=["omim", "mondo"])
    assert [*json.loads(output.getvalue()).items()][2:] == [
        ("diseases", "Renal and hepatic failure"),
        ("concepts", "MESH:D1; MESH:D2"),
        ("negated", "gout"),
        ("concept_names", "Renal, acute; Hepatic"),
        ("main_concept", "MESH:D2"),
        ("main_disease", "Hepatic"),
        ("excluded", "acne"),
        ("omim", "1; 2"),
        ("mondo", "003"),
    ]


def test_a_trials_conditions_and_criteria_are_sections(tmp_path):
    study = {
        "identificationModule": {"nctId": "NCT1", "briefTitle": "Socks"},
        "conditionsModule": {"conditions": ["Gout", "Acne"]},
        "eligibilityModule": {"eligibilityCriteria": "Exclusion Criteria:\n\n* Age \\> 80"},
    }
    [trial] = parse(tmp_path, json.dumps({"studies": [{"protocolSection": study}]}))
    assert [(kind, trial.text[a:b]) for a, b, kind in trial.passages] == [
        ("title", "Socks"),
        ("conditions", "Gout\nAcne"),
        ("eligibility criteria", "Exclusion Criteria:\n\n* Age > 80"),
    ]


@pytest.mark.parametrize(
    "content, pmid",
    [
        (FILES["medline"], "1"),
        (FILES["pubmed-xml"], "1"),
        (FILES["csv"], "1"),
        (FILES["jsonl"], None),
        ("id,PubMed ID,title\nR1,77.0,Gout\n", "77"),
        ("TY  - JOUR\nC5  - 77\nDB  - Embase\nER  -\n", "77"),
        ("TY  - JOUR\nID  - 5\nC2  - 77\nDB  - Scopus\nER  -\n", "77"),
        ("TY  - JOUR\nID  - 5\nAN  - 77\nDB  - CINAHL\nER  -\n", None),
        ('{"abstract_inverted_index": null, "ids": {"pmid": "https://pubmed.gov/77"}}', "77"),
    ],
    ids=range(9),
)
@pytest.mark.parametrize("format", ["jsonl", "bioc-xml"])
def test_a_pmid_is_known_only_where_the_source_names_it(tmp_path, content, pmid, format):
    write(parse(tmp_path, content), tmp_path / "out", format)
    assert next(read(tmp_path / "out")).pmid == pmid


@pytest.mark.parametrize(
    "content, state",
    [
        ('{"text": "a", "mentions": []}', None),
        ('{"text": "a", "mentions": [], "tagged": true}', "tagged"),
        ('{"text": "a", "mentions": [], "checked": true}', "checked"),
        ('{"text": "a", "label": []}', "unannotated"),
        ('{"data": {"text": "a"}, "annotations": []}', "unannotated"),
        ('{"data": {"text": "a"}, "annotations": [{"result": []}]}', "checked"),
        ('{"text": "a", "spans": [], "answer": "accept"}', "checked"),
        ((FAULTS / "neg.csv").read_text(), "textless"),
    ],
    ids=range(8),
)
@pytest.mark.parametrize("format", ["jsonl", "bioc-json"])
def test_what_a_source_says_of_its_mentions_is_kept(tmp_path, content, state, format):
    write(parse(tmp_path, content), tmp_path / "out", format)
    assert next(read(tmp_path / "out")).state == state


def test_deletions_are_given_to_a_caller_that_applies_them(caplog):
    path = EXPORTS / "pubmed_update_a.xml"
    deleted = [d for d in read(path, deletions=True) if d.state == "deleted"]
    assert deleted and all(d.pmid and not d.text for d in deleted)
    assert "PMIDs" not in caplog.text
    assert not any(d.state for d in read(path))
