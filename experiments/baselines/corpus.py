"""Documents as the baselines see them: features extracted once, for any split or fold."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Protocol

import numpy as np

from experiments.baselines.design import Design, extract
from experiments.baselines.lexicon import Lexicon
from rnnner.text.document import Document, Mention
from rnnner.text.schemes import align, chunks, spell
from rnnner.text.sentences import sentence_tokens


class Model(Protocol):
    def predict(self, X: Design) -> np.ndarray: ...


Learner = Callable[[Design, np.ndarray, int], Model]  # X, tags, the number of tags


class Corpus:
    def __init__(self, documents: Sequence[Document], lexicon: Lexicon) -> None:
        self.tokens = {d: [spans for spans in sentence_tokens(d) if spans] for d in documents}
        self.sentences: dict[Document, range] = {}
        sentences: list = []
        tags: list[str] = []
        for document, tokens in self.tokens.items():
            self.sentences[document] = range(len(sentences), len(sentences) + len(tokens))
            for spans in tokens:
                sentences.append((document.text, spans))
                inside = [m for m in document.mentions if spans[0][0] <= m.start < spans[-1][1]]
                tags += spell(align(inside, spans)[0], len(spans), "bio")
        self.X = extract(sentences, lexicon)
        self.tag_names = ["O", *sorted(set(tags) - {"O"})]
        self.tags = np.array([self.tag_names.index(tag) for tag in tags])

    def train(
        self, documents: Sequence[Document], learner: Learner, min_count: int
    ) -> Callable[[Document], Document]:
        """Fit a model, on the features frequent in `documents`, and return it as a tagger."""
        sentences = [s for document in documents for s in self.sentences[document]]
        X = self.X.take(sentences)
        columns = np.flatnonzero(X.counts() >= min_count)
        model = learner(X.keep(columns), self.tags[self.X.rows(sentences)], len(self.tag_names))
        predicted = model.predict(self.X.keep(columns))
        return lambda document: self._with_mentions(document, predicted)

    def _with_mentions(self, document: Document, predicted: np.ndarray) -> Document:
        mentions = []
        for s, spans in zip(self.sentences[document], self.tokens[document]):
            tags = [self.tag_names[tag] for tag in predicted[self.X.rows([s])]]
            for first, last, kind in chunks(tags):
                start, end = spans[first][0], spans[last - 1][1]
                mentions.append(Mention(start, end, document.text[start:end], kind))
        return replace(document, mentions=tuple(mentions))
