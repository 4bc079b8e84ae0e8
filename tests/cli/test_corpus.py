import json

import pytest
from click.testing import CliRunner

import rnnner
from rnnner.cli.main import main
from tests.scoring.marked import marked

CATEGORIES = ("SpecificDisease", "DiseaseClass", "Modifier", "CompositeMention")


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(line):
    return CliRunner().invoke(main, ["corpus", *line.split()], catch_exceptions=False)


def rows(line):
    return [" ".join(row.split()) for row in run(line).stdout.split("\n")]


def test_tables_3_and_4_of_dogan_and_lu(mirror):
    report = json.loads(run("stats ncbi-2012 --json").stdout)

    def column(part, key="mentions"):
        return [part["documents"], part[key], *(part["by_type"][c][key] for c in CATEGORIES)]

    assert column(report) == [793, 6900, 3924, 1029, 1774, 173]
    assert column(report, "unique_mentions") == [793, 2161, 1349, 608, 356, 121]
    assert {name: column(split) for name, split in report["splits"].items()} == {
        "ncbi-2012:train": [593, 5148, 2959, 781, 1292, 116],
        "ncbi-2012:dev": [100, 791, 409, 127, 218, 37],
        "ncbi-2012:test": [100, 961, 556, 121, 264, 20],
    }


def test_the_known_faults_of_ncbi(mirror):
    output = rows("stats ncbi:train")
    assert "8528200 in ncbi:train, 8528200 in ncbi:train" in output
    assert "Spans that cut a word: 2" in output


def test_stats_of_several_files():
    rnnner.write([marked("[Gout|A] hurts."), marked("[Flu|B]s", "2")], "a.jsonl")
    rnnner.write([marked("[Gout|A] hurts.")], "b.jsonl")
    expected = {
        "a.jsonl b.jsonl all",
        "unique mentions 2 1 2",
        "B 1 0 1",
        "1 in a.jsonl, 1 in b.jsonl",
    }
    assert expected <= set(rows("stats a.jsonl b.jsonl"))


def test_agree_lists_differences_then_pairs():
    for name, text in zip("abc", ["[gout|X] [flu|X]", "[gout|Y] flu", "[gout|X] [flu|X]"]):
        rnnner.write([marked(text)], name)
    output = rows("agree a b c")
    assert output[1:3] == ["1 0 category X / Y [{gout}] flu", "1 5 only first X gout [flu]"]
    assert output[-4:-1] == ["b c 1 66.67 0.00", "mean 77.78 33.33", "deviation 19.25 57.74"]
    assert "two inputs or more" in run("agree a").stderr


def test_the_two_ncbi_releases_align(mirror):
    (pair,) = json.loads(run("agree ncbi-2012:test ncbi:test --json").stdout)["pairs"]
    assert pair["documents"] + len(pair["unaligned"]) == 100
    assert pair["documents"] > 95 and 98 < pair["span"]["agreement"] < 100
