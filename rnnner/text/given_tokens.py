"""A document that brings its own tokens keeps them, and its own sentences."""

from collections.abc import Callable, Sequence

import numpy as np

from rnnner.errors import RnnnerError
from rnnner.text.document import Document

Array = np.ndarray


def with_given(
    found: Array,
    given: Callable[[Document], Array],
    documents: Sequence[Document],
    origins: list[int],
) -> Array:
    """The spans [n, 2] found in a batch's text, but the `given` ones where there are tokens."""
    parts = np.split(found, found[:, 0].searchsorted(origins[1:]))
    return np.concatenate(
        [
            part if document.tokens is None else given(document) + origin
            for part, document, origin in zip(parts, documents, origins)
        ]
    )


def given_tokens(document: Document) -> Array:
    spans = np.array([span for tokens in document.tokens or () for span in tokens], np.int64)
    gaps = np.diff(spans.ravel(), prepend=0, append=len(document.text))
    if (gaps < 0).any() or not gaps[1::2].all():
        raise RnnnerError(f"document {document.id}: tokens are empty, unordered or outside it")
    return spans.reshape(-1, 2)


def given_sentences(document: Document) -> Array:
    lengths = np.array([len(tokens) for tokens in document.tokens or () if tokens], np.int64)
    tokens, stops = given_tokens(document), lengths.cumsum()
    return np.stack([tokens[stops - lengths, 0], tokens[stops - 1, 1]], axis=1)
