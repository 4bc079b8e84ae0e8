"""Tag many files into a folder, one output each, skipping those that are finished."""

import logging
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import as_completed

from rnnner.files import remove_drafts
from rnnner.jobs.cluster import run_on_cluster
from rnnner.jobs.file_job import FileJob, Outcome
from rnnner.jobs.workers import Workers

log = logging.getLogger("rnnner")


def run_jobs(
    jobs: Sequence[FileJob],
    workers: Workers | None,
    scheduler: str | None,
    on_progress: Callable[[int, float], None],
) -> None:
    """`on_progress` hears the documents tagged so far, and the fraction of the files done."""
    documents = files = skipped = 0

    def report(more: int = 0) -> None:
        on_progress(documents + more, files / max(len(jobs), 1))

    outcomes: Iterator[Outcome]
    if scheduler is not None:
        outcomes = run_on_cluster(jobs, scheduler)
    elif workers and len(jobs) >= workers.count:  # then the workers read and write too
        futures = [workers.submit(job.run_remotely) for job in jobs]
        outcomes = (future.result() for future in as_completed(futures))
    else:
        outcomes = (job.run(workers, report) for job in jobs)
    report()
    for outcome in outcomes:
        for warning in outcome.warnings:
            log.warning("%s", warning)
        documents += outcome.documents
        skipped += outcome.was_finished
        files += 1
        report()
    remove_drafts([job.output for job in jobs])
    log.info(
        "files tagged: %d (%d documents); skipped as finished: %d",
        files - skipped,
        documents,
        skipped,
    )
