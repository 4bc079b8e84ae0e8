"""A trained model as its users see it."""

import os
from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from rnnner.model.archive import read_model, write_model
from rnnner.model.arguments import (
    checked_documents,
    checked_min_score,
    checked_text,
    checked_texts,
)
from rnnner.model.bundle import DEFAULT_MODEL, model_path
from rnnner.model.config import Config
from rnnner.model.model import Model, assemble
from rnnner.text.batching import batches
from rnnner.text.document import Document, Mention
from rnnner.text.stage import Stage, run_batch
from rnnner.text.unfrozen import with_mentions

if TYPE_CHECKING:
    from rnnner.model.explanation import Explanation

_BATCH_SCORES = 100_000_000  # characters × tags: with many types, the scores are most of the memory


class Tagger:
    """Made by `rnnner.load` and `rnnner.train`. It pickles, and threads may share one."""

    def __init__(self, model: Model, later_stages: Sequence[Stage] = ()) -> None:
        model.network.freeze(bool(model.config.eight_bit))
        self._model = model
        self._later_stages = tuple(later_stages)
        self._batch_characters = _BATCH_SCORES // len(model.tags.names)

    @property
    def config(self) -> Config:
        return self._model.config

    @property
    def types(self) -> tuple[str, ...]:
        """The types that its mentions can have."""
        return self._model.tags.types

    def tag(self, text: str, min_score: float = 0.0) -> list[Mention]:
        """The mentions in a text, in order. A score is the probability of that span and type."""
        documents = [Document("0", checked_text(text, "tag"))]
        if self._later_stages:
            return list(self._run(documents, checked_min_score(min_score))[0].mentions)
        return self._find(documents, checked_min_score(min_score))[0]

    def tag_texts(
        self, texts: Iterable[str | None], min_score: float = 0.0
    ) -> Iterator[list[Mention]]:
        """The mentions of each text: lazily, and in order. None and NaN have none."""
        documents = (Document(str(n), text) for n, text in enumerate(checked_texts(texts)))
        return (list(document.mentions) for document in self.tag_documents(documents, min_score))

    def tag_documents(
        self, documents: Iterable[Document], min_score: float = 0.0
    ) -> Iterator[Document]:
        """Each document with its mentions replaced by the model's: lazily, and in order."""
        documents, min_score = checked_documents(documents), checked_min_score(min_score)
        parts = batches(documents, self._batch_characters)
        return (tagged for batch in parts for tagged in self._run(batch, min_score))

    def tag_batch(self, batch: list[Document], min_score: float = 0.0) -> list[Document]:
        """The model as a stage, which shares the batch's analysis with the others."""
        if sum(len(document.text) for document in batch[:-1]) < self._batch_characters:
            return self._run(batch, min_score)
        return list(self.tag_documents(batch, min_score))

    def explain(self, text: str) -> "Explanation":
        """What the model computes on the way to `tag(text)`. A notebook shows it as a page."""
        from rnnner.model.explanation import explain

        return explain(self._model, checked_text(text, "explain"), self.tag)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the model to one self-contained file, atomically. Later stages are not in it."""
        write_model(self._model, Path(path))

    def __reduce__(self) -> tuple[Any, ...]:
        parts = self.config, self._model.vocabulary, self.types, self._model.weights
        return _unpickle, parts, {"_later_stages": self._later_stages}

    def __repr__(self) -> str:
        return f"<Tagger {self.config.encoder} {self.config.features}: {', '.join(self.types)}>"

    def _run(self, batch: list[Document], min_score: float) -> list[Document]:
        return run_batch([partial(self._tagged, min_score), *self._later_stages], batch)

    def _tagged(self, min_score: float, batch: list[Document]) -> list[Document]:
        return list(map(with_mentions, batch, self._find(batch, min_score)))

    def _find(self, documents: Sequence[Document], min_score: float) -> list[list[Mention]]:
        tokens = self._model.tokenise(documents)
        found = self._model.mentions(documents, tokens, self._model.encode(tokens))
        if not min_score:
            return found
        return [[m for m in mentions if (m.score or 0) >= min_score] for mentions in found]


def load(model: str | os.PathLike[str] = DEFAULT_MODEL) -> Tagger:
    """The model alone. `rnnner.load` can add the later stages."""
    return Tagger(read_model(model_path(model)))


def _unpickle(*parts: Any) -> Tagger:
    return Tagger(assemble(*parts))
