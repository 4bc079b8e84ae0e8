import os
import signal
import subprocess
from itertools import count, islice

import psutil
import pytest

from rnnner import Document, RnnnerError
from rnnner.jobs.stream import Tagging, tag_stream
from rnnner.jobs.workers import Workers
from rnnner.text import batching
from tests.jobs.running import corpus, start, tag, wait_for


def test_jobs_give_identical_output(model, tmp_path, monkeypatch):
    monkeypatch.setattr(batching, "BATCH_DOCUMENTS", 7)
    path = corpus(tmp_path / "a", 200)
    alone = tag(model, path).stdout
    assert alone.count('"Disease"') == 133
    assert tag(model, path, "--jobs", 2).stdout == alone


def test_an_endless_input_is_read_only_a_few_batches_ahead(model, monkeypatch):
    monkeypatch.setattr(batching, "BATCH_DOCUMENTS", 10)
    numbers = count()
    with Workers(2) as workers:
        documents = (Document(str(n), "He has gout.") for n in numbers)
        tagged = list(islice(tag_stream(documents, Tagging.of(str(model)), workers), 25))
    assert [document.id for document in tagged] == list(map(str, range(25)))
    assert next(numbers) <= 30 + 2 * 2 * 10


def test_a_dead_worker_is_an_error():
    with Workers(1) as workers:
        os.kill(workers.submit(os.getpid).result(), signal.SIGKILL)
        with pytest.raises(RnnnerError, match=r"died \(signal 9\)"):
            workers.submit(len, b"x" * 1_000_000).result()
    with Workers(1) as workers, pytest.raises(RnnnerError, match="exit status 3"):
        workers.submit(os._exit, 3).result()


def test_a_worker_passes_on_errors_and_may_print():
    with Workers(1) as workers:
        assert workers.submit(os.write, 1, b"noise\n").result() == 6
        with pytest.raises(FileNotFoundError):
            workers.submit(os.stat, "missing").result()
        with pytest.raises(RuntimeError, match="ValueError"):
            workers.submit(int, "x").result()


def test_a_model_replaced_during_a_run_is_an_error(model):
    with pytest.raises(RnnnerError, match="not the file that the run began with"):
        Tagging(str(model), "another digest", 0)([])


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_workers_do_not_outlive_their_parent(model, tmp_path, number):
    arguments = "--jobs", 2, "--one-per-line", "-o", tmp_path / "out.jsonl"
    with start(model, *arguments, stdin=subprocess.PIPE) as process:
        process.stdin.write(b"gout\n" * 45_000)
        process.stdin.flush()
        wait_for(psutil.Process(process.pid).children)
        process.send_signal(number)
        message = process.stderr.read()  # ends only when every worker has let go of the pipe
    assert message == (b"Interrupted.\n" if number == signal.SIGINT else b"")
    assert not (tmp_path / "out.jsonl").exists()
