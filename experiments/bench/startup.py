"""How long `rnnner tag` takes on one sentence, with and without compiled kernels at hand."""

import os
import subprocess
import sys
import tempfile
import time
from statistics import median
from typing import Any

from experiments.bench.timing import interleave, ratio

TAG = ["-m", "rnnner", "tag", "--text", "Wilson disease (WD) is rare."]
IMPORT = ["-c", "import numba, scipy.linalg"]


def measure() -> dict[str, Any]:
    with tempfile.TemporaryDirectory() as cache:

        def python(arguments: list[str]) -> None:
            env = os.environ | {"RNNNER_CACHE": cache}
            subprocess.run([sys.executable, *arguments], env=env, capture_output=True, check=True)

        start = time.perf_counter()
        python(TAG)
        cold = time.perf_counter() - start
        times = interleave({"tag": lambda: python(TAG), "import": lambda: python(IMPORT)}, 7)
    return {
        "cold_seconds": cold,
        "warm_seconds": median(times["tag"]),
        "import_seconds": median(times["import"]),
        "ratio": ratio(times["tag"], times["import"]),
    }
