"""Run stages on one stream of documents, in this process or in several, with the same result."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import chain
from typing import TypeVar

from rnnner.jobs.live import live_batches
from rnnner.jobs.mention_columns import MentionColumns
from rnnner.jobs.workers import Workers
from rnnner.text.batching import batches
from rnnner.text.document import Document
from rnnner.text.stage import Stage, run_batch

Result = TypeVar("Result")


def run_stages(
    documents: Iterable[Document],
    stages: Sequence[Stage],
    workers: Workers | None = None,
    live: bool = False,
) -> Iterator[Document]:
    """The documents after every stage, less any that a stage drops: lazily, and in order."""
    run = _run if workers is None or workers.count == 1 else _run_for_parent
    return chain.from_iterable(map_batches(partial(run, stages), documents, workers, live))


def map_batches(
    function: Callable[[list[Document]], Result],
    documents: Iterable[Document],
    workers: Workers | None,
    live: bool,
) -> Iterator[Result]:
    """A `live` input may stall, as a pipe does. Whenever it does, all results are handed over."""
    source = live_batches(documents) if live else batches(documents)
    return workers.map(function, source) if workers else map(function, source)


def _run(stages: Sequence[Stage], batch: list[Document]) -> Iterable[Document]:
    return run_batch(stages, batch) if batch else []


def _run_for_parent(stages: Sequence[Stage], batch: list[Document]) -> Iterable[Document]:
    return MentionColumns(list(_run(stages, batch)))
