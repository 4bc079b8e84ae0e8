"""Table runs in two processes against one."""

import tempfile
import time
from pathlib import Path
from typing import Any

from experiments.runner import Job, run
from experiments.tables.neural import train_and_score


def measure() -> dict[str, Any]:
    """Two runs of Bi-LSTM+WE, cut to four epochs, through the tables' own runner."""
    train_and_score("paper-a", epochs=1)  # compiles
    settings = {"corpus": "paper-a", "epochs": 4}
    jobs = [Job(f"seed {s}", train_and_score, settings | {"seed": s}, "") for s in range(2)]
    seconds = {}
    for processes in 1, 2:
        with tempfile.TemporaryDirectory() as folder:
            start = time.perf_counter()
            run(jobs, processes, Path(folder))
            seconds[processes] = time.perf_counter() - start
    return {"one_seconds": seconds[1], "two_seconds": seconds[2], "ratio": seconds[1] / seconds[2]}
