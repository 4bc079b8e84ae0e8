import gzip
import json
import os
import signal
import subprocess
import sys
import time

import pytest
from click.testing import CliRunner

from rnnner.cli import main
from rnnner.formats import read, write
from tests.formats.samples import DOCUMENTS, FILES

COMMAND = [sys.executable, "-m", "rnnner", "convert"]


@pytest.fixture(autouse=True)
def in_a_folder_with_input(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    write(DOCUMENTS, "in.pubtator")


def convert(*arguments, input=None):
    return CliRunner().invoke(main, ["convert", *arguments], input, catch_exceptions=False)


def ids(output):
    return [json.loads(line)["id"] for line in output.splitlines()]


def test_files_and_gzipped_standard_input_in_order():
    result = convert("in.pubtator", "-", input=gzip.compress(FILES["medline"].encode()))
    assert (ids(result.stdout), result.stderr) == (["101", "102", "1", "2"], "")


def test_a_dataset(mirror):
    assert convert("ncbi:test", "-o", "out.xml").exit_code == 0
    assert sum(len(document.mentions) for document in read("out.xml")) == 960


def test_read_options_reach_the_reader():
    options = ["--from", "csv", "--encoding", "cp1251", "--id-column", "a", "--text-column", "b"]
    result = convert("-", *options, input="a,b\n7,Я\n".encode("cp1251"))
    assert json.loads(result.stdout) == {"id": "7", "text": "Я", "mentions": []}


def test_losses_go_to_standard_error():
    result = convert("in.pubtator", "--to", "conll")
    assert "Warning: standard output (conll): concept ids dropped: 3\n" in result.stderr
    assert "gout\tB-Modifier\n" in result.stdout


def test_a_bad_record_is_one_line_and_no_output(tmp_path):
    (tmp_path / "bad").write_text('{"text": "a"}\n{"text": \n')
    result = convert("bad", "-o", "out")
    assert (result.exit_code, result.stderr) == (
        1,
        "Error: bad, line 2: not valid JSON: Expecting value\n",
    )
    assert sorted(os.listdir()) == ["bad", "in.pubtator"]
    result = convert("bad", "bad", "--skip-errors")
    assert (result.exit_code, ids(result.stdout)) == (0, ["1", "1"])
    assert result.stderr.count("bad, line 2") == 2
    assert result.stderr.endswith("skipped 2 bad records\n")


@pytest.mark.parametrize(
    "arguments, cause",
    [
        ("in.pubtator -o ./in.pubtator", "would overwrite an input"),
        (". -o in.pubtator", "would overwrite an input"),
        ("brat --to brat -o brat", "would overwrite an input"),
        ("brat/101.ann -o brat/101.txt", "would overwrite an input"),
        ("in.pubtator --to brat", "name one with -o"),
        ("brat --to brat -o in.pubtator", "is a file"),
        ("in.pubtator -o brat", "brat: Is a directory"),
        ("in.pubtator absent", "absent: no such file"),
        ("in.pubtator -o absent/out", "absent/out: No such file"),
    ],
)
def test_refusals(arguments, cause):
    write(DOCUMENTS, "brat", "brat")
    result = convert(*arguments.split())
    assert (result.exit_code, result.stdout) == (1, "")
    assert cause in result.stderr and result.stderr.count("\n") == 1
    assert list(read("in.pubtator")) == DOCUMENTS


def test_dev_stdout_is_utf8_whatever_the_locale(tmp_path):
    (tmp_path / "log").write_text('{"id": "0"}\n')
    ascii_locale = {**os.environ, "PYTHONIOENCODING": "ascii"}
    for output in ("/dev/stdout", "-"):
        with open("log", "ab") as log:
            subprocess.run(
                [*COMMAND, "in.pubtator", "-o", output], stdout=log, env=ascii_locale, check=True
            )
    assert ids((tmp_path / "log").read_text("utf-8")) == ["0", "101", "102", "101", "102"]


def test_a_closed_pipe_ends_quietly():
    reader, writer = os.pipe()
    os.close(reader)
    result = subprocess.run([*COMMAND, "in.pubtator"], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (result.returncode, result.stderr) == (0, b"")


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_leaves_no_file(number):
    with subprocess.Popen(
        [*COMMAND, "-", "-o", "out"],
        stdin=subprocess.PIPE,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # `&` ignores it
    ) as process:
        while len(os.listdir()) < 2 and process.poll() is None:
            time.sleep(0.01)
        process.send_signal(number)
        assert process.wait(60) == 128 + number
        assert b"Traceback" not in process.stderr.read()
    assert os.listdir() == ["in.pubtator"]
