"""Corrections, links and assertions come out the same by every route."""

import json
import pickle
from pathlib import Path

import pytest
from click.testing import CliRunner

import rnnner
from rnnner import RnnnerError
from rnnner.cli import main
from rnnner.pipeline import plan
from tests.jobs.running import outputs, tag

TEXT = "He has no gout. Then a blorp came back."
OPTIONS = "--always", "always.txt", "--vocabulary", "terms.tsv", "--assertions"
EXPECTED = [("gout", "MY:1", "negated"), ("blorp", "MY:2", "affirmed")]


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("in").mkdir()
    for name in "ab":
        Path(f"in/{name}.txt").write_text(TEXT)
    Path("always.txt").write_text("blorp\n")
    Path("terms.tsv").write_text("id\tname\tsynonyms\nMY:1\tgout\t\nMY:2\tblorp\t\n")


def facts(line):
    return [(m["text"], m.get("concept"), m.get("assertion")) for m in json.loads(line)["mentions"]]


def run(*arguments, **options):
    result = CliRunner().invoke(main, arguments, catch_exceptions=False, **options)
    assert result.exit_code == 0, result.stderr
    return result.stdout


def test_a_tagger_keeps_its_stages_when_pickled(model):
    tagger = rnnner.load(model, always=["blorp"], vocabulary=Path("terms.tsv"), assertions=True)
    for each in tagger, pickle.loads(pickle.dumps(tagger)):
        assert [(m.text, m.concept, m.assertion) for m in each.tag(TEXT)] == EXPECTED
    assert rnnner.load(model, never=["gout"]).tag("He has gout.") == []


def test_one_process_workers_and_separate_commands_agree(model):
    alone = tag(model, "in", *OPTIONS).stdout
    assert list(map(facts, alone.splitlines())) == [EXPECTED] * 2
    tag(model, "in", *OPTIONS, "-j", 2, "-o", "out/")
    assert "".join(text for _, text in sorted(outputs(Path("out")).items())) == alone

    tag(model, "in", "--always", "always.txt", "-o", "tagged/")
    run("link", "tagged", "--vocabulary", "terms.tsv", "-o", "linked/")
    assert run("assertions", "linked") == alone


@pytest.mark.parametrize(
    ("change", "options", "said"),
    [
        (None, OPTIONS, "skipped as finished: 2"),
        ("always.txt", OPTIONS, "the corrections changed"),
        ("terms.tsv", OPTIONS, "the linker changed"),
        (None, OPTIONS[:-1], "the options changed"),
        (None, ("--never", *OPTIONS[1:]), "the options changed"),
    ],
)
def test_a_receipt_knows_every_stage(model, change, options, said):
    tag(model, "in", *OPTIONS, "-o", "out/")
    if change:
        with open(change, "a") as file:
            file.write("MY:3\tflu\t\n" if change == "terms.tsv" else "flu\n")
    assert said in tag(model, "in", *options, "-o", "out/").stderr


def test_rows_come_back_into_a_folder(model):
    tag(model, "in", *OPTIONS, "--per-document", "-o", "out/")
    header, row = outputs(Path("out"))["a.csv"].splitlines()
    assert ",diseases,concepts,negated,concept_names," in header and ",blorp,MY:2,gout," in row


@pytest.mark.parametrize("name", ["always.txt", "terms.tsv"])
def test_no_file_of_a_stage_is_overwritten(model, name):
    assert "overwrite" in tag(model, "in", *OPTIONS, "-o", name, code=1).stderr


def test_a_file_replaced_during_a_run_is_an_error(model):
    sent = pickle.dumps(plan(model, always="always.txt"))
    Path("always.txt").write_text("another\n")
    with pytest.raises(RnnnerError, match="always.txt: is not the file that the run began with"):
        pickle.loads(sent)[1]([])
