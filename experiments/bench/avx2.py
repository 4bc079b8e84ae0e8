"""The main ratios again, with both sides held to AVX2, as on most laptops."""

from typing import Any

from experiments.bench import raw_text, training
from experiments.bench.timing import in_new_process
from rnnner.nn.tuned.registers import FEATURES

_ONLY_AVX2 = {
    "NUMBA_CPU_NAME": "haswell",
    "NUMBA_CPU_FEATURES": "+avx2",  # else Numba would add this processor's own to Haswell's
    "ATEN_CPU_CAPABILITY": "avx2",
    "MKL_ENABLE_INSTRUCTIONS": "AVX2",
    "ONEDNN_MAX_CPU_ISA": "AVX2",
}


def measure() -> dict[str, Any]:
    return in_new_process(__name__, "ratios()", **_ONLY_AVX2) if "+avx2" in FEATURES else {}


def ratios() -> dict[str, Any]:
    tagging = raw_text.speeds({side: raw_text.load(side) for side in ("ours", "bert")})
    return {
        "raw_text": tagging["lead"]["bert"],
        "training": {size: training.compare("lstm", "we", size)["ratio"] for size in (1, 32)},
    }
