"""Tag many files into a folder, one output each, skipping those that are finished."""

import logging
import os
import sys
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import as_completed
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from rnnner.files import remove_drafts
from rnnner.jobs.cluster import run_on_cluster
from rnnner.jobs.file_job import FileJob, Outcome
from rnnner.jobs.workers import Workers

log = logging.getLogger("rnnner")


def run_jobs(
    jobs: Sequence[FileJob],
    folder: Path,
    processes: int,
    scheduler: str | None,
    on_progress: Callable[[int, float], None],
) -> None:
    """`on_progress` hears the documents tagged so far, and the fraction of the files done."""
    documents = files = skipped = 0
    for job in jobs:
        job.check_output(closely=False)

    def report(more: int = 0) -> None:
        on_progress(documents + more, files / max(len(jobs), 1))

    if scheduler is None:
        outcomes = _run_here(jobs, processes, report)
    else:
        outcomes = run_on_cluster(jobs, scheduler)
    report()
    with _tidying(folder, [job.output for job in jobs]), closing(outcomes):
        for outcome in outcomes:
            for warning in outcome.warnings:
                log.warning("%s", warning)
            documents += outcome.documents
            skipped += outcome.was_finished
            files += 1
            report()
    log.info(
        "files tagged: %d (%d documents); skipped as finished: %d",
        files - skipped,
        documents,
        skipped,
    )


def _run_here(
    jobs: Sequence[FileJob], processes: int, on_document: Callable[[int], None]
) -> Generator[Outcome, None, None]:
    with Workers(processes) as workers:
        if 1 < workers.count <= len(jobs):  # then the workers read and write too
            futures = [workers.pool.submit(job.run_remotely) for job in jobs]
            yield from (future.result() for future in as_completed(futures))
        else:
            yield from (job.run(workers, on_document) for job in jobs)


@contextmanager
def _tidying(folder: Path, outputs: Sequence[Path]) -> Iterator[None]:
    """Afterwards remove the drafts that killed processes left, unless another run is writing.

    Runs share a lock on the folder, so only the last one out can have it alone.
    """
    folder.mkdir(parents=True, exist_ok=True)
    if sys.platform == "win32":  # which does not let an open draft be removed
        try:
            yield
        finally:
            remove_drafts(outputs)
        return
    import fcntl

    descriptor = os.open(folder, os.O_RDONLY)
    try:
        with suppress(OSError):  # on a file system without locks, drafts stay
            fcntl.flock(descriptor, fcntl.LOCK_SH)
        yield
    finally:
        with suppress(OSError):
            fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
            remove_drafts(outputs)
        os.close(descriptor)
