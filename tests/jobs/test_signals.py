"""Ctrl-C and `kill` end a run within two seconds, and leave nothing behind."""

import os
import signal
import subprocess
import sys

import psutil
import pytest

from tests.jobs.running import corpus, start, wait_for, with_default_signals

STUCK = """
import ctypes, hashlib, os, sys, time
from rnnner import formats
from rnnner.cli import main

def in_compiled_code():  # like a kernel, it releases the GIL and sees no signal
    print(flush=True)
    hashlib.pbkdf2_hmac("sha256", b"", b"", 2**31 - 1)

def in_a_callback():  # like the compiler's, it swallows exceptions
    ctypes.CFUNCTYPE(None)(lambda: [print(flush=True), time.sleep(600)])()
    time.sleep(600)

def at_a_full_pipe():  # which nobody reads
    os.write(1, b"\\n")
    while True:
        sys.stdout.write("x" * 100)

formats.read_files = lambda *arguments: iter(globals()[sys.argv[1]], "never")
main(["convert", "-", "-o", "out.jsonl"])
"""


def said(number):
    return b"Interrupted.\n" if number == signal.SIGINT else b""


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGHUP])
@pytest.mark.parametrize("place", ["in_compiled_code", "in_a_callback", "at_a_full_pipe"])
def test_a_signal_is_answered_wherever_the_main_thread_is(tmp_path, place, number):
    with subprocess.Popen(
        [sys.executable, "-c", STUCK, place],
        cwd=tmp_path,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        preexec_fn=with_default_signals,
    ) as process:
        try:
            process.stdout.readline()
            assert list(tmp_path.glob(".out.*.part"))
            process.send_signal(number)
            assert process.wait(2) == 128 + number
        finally:
            process.kill()
        assert process.stderr.read() == said(number)
    assert os.listdir(tmp_path) == []


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP, signal.SIGKILL])
def test_workers_do_not_outlive_their_parent(model, tmp_path, number):
    scratch = tmp_path / "scratch"
    scratch.mkdir()
    arguments = "--jobs", 2, "--one-per-line", "-o", tmp_path / "out.jsonl"
    options = {"env": os.environ | {"TMPDIR": str(scratch)}, "start_new_session": True}
    with start(model, *arguments, stdin=subprocess.PIPE, **options) as process:
        process.stdin.write(b"gout\n" * 45_000)
        process.stdin.flush()
        wait_for(
            lambda: list(scratch.glob("*/1")) or len(psutil.Process(process.pid).children()) > 2
        )
        (os.killpg if number == signal.SIGINT else os.kill)(process.pid, number)  # as Ctrl-C does
        message = process.stderr.read()  # ends only when every worker has let go of the pipe
    assert message == said(number)
    assert not (tmp_path / "out.jsonl").exists()
    assert os.listdir(scratch) == []


@pytest.mark.parametrize("number, jobs", [(signal.SIGHUP, 1), (signal.SIGINT, 2)])
def test_half_a_workbook_is_not_left_in_the_temporary_folder(model, tmp_path, number, jobs):
    scratch = tmp_path / "scratch"
    scratch.mkdir()
    inputs = [corpus(tmp_path / name, 60_000) for name in "ab"]
    arguments = *inputs, "--jobs", jobs, "--to", "xlsx", "-o", tmp_path / "out"
    options = {"env": os.environ | {"TMPDIR": str(scratch)}, "start_new_session": True}
    with start(model, *arguments, **options) as process:
        wait_for(lambda: list(scratch.rglob("openpyxl.*")))
        os.killpg(process.pid, number)
        assert process.stderr.read() == said(number)
    assert os.listdir(scratch) == []
