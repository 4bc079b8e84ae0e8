import os
import signal
import socket
import sys
import threading
from itertools import count

import dask
import psutil
import pytest
from distributed import Client, LocalCluster

import rnnner
from rnnner import formats
from rnnner.jobs.file_job import FileJob
from tests.jobs.running import corpus, outputs, start, tag, wait_for


def local_cluster(tmp_path, **options):
    return LocalCluster(
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
        worker_dashboard_address="127.0.0.1:0",
        local_directory=str(tmp_path / "dask"),
        **options,
    )


@pytest.fixture
def cluster(tmp_path):
    with local_cluster(tmp_path, n_workers=2) as cluster:
        yield cluster


def test_a_worker_killed_in_mid_file_costs_nothing(model, cluster, tmp_path):
    source, out = tmp_path / "in", tmp_path / "out"
    for name, size in ("a", 8_000), ("b", 5), ("c", 7):
        corpus(source / name, size)
    with Client(cluster, set_as_default=False) as client:
        workers = [psutil.Process(pid) for pid in client.run(os.getpid).values()]

    def writers():
        return [w for w in workers if any("/.a.jsonl." in file.path for file in w.open_files())]

    arguments = source, "-o", out, "--scheduler", cluster.scheduler_address
    with start(model, *arguments) as process:
        wait_for(writers)[0].kill()
        assert "a.jsonl" not in outputs(out)
        message = process.stderr.read().decode()
    assert (process.returncode, message.count("files tagged: 3")) == (0, 1), message
    tag(model, source, "-o", tmp_path / "local")
    assert outputs(out) == outputs(tmp_path / "local")
    assert not list(out.glob(".*.part"))

    assert "skipped as finished: 3" in tag(model, *arguments).stderr
    (source / "d.jsonl").write_text('{"text": "a"}\n{broken\n')
    assert "d.jsonl, line 2" in tag(model, *arguments, code=1).stderr
    assert (
        "d.jsonl, line 2" in tag(model, source / "d.jsonl", *arguments[1:], "--skip-errors").stderr
    )


def test_a_scheduler_that_does_not_answer(model, tmp_path):
    with socket.socket() as unheard, dask.config.set({"distributed.comm.timeouts.connect": "0.2s"}):
        unheard.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{unheard.getsockname()[1]}"
        result = tag(model, corpus(tmp_path / "a"), "-o", tmp_path, "--scheduler", address, code=1)
    assert "cannot reach a Dask scheduler" in result.stderr


def test_without_dask(model, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    result = tag(model, corpus(tmp_path / "a"), "-o", tmp_path, "--scheduler", "unused", code=1)
    assert "pip install" in result.stderr


@pytest.fixture
def in_this_process(tmp_path):
    """The arguments that send a file to a worker which a test can patch."""
    with local_cluster(tmp_path, n_workers=1, processes=False, protocol="tcp") as cluster:
        source = corpus(tmp_path / "a")
        yield source, "-o", f"{tmp_path}/out/", "--scheduler", cluster.scheduler_address


def test_a_worker_with_another_version_is_refused(model, in_this_process, monkeypatch):
    monkeypatch.setattr("rnnner.jobs.cluster.__version__", rnnner.__version__)
    monkeypatch.setattr(rnnner, "__version__", "0.1")
    assert "a worker has version 0.1 of rnnner" in tag(model, *in_this_process, code=1).stderr


@pytest.mark.parametrize("failures", [2, 3])
def test_an_io_error_is_tried_again_a_few_times(model, in_this_process, monkeypatch, failures):
    read_files, tries = formats.read_files, count(1)

    def unsteady(files, options):
        return read_files(files if next(tries) > failures else ["unmounted"], options)

    monkeypatch.setattr(formats, "read_files", unsteady)
    monkeypatch.setattr("rnnner.jobs.cluster.RETRY_WAITS", (0, 0))
    message = tag(model, *in_this_process, code=int(failures > 2)).stderr
    assert message.count("unmounted: No such file") == (1 if failures > 2 else 2)
    assert next(tries) == 4


def test_a_running_task_stops_after_ctrl_c(model, in_this_process, tmp_path, monkeypatch):
    begun, stopped, over = (threading.Event() for _ in range(3))

    def endless(files, options):
        begun.set()
        while not over.is_set():
            yield rnnner.Document("", "gout")

    def run(job, *arguments, run=FileJob.run_remotely):
        try:
            return run(job, *arguments)
        finally:
            stopped.set()

    monkeypatch.setattr(formats, "read_files", endless)
    monkeypatch.setattr(FileJob, "run_remotely", run)
    try:
        with start(model, *in_this_process) as process:
            assert begun.wait(120)
            process.send_signal(signal.SIGINT)
            assert process.stderr.read() == b"Interrupted.\n"
        assert stopped.wait(120)
    finally:
        over.set()
    assert outputs(tmp_path / "out") == {} and not list(tmp_path.glob("out/.*.part"))
