import json
import os
import pty
import select
import subprocess
from contextlib import suppress

import pytest

from tests.jobs.running import corpus, start, tag


def test_piped_output_is_jsonl(model):
    (document,) = map(json.loads, tag(model, "--text", "He has gout.").stdout.splitlines())
    (mention,) = document["mentions"]
    assert 0.5 < mention.pop("score") < 1
    assert mention == {"start": 7, "end": 11, "text": "gout", "type": "Disease"}


def test_standard_input_is_the_default(model):
    assert '"start": 7' in json.dumps(json.loads(tag(model, input="He has gout.").stdout))
    assert tag(model, input="").stdout == ""


def test_min_score(model):
    result = tag(model, "--text", "He has gout.", "--min-score", 1)
    assert json.loads(result.stdout)["mentions"] == []


def test_several_inputs_to_one_file(model, tmp_path):
    tag(model, corpus(tmp_path / "a"), corpus(tmp_path / "b"), "-o", tmp_path / "all.csv")
    assert len((tmp_path / "all.csv").read_text().splitlines()) == 1 + 8


def on_terminal(model, *arguments, stream, **options):
    ours, theirs = pty.openpty()
    with start(model, *arguments, **{stream: theirs}, **options) as process:
        os.close(theirs)
        shown = b""
        with suppress(OSError), open(ours, "rb", buffering=0) as screen:
            while block := screen.read(4096):
                shown += block
    assert process.returncode == 0
    return shown.decode()


def test_a_terminal_gets_colour_but_not_the_escapes_of_the_text(model):
    environment = os.environ | {"NO_COLOR": ""}
    shown = on_terminal(
        model, "--text", "He has gout.\n\n\x1b[2J", stream="stdout", env=environment
    )
    assert "He has \x1b[31m\x1b[1mgout\x1b[0m." in shown
    assert "gout (7-11)" in shown
    assert "\x1b[2J" not in shown


def test_progress_shows_on_a_terminal_only(model, tmp_path):
    arguments = corpus(tmp_path / "a"), "-o", tmp_path / "a.jsonl"
    shown = on_terminal(model, *arguments, stream="stderr")
    assert "documents/s" in shown
    assert shown.endswith("\r\x1b[K")
    assert tag(model, *arguments).stderr == ""


@pytest.mark.parametrize(
    "arguments, code, cause",
    [
        ("a --text x", 2, "not both"),
        ("a --min-score nan", 2, "from 0 to 1"),
        ("a --jobs 0", 2, "--jobs"),
        ("a --scheduler unused", 2, "needs -o FOLDER/"),
        ("--text x -o out/", 2, "only files"),
        ("- -o out/", 1, "only files"),
        ("missing", 1, "no such file"),
        ("a -o a", 1, "overwrite an input"),
        ("a -o a/", 1, "is a file"),
        (". -o .", 1, "overwrite an input"),
        ("a --model a", 1, "a: "),
        ("a --model a --jobs 2", 1, "a: "),
    ],
)
def test_refusals(model, tmp_path, monkeypatch, arguments, code, cause):
    monkeypatch.chdir(tmp_path)
    before = corpus(tmp_path / "a").read_text()
    assert cause in tag(model, *arguments.split(), code=code).stderr
    assert [path.read_text() for path in tmp_path.iterdir()] == [before]


def test_the_model_is_never_overwritten(model):
    assert "overwrite" in tag(model, "--text", "x", "-o", model, code=1).stderr


def test_a_repeated_model_is_warned_of(model):
    result = tag("missing", "--model", model, "--text", "He has gout.")
    assert result.stderr == f"Warning: --model is repeated; only the last is used: {model}\n"
    assert '"gout"' in result.stdout


@pytest.mark.parametrize(
    ("options", "record"), [([], b'{"text": "He has gout."}\n'), (["--one-per-line"], b"On gout\n")]
)
def test_a_slow_pipe_is_answered_record_by_record(model, options, record):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "bufsize": 0}
    buffered = os.environ | {"PYTHONUNBUFFERED": ""}
    with start(model, "-", *options, env=buffered, **pipes) as process:
        for _ in range(2):
            process.stdin.write(record)
            assert select.select([process.stdout], [], [], 60)[0]
            assert b"gout" in process.stdout.readline()
        process.terminate()  # while a thread is still waiting for the next record
        assert (process.wait(), process.stderr.read()) == (143, b"")
