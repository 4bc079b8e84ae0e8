"""Our speed without AVX-512, and with OpenBLAS held to an older core's kernels."""

from statistics import median
from typing import Any

from experiments.bench.timing import SGEMM_GFLOP, in_new_process, interleave, sgemm
from experiments.bench.training import Rivals
from experiments.bench.workload import corpus, encoded

_UNSET = dict.fromkeys(
    ["OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE", "NUMBA_CPU_NAME", "NUMBA_CPU_FEATURES"]
)
SETTINGS: dict[str, dict[str, Any]] = {
    "nothing set": {},
    "OPENBLAS_CORETYPE=Haswell": {"OPENBLAS_CORETYPE": "Haswell"},
    # Without the empty list of features, Numba would add this processor's own to Haswell's.
    "NUMBA_CPU_NAME=haswell": {"NUMBA_CPU_NAME": "haswell", "NUMBA_CPU_FEATURES": ""},
}


def measure() -> dict[str, Any]:
    return {n: in_new_process(__name__, "speeds()", **_UNSET | env) for n, env in SETTINGS.items()}


def speeds() -> dict[str, float]:
    rivals = Rivals("lstm", "we", 1, 300)
    model, sentences, _ = encoded(rivals.model, corpus()[:2000])
    work = {"train": rivals.ours(), "tag": lambda: model.network.scores(sentences), "sgemm": sgemm}
    seconds = {name: median(times) for name, times in interleave(work, 5).items()}
    return {
        "training_tokens_per_second": rivals.tokens / seconds["train"],
        "tagging_tokens_per_second": len(sentences.rows) / seconds["tag"],
        "sgemm_gflops": SGEMM_GFLOP / seconds["sgemm"],
    }
