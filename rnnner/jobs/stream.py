"""Run stages on one stream of documents, in this process or in several, with the same result."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial

from rnnner.jobs.live import live_batches
from rnnner.jobs.workers import Workers
from rnnner.text.batching import batches
from rnnner.text.document import Document, Mention
from rnnner.text.stage import Stage


def run_stages(
    documents: Iterable[Document],
    stages: Sequence[Stage],
    workers: Workers | None = None,
    on_pause: Callable[[], object] | None = None,
) -> Iterator[Document]:
    """The documents after every stage: lazily, and in order.

    Give `on_pause` for an input that may stall, such as a pipe. Whenever it does, every document
    that has come is handed over, and then `on_pause` is called.
    """
    source = live_batches(documents) if on_pause else batches(documents)
    if workers is None or workers.count == 1:
        results: Iterable[list[Document]] = map(partial(_run, stages), source)
    else:
        results = _run_in_workers(stages, source, workers)
    for batch in results:
        yield from batch
        if on_pause and not batch:
            on_pause()


def _run(stages: Sequence[Stage], batch: list[Document]) -> list[Document]:
    for stage in stages if batch else ():
        batch = stage(batch)
    return batch


def _run_in_workers(
    stages: Sequence[Stage], source: Iterable[list[Document]], workers: Workers
) -> Iterator[list[Document]]:
    """Stages change only mentions, so only those travel back."""
    sent: deque[list[Document]] = deque()

    def sending() -> Iterator[list[Document]]:
        for batch in source:
            sent.append(batch)
            yield batch

    for found in workers.map(partial(_mentions_after, stages), sending()):
        yield [replace(d, mentions=mentions) for d, mentions in zip(sent.popleft(), found)]


def _mentions_after(stages: Sequence[Stage], batch: list[Document]) -> list[tuple[Mention, ...]]:
    return [document.mentions for document in _run(stages, batch)]
