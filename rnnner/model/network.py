"""The whole network (figure 1): features, an encoder, tag scores, and the sentence's likelihood."""

from collections.abc import Callable
from typing import Any

import numpy as np

from rnnner.features.encoded import Sentences, Words
from rnnner.model.config import Config
from rnnner.model.reader import Reader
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
        self.crf = CRF(K, tags.rules, dtype, fast=True)
        self.parameters = self.features.parameters | named(
            encoder=self.encoder, output=self.output, transitions=self.crf
        )
        self._frozen: Reader | None = None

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
        return self.reader().scores(sentences)

    def reader(self) -> Reader:
        return self._frozen or Reader(self.features, self.encoder, self.output)

    def freeze(self, eight_bit: bool) -> None:
        """The weights will change no more, so tagging may round them and remember its work."""
        self._frozen = Reader(self.features, self.encoder, self.output, eight_bit, remembers=True)
