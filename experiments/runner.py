"""Run jobs over all cores, keeping each result so that an interrupted batch resumes."""

import json
import os
import re
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import as_completed
from dataclasses import dataclass
from functools import cache, cached_property
from importlib.metadata import version
from pathlib import Path
from typing import Any

from experiments.fingerprint import ROOT, code_digest, data_digest
from rnnner.cores import core_count
from rnnner.errors import RnnnerError
from rnnner.files import atomic_write
from rnnner.jobs.pool import process_pool

RUNS = ROOT / "experiments" / "runs"
ONE_THREAD = ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "MKL_NUM_THREADS")

Result = dict[str, Any]


@dataclass(frozen=True)
class Job:
    """`function(**settings)`, which returns a dict that JSON can hold.

    The function's module and all it imports count as the job's code, so give it a module of
    its own, apart from the reporting.
    """

    name: str
    function: Callable[..., Result]
    settings: Mapping[str, Any]
    data: str  # the `data_digest` of everything that the function reads
    cost: float = 1.0  # time taken, relative to the other jobs

    @cached_property
    def key(self) -> str:
        """Equal for two jobs only if settings, data, code and numerical libraries are."""
        code = [self.function.__qualname__, *_code(self.function.__module__)]
        return data_digest([json.dumps(self.settings, sort_keys=True), self.data, *code])[:16]

    def path(self, folder: Path) -> Path:
        return folder / f"{re.sub(r'[^a-z0-9]+', '-', self.name.lower())}-{self.key}.json"


def run(jobs: Sequence[Job], processes: int | None = None, folder: Path = RUNS) -> list[Result]:
    """Each job's result, with its `seconds` and `key` added. Only jobs not stored are run."""
    distinct = {job.path(folder): job for job in jobs}
    missing = [job for path, job in distinct.items() if _stored(path) is None]
    if jobs:
        _say(f"{len(distinct)} runs: {len(distinct) - len(missing)} stored, {len(missing)} to do")
    if missing:
        folder.mkdir(parents=True, exist_ok=True)
        _run_all(sorted(missing, key=lambda job: -job.cost), processes or core_count(), folder)
    return [json.loads(job.path(folder).read_bytes()) for job in jobs]


@cache
def _code(module: str) -> list[str]:
    return [code_digest(module), *(version(name) for name in ("numpy", "scipy", "numba"))]


def _run_all(jobs: list[Job], processes: int, folder: Path) -> None:
    os.environ.update(dict.fromkeys(ONE_THREAD, "1"))  # read by each worker as it starts
    failures = []
    start, total, done = time.monotonic(), sum(job.cost for job in jobs), 0.0
    with process_pool(min(processes, len(jobs))) as pool:
        futures = {pool.submit(_run_one, job, job.path(folder)): job for job in jobs}
        for number, future in enumerate(as_completed(futures), 1):
            job, error = futures[future], future.exception()
            done += job.cost
            left = (time.monotonic() - start) * (total - done) / done / 60
            outcome = f"failed: {error!r}" if error else f"{future.result():.0f} s"
            _say(f"[{number}/{len(jobs)}] {job.name}: {outcome}; about {left:.0f} min left")
            if error:
                failures.append((job, error))
    if failures:
        job, error = failures[0]
        summary = f"{len(failures)} of {len(jobs)} runs failed; the others are stored"
        raise RnnnerError(f"{summary}. {job.name}: {error}") from error


def _run_one(job: Job, path: Path) -> float:
    start = time.monotonic()
    result = job.function(**job.settings)
    seconds = round(time.monotonic() - start, 1)
    with atomic_write(path) as file:
        file.write(json.dumps({**result, "seconds": seconds, "key": job.key}).encode())
    return seconds


def _stored(path: Path) -> Result | None:
    try:
        return json.loads(path.read_bytes())
    except (FileNotFoundError, ValueError):
        return None


def _say(line: str) -> None:
    print(line, file=sys.stderr, flush=True)
