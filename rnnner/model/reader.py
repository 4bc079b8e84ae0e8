"""The network as tagging runs it: z for many sentences, keeping nothing for a backward pass."""

import threading
from collections.abc import Iterator

import numpy as np

from rnnner.features.encoded import Sentences, Words, reorder
from rnnner.model.projections import Projections
from rnnner.model.word_features import Features
from rnnner.nn.layers.linear import Linear
from rnnner.nn.layers.recurrent import Recurrent
from rnnner.nn.layers.window import Window
from rnnner.nn.tuned.products import multiply_transposed
from rnnner.nn.tuned.tagging import RecurrentReader, WindowReader

Array = np.ndarray
_ABREAST = 30  # sentences that step together; with more, their states leave the cache
_GROUP_TOKENS = 8192
_PROJECTED_WORDS = 40_000  # at some 3 kB a word


class Reader:
    """The layers' weights must not change while it is in use. Threads may share one."""

    def __init__(
        self,
        features: Features,
        encoder: Recurrent | Window,
        output: Linear,
        eight_bit: bool = False,
        remembers: bool = False,
    ) -> None:
        self._features, self._V, self._b = features, output.W.value.T.copy(), output.b.value
        self._remembers = remembers and isinstance(encoder, Recurrent)
        self._columns = encoder.parameters["b"].value.size  # of a projection
        self._projections: Projections | None = None
        self._lock = threading.Lock()
        self.encoder = (
            RecurrentReader(encoder, eight_bit)
            if isinstance(encoder, Recurrent)
            else WindowReader(encoder)
        )

    def project(self, words: Words, out: Array | None = None) -> Array:
        """The encoder's work that can be done once for each distinct word."""
        return self.encoder.project(self._features.forward(words)[0], out)

    def scores(self, sentences: Sentences) -> Array:
        words, rows, offsets = sentences
        if len(words.ids) > _PROJECTED_WORDS:
            return self._by_groups(words, rows, offsets)
        if not self._remembers or not self._lock.acquire(blocking=False):  # another thread's turn
            return self._by_groups(self.project(words), rows, offsets)
        try:
            if self._projections is None:
                self._projections = Projections(self._columns, self._b.dtype, _PROJECTED_WORDS)
            return self._by_groups(*self._projections.of(words, rows, self.project), offsets)
        finally:
            self._lock.release()

    def _by_groups(self, words: Array | Words, rows: Array, offsets: Array) -> Array:
        """`words` are projected already, or else group by group."""
        z = np.empty((len(rows), self._b.size), self._b.dtype)
        if len(offsets) == 2:
            self._run(z, words, rows, offsets)
            return z
        tokens, offsets = reorder(offsets, np.argsort(-np.diff(offsets), kind="stable"))
        rows, places = rows[tokens], np.empty_like(tokens)
        for part, group_offsets in _groups(offsets):
            self._run(z[part], words, rows[part], group_offsets)
        places[tokens] = np.arange(len(tokens))
        return z.take(places, axis=0)

    def _run(self, z: Array, words: Array | Words, rows: Array, offsets: Array) -> None:
        if isinstance(words, Words):
            used, rows = np.unique(rows, return_inverse=True)
            words = self.project(words.take(used))
        # With few tags, dot products fill the registers where rows of V would not.
        multiply_transposed(z, self.encoder.run(words, rows, offsets), self._V, self._b)


def _groups(offsets: Array) -> Iterator[tuple[slice, Array]]:
    """The tokens and offsets of each group of sentences. The longest must come first."""
    first = 0
    while first < len(offsets) - 1:
        longest = offsets[first + 1] - offsets[first]
        group = offsets[first : first + 1 + min(_ABREAST, 1 + _GROUP_TOKENS // longest)]
        yield slice(group[0], group[-1]), group - group[0]
        first += len(group) - 1
