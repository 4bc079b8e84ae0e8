"""Training and tagging against release 8ac669d, taking turns on the same sentences and models.

Each side runs in a process of its own, and is timed by the processor time that it uses.
Alone, it takes a few minutes once both sides have compiled: python -m experiments.bench.release
"""

import io
import json
import os
import subprocess
import sys
import tarfile
import tempfile
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from typing import Any

from experiments.bench.timing import spread_of
from experiments.fingerprint import ROOT

RELEASE = "8ac669d"
STARTS, ROUNDS = 5, 3  # where a process's memory happens to lie can move its speed by a few percent
WORK = [
    "train lstm we 1",
    "train gru we 1",
    "train nn we 1",
    "train lstm we+ce 1",
    "train lstm we 32",
    "train modern",
    "tag documents",
    "tag sentences",
]


def measure(work: list[str] = WORK) -> dict[str, Any]:
    """For each piece of work, our speed over the release's: the starts' median and range."""
    ratios: dict[str, list[float]] = {name: [] for name in work}
    with checked_out() as folder:
        for _ in range(STARTS):
            with worker(folder, folder) as release, worker(ROOT, folder) as ours:
                for name in work:
                    rounds = [release(name) / ours(name) for _ in range(1 + ROUNDS)]
                    ratios[name].append(median(rounds[1:]))
    return {name: spread_of(own) for name, own in ratios.items()}


@contextmanager
def checked_out() -> Iterator[Path]:
    """A folder that holds the release's package."""
    with tempfile.TemporaryDirectory() as folder:
        archive = subprocess.check_output(["git", "archive", RELEASE, "rnnner"], cwd=ROOT)
        with tarfile.open(fileobj=io.BytesIO(archive)) as files:
            files.extractall(folder, filter="data")
        yield Path(folder)


def environment(package: Path) -> dict[str, str]:
    """For running the package in this folder, with its bytecode kept as if it were installed."""
    return os.environ | {"PYTHONPATH": str(package), "PYTHONDONTWRITEBYTECODE": ""}


@contextmanager
def worker(package: Path, release: Path) -> Iterator[Callable[[str], float]]:
    """A function that asks `release_worker.py` for one number. It tags with the released model."""
    model = release / "rnnner/model/bundled/general.rnnner"
    command = [sys.executable, str(Path(__file__).with_name("release_worker.py")), str(model)]
    env = environment(package) | {"OPENBLAS_NUM_THREADS": "1"}
    with subprocess.Popen(command, env=env, stdin=-1, stdout=-1, text=True, bufsize=1) as process:
        assert process.stdin and process.stdout
        requests, answers = process.stdin, process.stdout

        def ask(name: str) -> float:
            print(name, file=requests)
            return float(answers.readline())

        yield ask


if __name__ == "__main__":
    print(json.dumps(measure(sys.argv[1:] or WORK), indent=1))
