"""Save what PyTorch computes for the 12 networks, for the tests to replay without it.

python -m experiments.bench.reference
"""

from itertools import product

import numpy as np

from experiments.bench.pytorch_twin import Peer, pad, step
from experiments.fingerprint import ROOT
from rnnner.model.config import Config
from rnnner.nn.gradcheck import randomise
from rnnner.training.gradient_cases import GOLD, OFFSETS, SMALL, TOKENS, small_network

STEPS = 10


def record(config: Config) -> dict[str, np.ndarray]:
    """Scores, loss and gradients on the first sentence; then the weights after ten updates."""
    weights = {n: p.value for n, p in randomise(small_network(config)).parameters.items()}
    sentences = [
        pad(TOKENS.take(slice(start, end)), np.array([0, end - start]), GOLD["bio"][start:end])
        for start, end in zip(OFFSETS, OFFSETS[1:])
    ]
    peer, first = Peer(config, weights), sentences[0]
    loss = peer.loss(first)
    loss.backward()
    saved = {"scores": peer(*first[:3])[:, 0].detach().numpy(), "loss": loss.detach().numpy()}
    saved |= {f"start/{name}": value for name, value in weights.items()}
    saved |= {f"grad/{n}": v for n, v in peer.in_our_layout(lambda p: p.grad.to_dense()).items()}
    optimisers = peer.optimisers()
    saved["losses"] = np.array([step(peer, optimisers, sentences[k % 3]) for k in range(STEPS)])
    return saved | {f"end/{n}": v for n, v in peer.in_our_layout(lambda p: p).items()}


def main() -> None:
    saved: dict[str, np.ndarray] = {}
    for encoder, features in product(("nn", "rnn", "gru", "lstm"), ("we", "ce", "we+ce")):
        values = record(Config.paper(encoder=encoder, features=features, **SMALL))
        saved |= {f"{encoder}/{features}/{name}": value for name, value in values.items()}
    np.savez_compressed(ROOT / "tests/model/pytorch.npz", allow_pickle=False, **saved)


if __name__ == "__main__":
    main()
