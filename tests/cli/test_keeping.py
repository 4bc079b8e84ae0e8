"""Success means that the output exists, and that nothing of the user's has gone."""

import errno
import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest
from click.testing import CliRunner

from rnnner.cli import main
from tests.formats.samples import CASES, FILES


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("a").write_text(FILES["pubtator"], encoding="utf-8")


def run(*arguments, code=0):
    result = CliRunner().invoke(main, [*map(str, arguments)], catch_exceptions=False)
    assert result.exit_code == code, result.stderr
    return result


@pytest.mark.parametrize(
    "output, to, edited",
    [("o.csv", "csv", "o.csv"), ("o.jsonl", "jsonl", "o.jsonl"), ("o", "brat", "o/1.ann")],
)
def test_an_edited_output_is_replaced_only_on_request(output, to, edited):
    command = "convert", "a", "--to", to, "-o", output
    run(*command)
    Path("a").write_text(FILES["pubtator"].replace("Disease", "Symptom"), encoding="utf-8")
    run(*command)
    Path(edited).write_text("decisions")
    assert f"{edited}: has changed since" in run(*command, code=1).stderr
    assert Path(edited).read_text() == "decisions"
    run(*command, "--overwrite")
    assert "Symptom" in Path(edited).read_text()


@pytest.mark.parametrize("option", ["--always", "--never"])
def test_a_second_list_does_not_silence_the_first(option):
    Path("names").write_text("gout")
    assert "twice" in run("tag", "a", option, "names", option, "names", code=2).stderr


def test_a_named_file_is_replaced_but_a_namesake_in_a_folder_is_not():
    Path("o").mkdir()
    for name in "o.csv", "o/2.txt":
        Path(name).write_text("mine")
    run("convert", "a", "-o", "o.csv")
    refusal = run("convert", "a", "--to", "brat", "-o", "o", code=1).stderr
    assert "2.txt: was not written by rnnner" in refusal and os.listdir("o") == ["2.txt"]


@pytest.mark.parametrize("output", [["-o", "o.jsonl"], []])
def test_closed_streams_end_only_a_run_that_writes_to_them(output):
    Path("bad.csv").write_text("id,text\n" + "1,a,b\n" * 3 + "2,Gout\n")
    reading, closed = os.pipe()
    os.close(reading)
    command = [sys.executable, "-m", "rnnner", "convert", "bad.csv", "--skip-errors", *output]
    assert subprocess.run(command, stdout=closed, stderr=closed).returncode == 0
    os.close(closed)
    assert not output or json.loads(Path("o.jsonl").read_text())["text"] == "Gout"


def test_a_full_temporary_folder_is_named(monkeypatch):
    def full(*arguments):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr("pickle.dump", full)
    message = run("assertions", "a", "--per-document", "-o", "o.csv", code=1).stderr
    assert message.startswith(f"Error: {tempfile.gettempdir()}: No space") and "TMPDIR" in message


@pytest.mark.parametrize("command", ["assertions", "tag"])
def test_nothing_is_marked_from_a_table_of_mentions(command):
    assert "has no text" in run(command, CASES / "faults/neg.csv", code=1).stderr


def test_input_with_no_mentions_is_pointed_to_tag():
    Path("b.txt").write_text("Gout hurts.")
    assert "use `rnnner tag --link`" in run("link", "b.txt").stderr
