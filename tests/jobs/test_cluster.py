import os
import socket
import sys

import dask
import psutil
import pytest
from distributed import Client, LocalCluster

from tests.jobs.running import corpus, outputs, start, tag, wait_for


@pytest.fixture
def cluster(tmp_path):
    with LocalCluster(
        n_workers=2,
        threads_per_worker=1,
        host="127.0.0.1",
        dashboard_address=None,
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
        worker_dashboard_address="127.0.0.1:0",
        local_directory=str(tmp_path / "dask"),
    ) as cluster:
        yield cluster


def test_a_worker_killed_in_mid_file_costs_nothing(model, cluster, tmp_path):
    source, out = tmp_path / "in", tmp_path / "out"
    for name, count in ("a", 8_000), ("b", 5), ("c", 7):
        corpus(source / name, count)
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
