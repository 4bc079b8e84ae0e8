"""Run stages on one stream of documents, in this process or in several, with the same result."""

from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from rnnner.jobs.live import live_batches
from rnnner.jobs.mention_columns import MentionColumns
from rnnner.jobs.workers import Workers
from rnnner.text.batching import batches
from rnnner.text.document import Document
from rnnner.text.drafts import with_mentions
from rnnner.text.stage import Stage


def run_stages(
    documents: Iterable[Document],
    stages: Sequence[Stage],
    workers: Workers | None = None,
    live: bool = False,
) -> Iterator[Document]:
    """The documents after every stage: lazily, and in order.

    A `live` input may stall, as a pipe does. Whenever it does, all that has come is handed over.
    """
    source = live_batches(documents) if live else batches(documents)
    if workers is None or workers.count == 1:
        results: Iterable[list[Document]] = map(partial(_run, stages), source)
    else:
        results = _run_in_workers(stages, source, workers)
    for batch in results:
        yield from batch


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
        yield list(map(with_mentions, sent.popleft(), found))


def _mentions_after(stages: Sequence[Stage], batch: list[Document]) -> MentionColumns:
    return MentionColumns(_run(stages, batch))
