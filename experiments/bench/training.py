"""Training speed against PyTorch with pytorch-crf, on the same batches from the same weights."""

from collections.abc import Callable
from statistics import median
from typing import Any

import numpy as np

from experiments.bench.timing import (
    SGEMM_GFLOP,
    in_new_process,
    interleave,
    peak_megabytes,
    ratio,
    sgemm,
)
from experiments.bench.workload import corpus, untrained
from rnnner.model.config import Config
from rnnner.training.examples import epoch_batches
from rnnner.training.update import Trainer

SCHEDULES = [
    ("lstm", "we", 1),
    ("gru", "we", 1),
    ("rnn", "we", 1),
    ("nn", "we", 1),
    ("lstm", "we+ce", 1),
    ("lstm", "ce", 1),
    ("nn", "ce", 1),
    ("lstm", "we", 16),
    ("lstm", "we", 32),
]
ROUNDS = 7
LSTM_FLOP = 3 * 2 * (2 * 150 * 400)  # a token: forward and two backward products, two directions


class Rivals:
    """Both sides' training on the first `updates` batches of an epoch."""

    def __init__(self, encoder: str, features: str, batch_size: int, updates: int) -> None:
        self.config = Config.paper(encoder=encoder, features=features, batch_size=batch_size)
        self.model, sentences, gold = untrained(self.config, corpus())
        self.batches = list(epoch_batches(sentences, gold, self.config, np.random.default_rng(0)))
        del self.batches[updates:]
        self.tokens = sum(len(gold) for _, _, gold in self.batches)

    def ours(self) -> Callable[[], list[float]]:
        trainer = Trainer(self.model.network, self.config, 1, np.random.default_rng(0))
        return lambda: [trainer.step(batch) / (len(batch[1]) - 1) for batch in self.batches]

    def pytorch(self) -> Callable[[], list[float]]:
        from experiments.bench.pytorch_twin import Peer, pad, step

        peer = Peer(self.config, self.model.weights)
        optimisers, padded = peer.optimisers(), [pad(*batch) for batch in self.batches]
        return lambda: [step(peer, optimisers, batch) for batch in padded]


def measure() -> dict[str, Any]:
    rows = [compare(*schedule) for schedule in SCHEDULES]
    single, batched = Rivals("lstm", "we", 1, 640), Rivals("lstm", "we", 32, 20)
    times = interleave({"ours": single.ours(), "pytorch": batched.pytorch()}, ROUNDS)
    return {
        "rows": rows,
        "ours_at_1_against_pytorch_at_32": ratio(
            times["pytorch"], times["ours"], single.tokens / batched.tokens
        ),
        "megabytes": {
            side: in_new_process(__name__, f"memory({side!r})") for side in ("ours", "pytorch")
        },
    }


def compare(encoder: str, features: str, batch_size: int) -> dict[str, Any]:
    rivals = Rivals(encoder, features, batch_size, 48 if batch_size == 1 else 320 // batch_size)
    work = {"pytorch": rivals.pytorch(), "ours": rivals.ours()}
    theirs, ours = (np.array(train()[:10]) for train in work.values())
    # Batches hold padding on PyTorch's side alone, which moves its loss a little.
    np.testing.assert_allclose(ours, theirs, rtol=1e-3 if batch_size == 1 else 0.1)
    times = interleave(work | {"sgemm": sgemm}, ROUNDS)
    row = {
        "encoder": encoder,
        "features": features,
        "batch_size": batch_size,
        "ours_tokens_per_second": rivals.tokens / median(times["ours"]),
        "pytorch_tokens_per_second": rivals.tokens / median(times["pytorch"]),
        "ratio": ratio(times["pytorch"], times["ours"]),
    }
    if (encoder, features) == ("lstm", "we"):
        gflop = rivals.tokens * LSTM_FLOP / 1e9
        row["gflops"] = gflop / median(times["ours"])
        row["share_of_sgemm"] = ratio(times["sgemm"], times["ours"], gflop / SGEMM_GFLOP)
    return row


def memory(side: str) -> float:
    getattr(Rivals("lstm", "we", 32, 20), side)()()
    return peak_megabytes()
