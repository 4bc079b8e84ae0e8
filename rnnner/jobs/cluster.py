"""Run file jobs on a Dask cluster whose machines see the same files."""

import logging
from collections.abc import Iterator, Sequence
from concurrent.futures import CancelledError
from contextlib import contextmanager

from rnnner.errors import RnnnerError
from rnnner.jobs.file_job import FileJob, Outcome


def run_on_cluster(jobs: Sequence[FileJob], address: str) -> Iterator[Outcome]:
    """The outcomes, as they come. Dask gives a dead worker's jobs to the others."""
    try:
        from distributed import Client, KilledWorker, as_completed
    except ImportError:
        raise RnnnerError("--scheduler needs Dask: pip install 'dask[distributed]'") from None
    try:
        client = Client(address, set_as_default=False)
    except (OSError, ValueError) as error:
        raise RnnnerError(f"{address}: cannot reach a Dask scheduler: {error}") from None
    with _quiet("distributed"), _quiet("distributed.client"), client:
        if not client.nthreads():
            logging.getLogger("rnnner").warning("%s: waiting for a worker to join", address)
        futures = {client.submit(FileJob.run_remotely, job, pure=False): job for job in jobs}
        for future in as_completed(futures, loop=client.loop):
            try:
                yield future.result()
            except KilledWorker:
                raise RnnnerError(f"{futures[future].source}: every worker given it died") from None
            except CancelledError:
                raise RnnnerError(f"{address}: lost the scheduler; rerun to resume") from None
            except ModuleNotFoundError as error:
                raise RnnnerError(f"{address}: install rnnner on every machine: {error}") from None


@contextmanager
def _quiet(name: str) -> Iterator[None]:
    """Dask logs tracebacks for faults that we report in one line."""
    logger = logging.getLogger(name)
    level = logger.level
    logger.setLevel(logging.CRITICAL)
    try:
        yield
    finally:
        logger.setLevel(level)
