import os
import signal
import threading
from itertools import count, islice
from operator import itemgetter

import pytest

from rnnner import Document, RnnnerError
from rnnner.jobs.stream import run_stages
from rnnner.jobs.workers import Workers
from rnnner.pipeline import plan
from rnnner.text import batching
from tests.jobs.running import corpus, tag


@pytest.fixture(scope="module")
def workers():
    with Workers(2) as workers:
        yield workers


@pytest.mark.parametrize(
    "options", [[], ["--to", "csv"], ["--to", "bioc-json"], ["--per-document"]]
)
def test_jobs_give_identical_output(model, tmp_path, monkeypatch, options):
    monkeypatch.setattr(batching, "BATCH_DOCUMENTS", 7)
    path = corpus(tmp_path / "a", 200)
    alone = tag(model, path, *options).stdout
    assert alone.count(",gout" if "--per-document" in options else "Disease") == 133
    assert tag(model, path, *options, "--jobs", 2).stdout == alone


@pytest.mark.parametrize("live", [False, True])
def test_an_endless_input_is_read_only_a_few_batches_ahead(model, workers, monkeypatch, live):
    monkeypatch.setattr(batching, "BATCH_DOCUMENTS", 10)
    numbers = count()
    documents = (Document(str(n), "He has gout.") for n in numbers)
    tagged = list(islice(run_stages(documents, plan(model), workers, live), 25))
    assert [(d.id, d.mentions[0].text) for d in tagged] == [(str(n), "gout") for n in range(25)]
    assert next(numbers) <= 35 + 2 * 2 * 10 + 10


@pytest.mark.parametrize("in_workers", [False, True])
def test_a_document_is_answered_before_the_next_comes(workers, in_workers):
    answered = threading.Semaphore(0)

    def conversation():
        for number in range(3):
            yield Document(str(number), "text")
            assert answered.acquire(timeout=120)
        raise RnnnerError("a bad record")

    results = run_stages(conversation(), [list], workers if in_workers else None, live=True)
    for number in range(3):
        assert next(results).id == str(number)
        answered.release()
    with pytest.raises(RnnnerError, match="a bad record"):
        next(results)


def test_a_stage_in_a_worker_may_drop_documents(workers):
    documents = [Document(str(n), "text") for n in range(3)]
    assert list(run_stages(documents, [itemgetter(slice(1, 2))], workers)) == documents[1:2]


def test_windows_gets_no_more_workers_than_it_can_wait_on(monkeypatch):
    monkeypatch.setattr("sys.platform", "win32")
    assert Workers(64).count == 61


def test_a_worker_passes_on_errors(workers):
    with pytest.raises(FileNotFoundError):
        list(workers.map(os.stat, ["missing"]))


def test_a_dead_worker_is_an_error():
    with pytest.raises(RnnnerError, match="a worker process died"), Workers(2) as workers:
        list(workers.map(signal.raise_signal, [signal.SIGKILL]))
