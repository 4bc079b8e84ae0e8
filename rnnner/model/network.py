"""The whole network (figure 1): features, an encoder, tag scores, and the sentence's likelihood."""

from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from rnnner.features.encoded import Sentences, Words, reorder
from rnnner.model.config import Config
from rnnner.model.tags import TagSet
from rnnner.model.word_features import Features
from rnnner.nn import load_cell
from rnnner.nn.layers.crf import CRF
from rnnner.nn.layers.dropout import dropout
from rnnner.nn.layers.linear import Linear
from rnnner.nn.layers.recurrent import Recurrent
from rnnner.nn.layers.window import Window
from rnnner.nn.parameter import named

WORD_TABLE = "words.M"  # the parameter that is large, and is updated by rows

_ABREAST = 30  # sentences that step together when tagging; with more, their states leave the cache
_GROUP_TOKENS = 8192
_PROJECTED_WORDS = 40_000  # at some 3 kB a word


class Network:
    def __init__(
        self,
        config: Config,
        vectors: np.ndarray,
        char_count: int,
        tags: TagSet,
        rng: np.random.Generator,
        dtype: Any = np.float32,
    ) -> None:
        self.dropout = config.dropout
        self.features = Features(config, vectors, char_count, rng, dtype)
        sizes, K = (self.features.outputs, config.hidden), len(tags.names)
        self.encoder = (
            Window(*sizes, rng, dtype, words=config.window)
            if config.encoder == "nn"
            else Recurrent(load_cell(config.encoder), *sizes, rng, dtype)
        )
        self.output = Linear(np.zeros((self.encoder.outputs, K)), dtype)
        self.crf = CRF(np.zeros((K, K)), dtype, tags.rules)
        self.parameters = self.features.parameters | named(
            encoder=self.encoder, output=self.output, transitions=self.crf
        )

    def forward(
        self,
        tokens: Words,
        offsets: np.ndarray,
        gold: np.ndarray,
        rng: np.random.Generator | None = None,
    ) -> tuple[float, Callable[[float], None]]:
        """The loss, and its backward pass. Dropout draws on `rng`."""
        x, features_backward = self.features.forward(tokens)
        x, x_dropout_backward = dropout(x, self.dropout, rng)
        h, encoder_backward = self.encoder.forward(x, offsets)
        h, h_dropout_backward = dropout(h, self.dropout, rng)
        z, output_backward = self.output.forward(h)
        loss, crf_backward = self.crf.forward(z, offsets, gold)

        def backward(dloss: float) -> None:
            dz = crf_backward(dloss)
            dh = h_dropout_backward(output_backward(dz))
            dx = x_dropout_backward(encoder_backward(dh))
            features_backward(dx)

        return loss, backward

    def scores(self, sentences: Sentences) -> np.ndarray:
        """z [N, K] as `forward` computes it, but keeping nothing for a backward pass."""
        words, rows, offsets = sentences
        if len(offsets) == 2:
            return self._run(self._project(words), rows, offsets)
        shared = self._project(words) if len(words.ids) <= _PROJECTED_WORDS else None
        tokens, offsets = reorder(offsets, np.argsort(-np.diff(offsets), kind="stable"))
        z = np.empty((len(rows), self.output.b.value.size), self.output.b.value.dtype)
        whole_rows = np.dtype((np.void, z.strides[0]))  # these are moved much faster than numbers
        for part, group_offsets in _groups(offsets):
            group = rows[tokens[part]]
            if shared is None:
                own = self._project(words.take(group))
                scores = self._run(own, np.arange(len(group)), group_offsets)
            else:
                scores = self._run(shared, group, group_offsets)
            z.view(whole_rows).put(tokens[part], scores.view(whole_rows))
        return z

    def _project(self, words: Words) -> np.ndarray:
        return self.encoder.project(self.features.forward(words)[0])

    def _run(self, projected: np.ndarray, rows: np.ndarray, offsets: np.ndarray) -> np.ndarray:
        return self.output.forward(self.encoder.run(projected, rows, offsets))[0]


def _groups(offsets: np.ndarray) -> Iterator[tuple[slice, np.ndarray]]:
    """The tokens and offsets of each group of sentences. The longest must come first."""
    first = 0
    while first < len(offsets) - 1:
        longest = offsets[first + 1] - offsets[first]
        group = offsets[first : first + 1 + min(_ABREAST, 1 + _GROUP_TOKENS // longest)]
        yield slice(group[0], group[-1]), group - group[0]
        first += len(group) - 1
