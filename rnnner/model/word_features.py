"""A word's feature vector x = w : y (section 2.2), and in the modern recipe its marks too."""

from typing import Any

import numpy as np

from rnnner.features.encoded import Words
from rnnner.features.vocabulary import MARKS
from rnnner.model.config import Config
from rnnner.nn.layers.charcnn import CharCNN
from rnnner.nn.layers.embedding import Embedding
from rnnner.nn.parameter import Backward, named, uniform


class Features:
    def __init__(
        self,
        config: Config,
        vectors: np.ndarray,
        char_count: int,
        rng: np.random.Generator,
        dtype: Any,
    ) -> None:
        self.words = Embedding(vectors, dtype) if config.uses_words else None
        self.chars = self.marks = None
        if config.uses_chars:
            self.chars = CharCNN(char_count, config.char_size, config.char_filters, rng, dtype)
        if config.mark_size:
            self.marks = Embedding(uniform(rng, MARKS, config.mark_size), dtype)
        self.parameters = named(words=self.words, chars=self.chars, marks=self.marks)
        self.outputs = (
            config.uses_words * config.word_size
            + config.uses_chars * config.char_filters
            + config.mark_size
        )

    def forward(self, words: Words) -> tuple[np.ndarray, Backward]:
        parts = []
        if self.words:
            parts.append(self.words.forward(words.ids))
        if self.chars:
            parts.append(self.chars.forward(words.chars, words.spelling))
        if self.marks:
            parts.append(self.marks.forward(words.marks))
        if len(parts) == 1:
            return parts[0]

        def backward(dx: np.ndarray) -> None:
            start = 0
            for y, part_backward in parts:
                part_backward(dx[:, start : start + y.shape[1]].copy())
                start += y.shape[1]

        return np.concatenate([y for y, _ in parts], axis=1), backward
