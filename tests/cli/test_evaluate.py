"""`evaluate` and `errors`, which take the same inputs."""

import json
import re
from dataclasses import replace

import pytest
from click.testing import CliRunner

import rnnner
from rnnner.cli.main import main
from tests.scoring.marked import marked

GOLD = [
    replace(marked("On [gout]. It mimics [Still's disease] ([SD]).", "9"), title_end=8),
    replace(marked("[Aspirin|Chemical] and [asthma].", "10"), title_end=19),
    replace(marked("[Aspirin|Chemical] and [asthma].", "10"), title_end=19),
]
PREDICTED = [
    replace(marked("On [gout]. It mimics Still's [disease] (SD).", "9"), title_end=8),
    *[replace(marked("[Aspirin] and [asthma].", "10"), title_end=19)] * 2,
]


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    rnnner.write(GOLD, "gold.pubtator")
    rnnner.write(PREDICTED, "predicted.jsonl")


def run(line, input=None):
    return CliRunner().invoke(main, line.split(), input, catch_exceptions=False)


def counts(line, input=None):
    report = json.loads(run(f"evaluate --json {line}", input).stdout)
    return report["gold"], report["predicted"], report["correct"]


@pytest.mark.parametrize("format", ["jsonl", "pubtator", "conll", "bioc-xml", "bioc-json", "brat"])
def test_the_format_of_the_predictions_changes_nothing(format):
    rnnner.write(PREDICTED[::-1], "other", format)
    assert counts("gold.pubtator other") == (7, 6, 3)


def test_untyped_some_types_and_standard_input(tmp_path):
    assert counts("gold.pubtator predicted.jsonl --untyped") == (7, 6, 5)
    assert counts("gold.pubtator predicted.jsonl --types Disease --untyped") == (5, 6, 3)
    assert counts("gold.pubtator -", (tmp_path / "predicted.jsonl").read_bytes()) == (7, 6, 3)


def test_the_table_and_the_paired_test():
    lines = run("evaluate gold.pubtator predicted.jsonl --against gold.pubtator").stdout.split("\n")
    assert [line.split() for line in lines[1:5]] == [
        ["Chemical", "0.00", "0.00", "0.00", "2", "0", "0"],
        ["Disease", "50.00", "60.00", "54.55", "5", "6", "3"],
        ["all", "50.00", "42.86", "46.15", "7", "6", "3"],
        ["Macro", "F1:", "27.27"],
    ]
    assert lines[5] == "95% interval of F1: 40.00 to 50.00 (3 documents)"
    assert lines[6].startswith("Against gold.pubtator (F1 100.00): -53.85, 95% interval -60.00 to")


@pytest.mark.parametrize(
    ("file", "expected"),
    [
        ("results/nn_test_res_100d_cbow_wu_1", (954, 408, 7, 1.03)),
        ("results/nn_test_res_100d_cbow_wu_4", (954, 864, 705, 77.56)),
        ("multi_results/rnn_test_res_100d_cbow_wu_4", (872, 776, 579, 70.27)),
    ],
)
def test_conllevals_counts_on_the_authors_output(mirror, file, expected):
    result = CliRunner().invoke(main, ["evaluate", str(mirror / "sahu-anand" / file), "--json"])
    report = json.loads(result.stdout)
    assert (*map(report.get, ("gold", "predicted", "correct")), round(report["f1"], 2)) == expected


def test_conlleval_layouts():
    rows = (
        "# NN O O\r\nlung\xa0x\tNN\tI-D\tB-D\r\n-X- O O O\r\nflu NN I-D I-D\r\n\r\na NN O I-D\r\n"
    )
    assert counts("-", rows) == counts("-", "-DOCSTART- -X- O O\n\n" + rows) == (2, 3, 2)
    report = json.loads(run("evaluate - --json", "-DOCSTART-\n" + rows).stdout)
    assert (report["documents"], report["f1_interval"]) == (1, None)


@pytest.mark.parametrize(
    ("line", "input", "message"),
    [
        ("-", "a O O\ngout B-D\n", "line 2: fewer than three columns"),
        ("-", "a O O\ngout NN B-D\n", "line 2: .*'NN'"),
        ("-", "a O O\nb c O O\nd O O\n", "line 2: "),
        ("-", "", "no documents"),
        ("gold.pubtator", None, "must be a conlleval file"),
        ("ncbi:test", None, "give PREDICTED too"),
        ("- -", "", "only one input"),
        ("gold.pubtator -", '{"id": "9", "text": "On gouty."}', "document 9: the texts differ"),
        ("gold.pubtator -", "", "document 9 is in gold.pubtator but not in -"),
        (
            "gold.pubtator predicted.jsonl --types Disease,Gene",
            None,
            "the types are Chemical, Disease",
        ),
    ],
)
@pytest.mark.parametrize("command", ["evaluate", "errors"])
def test_refusals(command, line, input, message):
    result = run(f"{command} {line}", input)
    assert result.exit_code and not result.stdout
    assert re.search(message, result.stderr)


def test_types_that_never_match_get_a_hint():
    assert "try --untyped" in run("evaluate -", "gout B-Modifier B-Disease\n").stderr
    assert not run("evaluate - --untyped", "gout B-Modifier B-Disease\n").stderr


def test_errors_as_text_and_json():
    rnnner.write([marked("[gout]")], "train.jsonl")
    line = "errors gold.pubtator predicted.jsonl --train train.jsonl"
    rows = [" ".join(row.split()) for row in run(line).stdout.split("\n")]
    assert rows[1] == "9 19 too short Disease On gout. It mimics [Still's {disease}] (SD)."
    assert {"wrong category 2 50.00", "Chemical 2 0", "unseen in training 6 2 33.33"} <= set(rows)
    report = json.loads(run(f"{line} --json --untyped --limit 1").stdout)
    assert (report["total"], len(report["errors"])) == (2, 1)
    assert report["errors"][0]["predicted"]["text"] == "disease"
    assert report["recall"]["acronyms"] == {"gold": 1, "found": 0, "recall": 0}
