"""The paper's networks in PyTorch, with our weights: the peer for speed, and for correctness."""

from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
import torch
from torch import Tensor, nn
from torchcrf import CRF

from rnnner.features.encoded import Words
from rnnner.model.config import Config
from rnnner.nn.layers.charcnn import END, START, WIDTH

torch.set_num_threads(1)


_SIDES = {"left": "l0", "right": "l0_reverse"}
_CELLS = {"rnn": nn.RNN, "gru": nn.GRU, "lstm": nn.LSTM}
# PyTorch's gates as (our gate, sign). Its GRU's z weights the old state, and ours the candidate.
_GATES = {
    "rnn": [(0, 1)],
    "gru": [(1, 1), (0, -1), (2, 1)],
    "lstm": [(0, 1), (1, 1), (3, 1), (2, 1)],
}


class Padded(NamedTuple):
    ids: Tensor  # [T, S]
    chars: Tensor  # [T, S, longest word + 2], between the two pads
    beyond: Tensor  # [T, S, longest word] -inf past a word's end
    gold: Tensor  # [T, S]
    mask: Tensor  # [T, S]


def pad(tokens: Words, offsets: np.ndarray, gold: np.ndarray) -> Padded:
    lengths = np.diff(offsets)
    steps = np.arange(lengths.max())[:, None]
    token = offsets[:-1] + np.minimum(steps, lengths - 1)
    start, end = tokens.spelling[token, 0, None], tokens.spelling[token, 1, None]
    at = start + np.arange(-1, (end - start).max() + 1)
    spelt = np.append(tokens.chars, END).take(at, mode="clip")  # a model of words has no chars
    chars = np.where(at < start, START, np.where(at >= end, END, spelt))
    beyond = np.where(at[..., 1:-1] >= end, -np.inf, 0).astype(np.float32)
    arrays = tokens.ids[token, 0].astype(np.int64), chars.astype(np.int64), beyond, gold[token]
    return Padded(*map(torch.from_numpy, (*arrays, steps < lengths)))


class Peer(nn.Module):
    """Padding is not masked in the encoder, which is PyTorch's fastest way. So its scores equal
    ours when a batch's sentences are of one length."""

    def __init__(self, config: Config, weights: dict[str, np.ndarray]) -> None:
        super().__init__()
        self.config = config
        given = {name: torch.tensor(value) for name, value in weights.items()}
        recurrent = config.encoder != "nn"
        inside = ("transitions.", "encoder.U", "encoder.b", "encoder.W") if recurrent else "trans"
        self.own = nn.ParameterDict(
            {n.replace(".", "_"): v for n, v in given.items() if not n.startswith(inside)}
        )
        self.crf = CRF(len(given["transitions.A"]))
        if recurrent:
            self.rnn = _CELLS[config.encoder](
                len(given["encoder.U"]), config.hidden, bidirectional=True
            )
        self.to(given["output.W"].dtype)
        with torch.no_grad():
            for unused in self.crf.start_transitions, self.crf.end_transitions:
                unused.zero_().requires_grad_(False)
            self.crf.transitions.copy_(given["transitions.A"])
            if recurrent:
                self._load_cell(given)

    def _load_cell(self, given: dict[str, Tensor]) -> None:
        for k, (side, suffix) in enumerate(_SIDES.items()):
            ours = {
                "weight_ih": given["encoder.U"].chunk(2, dim=1)[k],
                "weight_hh": given[f"encoder.W_{side}"],
                "bias_ih": given["encoder.b"].chunk(2, dim=1)[k],
            }
            for name, matrix in ours.items():
                gates = matrix.split(self.config.hidden, dim=1)
                theirs = torch.cat([sign * gates[g] for g, sign in _GATES[self.config.encoder]], 1)
                target = getattr(self.rnn, f"{name}_{suffix}")
                target.copy_(theirs.T.reshape(target.shape))
            getattr(self.rnn, f"bias_hh_{suffix}").zero_().requires_grad_(False)

    def forward(self, ids: Tensor, chars: Any = None, beyond: Any = None) -> Tensor:
        """The tag scores [T, S, K]."""
        parts = []
        if self.config.uses_words:
            parts.append(nn.functional.embedding(ids, self.own["words_M"], sparse=True))
        if self.config.uses_chars:
            parts.append(self._char_cnn(chars, beyond))
        x = torch.cat(parts, dim=2) if len(parts) > 1 else parts[0]
        h = self._window(x) if self.config.encoder == "nn" else self._recurrent(x)
        return h @ self.own["output_W"] + self.own["output_b"]

    def loss(self, batch: Padded) -> Tensor:
        z = self(batch.ids, batch.chars, batch.beyond)
        return -self.crf(z, batch.gold, batch.mask, reduction="mean")

    def optimisers(self) -> list[torch.optim.Optimizer]:
        dense = [p for n, p in self.named_parameters() if p.requires_grad and n != "own.words_M"]
        chosen: list[torch.optim.Optimizer] = [
            torch.optim.Adagrad(dense, lr=self.config.rate, eps=1.0, fused=True)
        ]
        if self.config.uses_words:
            chosen.append(torch.optim.SGD([self.own["words_M"]], lr=self.config.word_rate))
        return chosen

    def in_our_layout(self, part: Callable[[Any], Tensor]) -> dict[str, np.ndarray]:
        """`part` of each parameter (its value or its gradient), named and laid out as ours."""
        found = {name.replace("_", ".", 1): part(p) for name, p in self.own.items()}
        found["transitions.A"] = part(self.crf.transitions)
        if self.config.encoder != "nn":

            def ours(name: str) -> Tensor:
                theirs = torch.atleast_2d(part(getattr(self.rnn, name)).t())
                gates = zip(_GATES[self.config.encoder], theirs.split(self.config.hidden, dim=1))
                return torch.cat([sign * gate for (_, sign), gate in sorted(gates)], dim=1)

            for name, theirs in ("U", "weight_ih"), ("b", "bias_ih"):
                both = [ours(f"{theirs}_{suffix}") for suffix in _SIDES.values()]
                found[f"encoder.{name}"] = torch.cat(both, dim=1)
            found |= {f"encoder.W_{side}": ours(f"weight_hh_{s}") for side, s in _SIDES.items()}
        return {name: value.detach().numpy().copy() for name, value in found.items()}

    def _char_cnn(self, chars: Tensor, beyond: Tensor) -> Tensor:
        vectors = nn.functional.embedding(chars, self.own["chars_M"])
        windows = vectors.unfold(2, WIDTH, 1).flatten(3)
        filters = self.own["chars_W"].reshape(windows.shape[3], -1)
        return (windows @ filters + beyond[..., None]).max(dim=2).values + self.own["chars_b"]

    def _window(self, x: Tensor) -> Tensor:
        words = self.config.window
        before, after = (row.expand(words // 2, *x.shape[1:]) for row in self.own["encoder_pad"])
        q = torch.cat([before, x, after]).unfold(0, words, 1).transpose(2, 3).flatten(2)
        return torch.tanh(q @ self.own["encoder_U"] + self.own["encoder_b"])

    def _recurrent(self, x: Tensor) -> Tensor:
        initial = torch.stack([self.own["encoder_initial_left"], self.own["encoder_initial_right"]])
        states = initial.expand(2, x.shape[1], -1).split(self.config.hidden, dim=2)
        h, *c = (state.contiguous() for state in states)
        return self.rnn(x, (h, *c) if c else h)[0]


def step(peer: Peer, optimisers: list[torch.optim.Optimizer], batch: Padded) -> float:
    """One update. Returns the mean loss."""
    for optimiser in optimisers:
        optimiser.zero_grad()
    loss = peer.loss(batch)
    loss.backward()
    for optimiser in optimisers:
        optimiser.step()
    return loss.item()
