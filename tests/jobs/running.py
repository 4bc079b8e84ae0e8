"""Inputs for `rnnner tag`, and ways to run it."""

import json
import signal
import subprocess
import sys
import time

from click.testing import CliRunner

from rnnner.cli import main

SENTENCES = ["He has gout.", "Nobody was ill.", "Then gout came back."]


def corpus(path, count=6):
    path.parent.mkdir(parents=True, exist_ok=True)
    rows = ({"id": f"{path.name}{i}", "text": SENTENCES[i % 3]} for i in range(count))
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return path


def tag(model, *arguments, code=0, **options):
    result = CliRunner().invoke(
        main, ["tag", "--model", *map(str, (model, *arguments))], catch_exceptions=False, **options
    )
    assert result.exit_code == code, result.stderr
    return result


def start(model, *arguments, **options):
    command = [sys.executable, "-m", "rnnner", "tag", "--model", model, *arguments]
    options = {"stderr": subprocess.PIPE, "preexec_fn": with_default_signals} | options
    return subprocess.Popen(list(map(str, command)), **options)


def with_default_signals():
    """A shell starts background jobs with SIGINT ignored, and their children inherit that."""
    for number in signal.SIGINT, signal.SIGHUP:
        signal.signal(number, signal.SIG_DFL)


def outputs(folder):
    """The text of each visible file, by its path within the folder."""
    files = {path.relative_to(folder).as_posix(): path for path in folder.rglob("*")}
    return {n: p.read_text() for n, p in files.items() if p.is_file() and "/." not in f"/{n}"}


def wait_for(condition):
    deadline = time.monotonic() + 120
    while not (result := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.005)
    return result
