"""One update of a network: the forward pass, the backward pass, and the optimiser's step."""

from collections.abc import Iterator
from contextlib import contextmanager, nullcontext

import numpy as np

from rnnner.model.config import Config
from rnnner.model.network import WORD_TABLE, Network
from rnnner.nn.optimisers.adagrad import Adagrad
from rnnner.nn.optimisers.adam import Adam
from rnnner.nn.optimisers.average import MovingAverage
from rnnner.nn.parameter import Rows, add_rows
from rnnner.training.examples import Batch


class Trainer:
    def __init__(
        self,
        network: Network,
        config: Config,
        steps_an_epoch: int,
        rng: np.random.Generator,
        learning_words: np.ndarray | None = None,  # which rows of the word table may change
    ) -> None:
        self._learning_words = learning_words
        self._network, self._config, self._rng = network, config, rng
        dense = dict(network.parameters)
        words = dense.pop(WORD_TABLE, None)
        self._words = None if config.freeze_words else words
        self.learned = [*dense.values(), *filter(None, [self._words])]
        self._optimizer = (
            Adagrad(dense.values(), config.rate)
            if config.optimizer == "adagrad"
            else Adam(dense.values(), config.rate, config.clip)
        )
        self._average = None
        if config.average:
            self._average = MovingAverage(dense.values(), config.average * steps_an_epoch)

    def step(self, batch: Batch) -> float:
        """Learn from the batch's mean loss. Returns the summed loss."""
        tokens, offsets, gold = batch
        loss, backward = self._network.forward(tokens, offsets, gold, self._rng)
        backward(1 / (len(offsets) - 1))
        self._optimizer.step()
        if self._words is not None:
            assert isinstance(self._words.deferred_grad, Rows)
            ids, dy = self._words.deferred_grad
            if self._learning_words is not None:
                ids = np.where(self._learning_words[ids], ids, -1)
            add_rows(self._words.value, ids, dy, -self._config.word_rate)
        if self._average is not None:
            self._average.step()
        return loss

    @contextmanager
    def tagging_weights(self) -> Iterator[None]:
        """Within the block, the network has the weights that it would be saved with."""
        with nullcontext() if self._average is None else self._average.applied():
            yield
