"""`link`, `concept` and `evaluate --concepts`."""

import json
from dataclasses import replace
from pathlib import Path

import pytest
from click.testing import CliRunner

import rnnner
from rnnner.cli import main
from rnnner.scoring.concepts import calibration_error, standard_id
from tests.scoring.marked import marked

WILSON, BOTH = "MESH:D006527", "MESH:D001943|MESH:D010051"
SOURCE = "[Wilson disease] ([WD]). Then [breast and ovarian cancer], or [xyzzy]."


def with_ids(*ids):
    document = marked(SOURCE)
    mentions = (replace(m, concept=id) for m, id in zip(document.mentions, ids))
    return replace(document, mentions=tuple(mentions), title_end=20)


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    rnnner.write([with_ids("old", "old", "old", "old")], "old.pubtator")


def run(*arguments, code=0):
    result = CliRunner().invoke(main, arguments, catch_exceptions=False)
    assert result.exit_code == code, result.stderr
    return result.stderr if code else result.stdout


LINK = "concept", "concept_name", "concept_score", "long_form"


@pytest.mark.parametrize(
    ("format", "held"),
    [("jsonl", 4), ("csv", 4), ("bioc-xml", 4), ("bioc-json", 4), ("brat", 2), ("pubtator", 1)],
)
def test_each_format_holds_what_it_can_of_a_link(linker, format, held):
    run("link", "old.pubtator", "--to", format, "-o", "out")
    [expected] = linker(list(rnnner.read("old.pubtator")))
    assert [m.concept for m in expected.mentions] == [WILSON, WILSON, BOTH, None]
    if format == "csv":
        assert f"{WILSON},Hepatolenticular Degeneration," in Path("out").read_text("utf-8")
        return
    [found] = rnnner.read("out", format)
    for field in LINK[:held]:
        assert [getattr(m, field) for m in found.mentions] == [
            getattr(m, field) for m in expected.mentions
        ]


def test_workers_give_the_same_links():
    rnnner.write([replace(marked(SOURCE), id=str(k)) for k in range(5)], "many.jsonl")
    assert run("link", "many.jsonl", "--jobs", "2") == run("link", "many.jsonl")


def test_a_bad_vocabulary_writes_nothing():
    Path("terms.csv").write_text("id,name\n1,gout\n,flu\n")
    said = run("link", "old.pubtator", "--vocabulary", "terms.csv", "-o", "out.jsonl", code=1)
    assert (
        said.endswith("terms.csv, line 3: the term has no id\n") and not Path("out.jsonl").exists()
    )


def test_a_name_gets_its_candidates_in_order():
    found = json.loads(run("concept", "Wilson's", "disease", "--json"))
    scores = [candidate["score"] for candidate in found["candidates"]]
    assert found["concept"] == found["candidates"][0]["concept"] == WILSON
    assert scores == sorted(scores, reverse=True) and sum(scores) < 1.001
    assert "stays unlinked" in run("concept", "xyzzy")


@pytest.mark.parametrize("id", [WILSON, "d006527", "OMIM:277900", "MONDO_0010200"])
def test_any_id_of_a_concept_finds_it(id):
    assert run("concept", id).startswith(f"{WILSON}  Hepatolenticular Degeneration\n")


def test_an_unknown_id_is_an_error():
    assert "no concept has this id" in run("concept", "MESH:D999999", code=1)


def test_links_are_scored_as_sets_of_concepts():
    rnnner.write([with_ids("OMIM:277900", "D006527", "D010051+D001943", "-1")], "gold.pubtator")
    rnnner.write([with_ids(WILSON, None, "MESH:D001943", "MESH:D006073")], "found.jsonl")
    report = json.loads(run("evaluate", "gold.pubtator", "found.jsonl", "--concepts", "--json"))
    concepts, by_document = report["concepts"], report["concepts"]["document"]
    assert (concepts["right"], concepts["mentions"]) == (1, 3)
    assert [by_document[key] for key in ("gold", "predicted", "correct")] == [3, 3, 2]


def test_gold_without_ids_is_an_error():
    rnnner.write([marked(SOURCE)], "bare.jsonl")
    assert "no gold mention" in run("evaluate", "bare.jsonl", "bare.jsonl", "--concepts", code=1)


def test_calibration_error_weighs_each_bin_by_its_size():
    scored = [(0.95, True), (0.95, True), (0.95, False), (0.25, True)]
    assert calibration_error(scored) == pytest.approx(3 / 4 * (0.95 - 2 / 3) + 1 / 4 * 0.75)


def test_an_address_is_an_id():
    assert standard_id("http://purl.obolibrary.org/obo/HP_0001250") == "HP:0001250"
