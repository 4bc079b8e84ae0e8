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
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from typing import Any

RELEASE = "8ac669d"
ROOT = Path(__file__).parents[2]
STARTS, ROUNDS = 5, 6  # where a process's memory happens to lie can move its speed by a few percent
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
    with tempfile.TemporaryDirectory() as folder:
        archive = subprocess.check_output(["git", "archive", RELEASE, "rnnner"], cwd=ROOT)
        with tarfile.open(fileobj=io.BytesIO(archive)) as files:
            files.extractall(folder, filter="data")
        model = Path(folder, "rnnner/model/bundled/general.rnnner")
        ratios: dict[str, list[float]] = {name: [] for name in work}
        for _ in range(STARTS):
            with _worker(Path(folder), model) as release, _worker(ROOT, model) as ours:
                for name in work:
                    rounds = [release(name) / ours(name) for _ in range(1 + ROUNDS)]
                    ratios[name].append(median(rounds[1:]))
    return {n: {"ratio": median(r), "least": min(r), "most": max(r)} for n, r in ratios.items()}


@contextmanager
def _worker(package: Path, model: Path) -> Iterator[Any]:
    """A function from the name of a piece of work to the seconds that this package takes."""
    command = [sys.executable, str(Path(__file__).with_name("release_worker.py")), str(model)]
    env = os.environ | {"PYTHONPATH": str(package), "OPENBLAS_NUM_THREADS": "1"}
    with subprocess.Popen(command, env=env, stdin=-1, stdout=-1, text=True, bufsize=1) as process:
        assert process.stdin and process.stdout
        requests, answers = process.stdin, process.stdout

        def seconds(name: str) -> float:
            print(name, file=requests)
            return float(answers.readline())

        yield seconds


if __name__ == "__main__":
    print(json.dumps(measure(sys.argv[1:] or WORK), indent=1))
