"""Timing rivals fairly on a machine whose speed drifts."""

import json
import os
import subprocess
import sys
import time
from collections.abc import Callable, Mapping
from statistics import median
from typing import Any

import numpy as np

Times = dict[str, list[float]]


def interleave(work: Mapping[str, Callable[[], object]], rounds: int) -> Times:
    """The seconds of each piece of work in each round, after one round to warm up."""
    times: Times = {name: [] for name in work}
    for _ in range(rounds + 1):
        for name, function in work.items():
            start = time.perf_counter()
            function()
            times[name].append(time.perf_counter() - start)
    return {name: seconds[1:] for name, seconds in times.items()}


def ratio(slower: list[float], faster: list[float]) -> float:
    """The median of the rounds' own ratios, from which most drift cancels."""
    return median(a / b for a, b in zip(slower, faster))


def fastest(times: Times, prefix: str) -> str:
    return min((name for name in times if name.startswith(prefix)), key=lambda n: median(times[n]))


_SQUARE = np.ones((1000, 1000), np.float32)
SGEMM_GFLOP = 3 * 2.0


def sgemm() -> None:
    """SGEMM_GFLOP of large products in NumPy's BLAS: the practical peak of the core."""
    for _ in range(3):
        _SQUARE @ _SQUARE


def in_new_process(module: str, call: str, **environment: str | None) -> Any:
    """The JSON value of `module.call` in a new interpreter. A variable that is None is unset."""
    env = {name: value for name, value in (os.environ | environment).items() if value is not None}
    program = f"import json, {module} as m; print(json.dumps(m.{call}))"
    done = subprocess.run([sys.executable, "-c", program], env=env, stdout=-1, check=True)
    return json.loads(done.stdout.splitlines()[-1])


def peak_megabytes() -> float:
    """This program's peak resident memory. (`getrusage` would count its parent's too.)"""
    with open("/proc/self/status") as status:
        return next(int(line.split()[1]) for line in status if line.startswith("VmHWM")) / 1000
