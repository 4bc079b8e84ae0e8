"""How long `rnnner tag` takes on one sentence, with and without compiled kernels at hand."""

import time
from functools import partial
from pathlib import Path
from statistics import median
from subprocess import DEVNULL, run
from sys import executable
from tempfile import TemporaryDirectory
from typing import Any

from experiments.bench import release
from experiments.bench.timing import interleave, ratio
from experiments.fingerprint import ROOT

TAG = ["-m", "rnnner", "tag", "--text", "Wilson disease (WD) is rare."]
IMPORT = ["-c", "import os, numba; os._exit(0)"]


def measure() -> dict[str, Any]:
    with TemporaryDirectory() as cache, release.checked_out() as released:

        def python(package: Path, arguments: list[str]) -> None:
            env = release.environment(package) | {"RNNNER_CACHE": cache}
            command = [executable, *arguments]
            run(command, cwd=package, env=env, stdout=DEVNULL, stderr=DEVNULL, check=True)

        start = time.perf_counter()
        python(ROOT, TAG)
        cold = time.perf_counter() - start
        work = {"ours": (ROOT, TAG), "release": (released, TAG), "import": (ROOT, IMPORT)}
        times = interleave({name: partial(python, *what) for name, what in work.items()}, 9)
    return {
        "cold_seconds": cold,
        "seconds": {name: median(own) for name, own in times.items()},
        "against_release": ratio(times["release"], times["ours"]),
    }
