"""Time and memory at ten times the corpus, and at ten times the sentence length."""

import tracemalloc
from collections.abc import Callable
from typing import Any

import numpy as np

from experiments.bench.timing import interleave, ratio
from experiments.bench.workload import corpus, untrained
from rnnner.model.config import Config
from rnnner.training.examples import epoch_batches
from rnnner.training.update import Trainer

SIZES = {"base": (100, 25), "corpus": (1000, 25), "length": (100, 250)}  # sentences, tokens in each


def measure() -> dict[str, Any]:
    config, rng = Config.paper(), np.random.default_rng(0)
    model, whole, gold = untrained(config, corpus())
    trainer = Trainer(model.network, config, 1, rng)

    def work(task: str, count: int, length: int) -> Callable[[], object]:
        offsets = np.arange(count + 1) * length
        part = whole._replace(rows=whole.rows[: offsets[-1]], offsets=offsets)
        if task == "training":
            return lambda: [trainer.step(batch) for batch in epoch_batches(part, gold, config, rng)]
        used, rows = np.unique(part.rows, return_inverse=True)
        part = part._replace(words=part.words.take(used), rows=rows)
        return lambda: model.network.scores(part)

    found: dict[str, Any] = {}
    for task in "training", "tagging":
        works = {name: work(task, *size) for name, size in SIZES.items()}
        times, peaks = interleave(works, 3), {name: _peak(w) for name, w in works.items()}
        found[task] = {
            name: {"time": ratio(times[name], times["base"]), "memory": peaks[name] / peaks["base"]}
            for name in ("corpus", "length")
        }
    return found


def _peak(work: Callable[[], object]) -> int:
    """Kernels cannot allocate, so NumPy's count is complete."""
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak
