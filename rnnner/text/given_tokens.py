"""A document that brings its own tokens keeps them, and its own sentences."""

from collections.abc import Sequence
from itertools import chain

import numpy as np

from rnnner.errors import RnnnerError
from rnnner.text.document import Document

Array = np.ndarray


class GivenTokens:
    """Spans [n, 2] in a batch's text, where document d is text[edges[d] : edges[d + 1] - 1]."""

    def __init__(self, documents: Sequence[Document], edges: Array) -> None:
        self._origins = edges[:-1]
        self._has_own = np.array([document.tokens is not None for document in documents])
        sentences = [sentence for document in documents for sentence in document.tokens or ()]
        counts = [sum(map(len, document.tokens or ())) for document in documents]
        owners = np.arange(len(documents)).repeat(counts)
        spans = np.array([*chain.from_iterable(sentences)], np.int64).reshape(len(owners), 2)
        self.tokens = spans + edges[owners, None]
        starts, ends = self.tokens.T
        is_bad = (starts < edges[owners]) | (ends <= starts) | (ends >= edges[owners + 1])
        is_bad[1:] |= starts[1:] < ends[:-1]
        if is_bad.any():
            id = documents[owners[is_bad.argmax()]].id
            raise RnnnerError(f"document {id}: tokens are empty, unordered or outside it")
        lengths = np.array([len(sentence) for sentence in sentences if sentence], np.int64)
        stops = lengths.cumsum()
        self.sentences = np.stack([starts[stops - lengths], ends[stops - 1]], axis=1)

    def merged(self, own: Array, found: Array) -> Array:
        """These tokens or sentences, and those `found` in the other documents, in order."""
        owners = self._origins.searchsorted(found[:, 0], "right") - 1
        spans = np.concatenate([own, found[~self._has_own[owners]]])
        return spans[spans[:, 0].argsort(kind="stable")]
