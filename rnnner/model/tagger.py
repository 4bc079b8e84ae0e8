"""A trained model as its users see it."""

import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import rnnner.model.released_pickles  # noqa: F401
from rnnner.features.tokenised import tokenise
from rnnner.model.archive import read_model, write_model
from rnnner.model.bundle import DEFAULT_MODEL, model_path
from rnnner.model.config import Config
from rnnner.model.model import Model, assemble
from rnnner.text.batching import batches
from rnnner.text.document import Document, Mention


class Tagger:
    """Made by `rnnner.load` and `rnnner.train`. It pickles, and threads may share one."""

    def __init__(self, model: Model) -> None:
        self._model = model

    @property
    def config(self) -> Config:
        return self._model.config

    @property
    def types(self) -> tuple[str, ...]:
        """The types that its mentions can have."""
        return self._model.tags.types

    def tag(self, text: str, min_score: float = 0.0) -> list[Mention]:
        """The mentions in a text, in order. A score is the probability of that span and type."""
        return self._find([Document("", text)], min_score)[0]

    def tag_documents(
        self, documents: Iterable[Document], min_score: float = 0.0
    ) -> Iterator[Document]:
        """Each document with its mentions replaced by the model's: lazily, and in order."""
        for batch in batches(documents):
            for document, mentions in zip(batch, self._find(batch, min_score)):
                yield replace(document, mentions=tuple(mentions))

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write one self-contained file, atomically."""
        write_model(self._model, Path(path))

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickle, (self.config, self._model.vocabulary, self.types, self._model.weights)

    def __repr__(self) -> str:
        return f"<Tagger {self.config.encoder} {self.config.features}: {', '.join(self.types)}>"

    def _find(self, documents: Sequence[Document], min_score: float) -> list[list[Mention]]:
        tokens = tokenise(documents)
        found = self._model.mentions(documents, tokens, self._model.encode(tokens))
        if not min_score:
            return found
        return [[m for m in mentions if (m.score or 0) >= min_score] for mentions in found]


def load(model: str | os.PathLike[str] = DEFAULT_MODEL) -> Tagger:
    """A bundled model by its name, `general` or `ncbi`, or a saved one by its path."""
    return Tagger(read_model(model_path(model)))


def _unpickle(*parts: Any) -> Tagger:
    return Tagger(assemble(*parts))
