"""A trained model, and the way from text to mentions."""

import os
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import numpy as np

from rnnner.errors import RnnnerError
from rnnner.model.agreement import agree
from rnnner.model.archive import Contents, read_model, write_model
from rnnner.model.batch import Sentences
from rnnner.model.catalogue import DEFAULT_MODEL, model_path
from rnnner.model.config import Config
from rnnner.model.network import Network
from rnnner.model.tags import TagSet
from rnnner.model.tokenised import Tokenised, tokenise
from rnnner.model.vocabulary import Vocabulary
from rnnner.nn.spans import scored_spans
from rnnner.nn.viterbi import viterbi
from rnnner.text.batching import batches
from rnnner.text.document import Document, Mention


class Tagger:
    """Made by `rnnner.load` and `rnnner.train`. It pickles, and threads may share one."""

    def __init__(
        self, config: Config, vocabulary: Vocabulary, tags: TagSet, network: Network
    ) -> None:
        self.config, self.types = config, tags.types
        self._vocabulary, self._tags, self._network = vocabulary, tags, network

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
        write_model(self._contents(), Path(path))

    def __reduce__(self) -> tuple[Any, ...]:
        return _assemble, (self._contents(),)

    def __repr__(self) -> str:
        return f"<Tagger {self.config.encoder} {self.config.features}: {', '.join(self.types)}>"

    def _contents(self) -> Contents:
        weights = {name: p.value for name, p in self._network.parameters.items()}
        return Contents(self.config, self.types, self._vocabulary, weights)

    def _find(self, documents: Sequence[Document], min_score: float) -> list[list[Mention]]:
        tokens = tokenise(documents)
        return self._decode(
            documents, tokens, self._vocabulary.encode(tokens, self.config), min_score
        )

    def _decode(
        self,
        documents: Sequence[Document],
        tokens: Tokenised,
        sentences: Sentences,
        min_score: float,
    ) -> list[list[Mention]]:
        found: list[list[Mention]] = [[] for _ in documents]
        if not len(sentences.rows):
            return found
        z, offsets = self._network.scores(sentences), sentences.offsets
        if self.config.agreement:
            agree(z, tokens, sentences, self.config.agreement)
        z, A = self._network.likelihood.ruled(z, offsets)
        path = viterbi(z, A, offsets)
        spans, scores = scored_spans(z, A, offsets, path, self._tags.kind, self._tags.joins)
        starts, ends = tokens.starts[spans[:, 0]].tolist(), tokens.ends[spans[:, 1] - 1].tolist()
        for start, end, kind, score in zip(starts, ends, spans[:, 2].tolist(), scores.tolist()):
            if score >= min_score:
                d = bisect_right(tokens.origins, start) - 1
                start, end = start - tokens.origins[d], end - tokens.origins[d]
                text = documents[d].text[start:end]
                found[d].append(Mention(start, end, text, self.types[kind], score))
        return found


def load(model: str | os.PathLike[str] = DEFAULT_MODEL) -> Tagger:
    """A bundled model by its name, `general` or `ncbi`, or a saved one by its path."""
    path = model_path(model)
    contents = read_model(path)
    try:
        return _assemble(contents)
    except ValueError as error:
        raise RnnnerError(f"{path}: damaged model file: {error}") from None


def _assemble(contents: Contents) -> Tagger:
    config, types, vocabulary, weights = contents
    tags = TagSet(types, config.scheme)
    vectors = weights.get("words.M", np.empty((0, 0)))
    if config.uses_words and vectors.shape != (vocabulary.word_count, config.word_size):
        raise ValueError("the word vectors do not fit the vocabulary")
    network = Network(config, vectors, vocabulary.char_count, tags, np.random.default_rng(0))
    if odd := sorted(weights.keys() ^ network.parameters.keys()):
        raise ValueError(f"the weights do not fit the config: {odd[0]}")
    for name, parameter in network.parameters.items():
        if weights[name].shape != parameter.value.shape:
            raise ValueError(f"{name} has shape {weights[name].shape}, not {parameter.value.shape}")
        if name != "words.M":
            parameter.value[:] = weights[name]
    return Tagger(config, vocabulary, tags, network)
