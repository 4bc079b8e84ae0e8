"""Timing rivals fairly on a machine whose speed drifts."""

import json
import os
import resource
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Mapping
from statistics import median
from typing import Any

import numpy as np

Times = dict[str, list[float]]
Spread = dict[str, float]  # the `median`, `least` and `most` of the rounds

AS_INSTALLED = os.environ | {"PYTHONDONTWRITEBYTECODE": ""}  # so bytecode is kept

# A process inherits its parent's peak memory, so a small one stands between us and a measured one.
_RELAY = "import subprocess, sys; sys.exit(subprocess.call(sys.argv[1:]))"


def interleave(work: Mapping[str, Callable[[], object]], rounds: int) -> Times:
    """The seconds of each piece of work in each round, after one round to warm up."""
    times: Times = {name: [] for name in work}
    for _ in range(rounds + 1):
        for name, function in work.items():
            start = time.perf_counter()
            function()
            times[name].append(time.perf_counter() - start)
    return {name: seconds[1:] for name, seconds in times.items()}


def ratio(slower: list[float], faster: list[float], scale: float = 1) -> Spread:
    """Each round has its own ratio, from which most drift cancels."""
    return spread_of(scale * a / b for a, b in zip(slower, faster, strict=True))


def spread_of(values: Iterable[float]) -> Spread:
    ordered = sorted(values)
    return {"median": median(ordered), "least": ordered[0], "most": ordered[-1]}


def fastest(times: Times, prefix: str) -> str:
    return min((name for name in times if name.startswith(prefix)), key=lambda n: median(times[n]))


_SQUARE = np.ones((1000, 1000), np.float32)
SGEMM_GFLOP = 3 * 2.0


def sgemm() -> None:
    """SGEMM_GFLOP of large products in NumPy's BLAS: the practical peak of the core."""
    for _ in range(3):
        _SQUARE @ _SQUARE


def in_new_process(module: str, call: str, **environment: str) -> Any:
    """The JSON value of `module.call` in a new interpreter."""
    program = f"import json, {module} as m; print(json.dumps(m.{call}))"
    command = [sys.executable, "-c", _RELAY, sys.executable, "-c", program]
    output = subprocess.check_output(command, env=os.environ | environment)
    return json.loads(output.splitlines()[-1])


def peak_megabytes(who: int = resource.RUSAGE_SELF) -> float:
    """Peak resident memory, for use within `in_new_process`."""
    return resource.getrusage(who).ru_maxrss / (1e6 if sys.platform == "darwin" else 1e6 / 1024)
