"""Run file jobs on a Dask cluster whose machines see the same files."""

import logging
import pickle
import time
from collections.abc import Generator, Iterator, Sequence
from concurrent.futures import CancelledError
from contextlib import contextmanager

from rnnner import __version__
from rnnner.errors import RnnnerError
from rnnner.jobs.file_job import FileJob, Outcome

RETRY_WAITS = (1, 2, 4)  # seconds before each new try after an I/O error


def run_on_cluster(jobs: Sequence[FileJob], address: str) -> Generator[Outcome, None, None]:
    """The outcomes, as they come. Dask gives a dead worker's jobs to the others."""
    try:
        from distributed import Client, KilledWorker, as_completed
    except ImportError:
        raise RnnnerError("--scheduler needs Dask: pip install 'dask[distributed]'") from None
    try:
        client = Client(address, set_as_default=False)
    except (OSError, ValueError) as error:
        raise RnnnerError(f"{address}: cannot reach a Dask scheduler: {error}") from None

    def tag_file(job: bytes, version: str) -> Outcome:
        """Being local, this travels as code, so a worker with any version of rnnner can run it."""
        from rnnner import __version__ as installed

        if installed != version:
            raise RnnnerError(
                f"{address}: a worker has version {installed} of rnnner, not {version}; "
                "install the same on every machine"
            )
        from rnnner.jobs.cluster import run_on_worker

        return run_on_worker(job)

    with _quiet("distributed"), _quiet("distributed.client"), client:
        if not client.nthreads():
            logging.getLogger("rnnner").warning("%s: waiting for a worker to join", address)
        futures = {
            client.submit(tag_file, pickle.dumps(job), __version__, pure=False): job for job in jobs
        }
        for future in as_completed(futures, loop=client.loop):
            try:
                yield future.result()
            except KilledWorker:
                raise RnnnerError(f"{futures[future].source}: every worker given it died") from None
            except CancelledError:
                raise RnnnerError(f"{address}: lost the scheduler; rerun to resume") from None
            except ModuleNotFoundError as error:
                raise RnnnerError(f"{address}: install rnnner on every machine: {error}") from None


def run_on_worker(pickled_job: bytes) -> Outcome:
    """Run a job for as long as its client wants it, and again after an I/O error."""
    from distributed import get_worker

    job: FileJob = pickle.loads(pickled_job)
    worker = get_worker()
    task = worker.state.tasks[worker.get_current_task()]

    def stop_if_cancelled(documents: int = 0) -> None:  # Dask cannot stop a running task itself
        if task.state == "cancelled":
            raise CancelledError

    waits, warnings = list(RETRY_WAITS), list[str]()
    while True:
        stop_if_cancelled()
        try:
            outcome = job.run_remotely(stop_if_cancelled)
        except (OSError, RnnnerError) as error:
            is_io = isinstance(error, OSError) or isinstance(error.__context__, OSError)
            if not (is_io and waits):
                raise
            warnings.append(f"{job.source}: tried again after an error: {error}")
            time.sleep(waits.pop(0))
        else:
            outcome.warnings[:0] = warnings
            return outcome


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
