"""How long `rnnner tag` takes on one sentence, with and without compiled kernels at hand."""

import time
from functools import partial
from statistics import median
from subprocess import DEVNULL, run
from sys import executable
from tempfile import TemporaryDirectory
from typing import Any

from experiments.bench.timing import AS_INSTALLED, interleave

TAG = ["-m", "rnnner", "tag", "--text", "Wilson disease (WD) is rare."]
IMPORT = ["-c", "import os, numba; os._exit(0)"]


def measure() -> dict[str, Any]:
    with TemporaryDirectory() as cache:

        def python(arguments: list[str]) -> None:
            command, env = [executable, *arguments], AS_INSTALLED | {"RNNNER_CACHE": cache}
            run(command, env=env, stdout=DEVNULL, stderr=DEVNULL, check=True)

        start = time.perf_counter()
        python(TAG)
        cold = time.perf_counter() - start
        work = {"ours": TAG, "in full": [*TAG, "--link", "--assertions"], "import": IMPORT}
        times = interleave({name: partial(python, what) for name, what in work.items()}, 9)
    return {"cold_seconds": cold, "seconds": {name: median(own) for name, own in times.items()}}
