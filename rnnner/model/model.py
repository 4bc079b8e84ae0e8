"""A model's parts, and the way through them from tokens to mentions."""

from bisect import bisect_right
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from rnnner.features.encoded import Sentences
from rnnner.features.vocabulary import Vocabulary
from rnnner.model.acronyms import agree
from rnnner.model.config import Config
from rnnner.model.decoding import scored_spans
from rnnner.model.network import WORD_TABLE, Network
from rnnner.model.revision import made_consistent, parted_at_definitions, with_whole_brackets
from rnnner.model.tags import TagSet
from rnnner.text.analysis import Analysis, analysis_of
from rnnner.text.cleaning import has_broken_word
from rnnner.text.document import Document, Mention
from rnnner.text.drafts import new_mention
from rnnner.text.sections import with_sections


class Model(NamedTuple):
    config: Config
    vocabulary: Vocabulary
    tags: TagSet
    network: Network

    @property
    def weights(self) -> dict[str, np.ndarray]:
        return {name: parameter.value for name, parameter in self.network.parameters.items()}

    def tokenise(self, documents: Sequence[Document]) -> Analysis:
        """The batch's shared analysis, unless this model would read the text otherwise."""
        if self.config.references and not any(has_broken_word(d.text) for d in documents):
            return analysis_of(documents)
        return Analysis(documents, self.vocabulary, self.config.references)

    def encode(self, tokens: Analysis) -> Sentences:
        return self.vocabulary.encode(tokens, self.config)

    def tag_scores(self, tokens: Analysis, sentences: Sentences) -> np.ndarray:
        """z [N, K], as the CRF decodes it."""
        z = self.network.scores(sentences)
        if self.config.agreement:
            agree(z, tokens, sentences, self.config.agreement)
        return z

    def mentions(
        self, documents: Sequence[Document], tokens: Analysis, sentences: Sentences
    ) -> list[list[Mention]]:
        """Each document's mentions, given their tokens and the encoding of those."""
        if not len(sentences.rows):
            return [[] for _ in documents]
        z = self.tag_scores(tokens, sentences)
        spans, scores = scored_spans(self.network.crf, z, sentences.offsets, self.tags)
        if self.config.least_score:
            likely = scores >= self.config.least_score
            spans, scores = spans[likely], scores[likely]
        starts, ends = tokens.starts[spans[:, 0]].tolist(), tokens.ends[spans[:, 1] - 1].tolist()
        found: list[list[Mention]] = [[] for _ in documents]
        origins, types = tokens.origins, self.tags.types
        for start, end, kind, score in zip(starts, ends, spans[:, 2].tolist(), scores.tolist()):
            d = bisect_right(origins, start) - 1
            start, end = start - origins[d], end - origins[d]
            text = documents[d].text[start:end]
            found[d].append(new_mention(start, end, text, types[kind], score))
        return [own and self._revised(own, documents[d], tokens, d) for d, own in enumerate(found)]

    def _revised(
        self, mentions: list[Mention], document: Document, tokens: Analysis, d: int
    ) -> list[Mention]:
        """A corpus that brings its own tokens is a benchmark of the network, and gets its tags."""
        if document.tokens is None:
            if self.config.consistency:
                cleaned = tokens.texts[d]
                long_forms = {
                    s: own.long_span for s, own in tokens.bracketed_definitions[d].items()
                }
                if long_forms and self.vocabulary.lexicon:
                    mentions = parted_at_definitions(mentions, long_forms, self._is_listed)
                mentions = made_consistent(mentions, document.text, cleaned, long_forms)
            mentions = with_whole_brackets(mentions, document.text)
        return with_sections(mentions, document)

    def _is_listed(self, name: str) -> bool:
        lexicon = self.vocabulary.lexicon
        return lexicon is not None and bool(lexicon.holds(Analysis([Document("", name)]))[0])


def assemble(
    config: Config, vocabulary: Vocabulary, types: Sequence[str], weights: dict[str, np.ndarray]
) -> Model:
    """A model with a copy of these weights. Kernels check no bounds, so every shape must fit."""
    tags = TagSet(types, config.scheme)
    vectors = weights.get(WORD_TABLE, np.empty((0, 0)))
    if config.uses_words and vectors.shape != (vocabulary.word_count, config.word_size):
        raise ValueError("the word vectors do not fit the vocabulary")
    network = Network(config, vectors, vocabulary.char_count, tags, np.random.default_rng(0))
    if unmatched := sorted(weights.keys() ^ network.parameters.keys()):
        raise ValueError(f"the weights do not fit the config: {unmatched[0]}")
    for name, parameter in network.parameters.items():
        if weights[name].shape != parameter.value.shape:
            raise ValueError(f"{name} has shape {weights[name].shape}, not {parameter.value.shape}")
        if name != WORD_TABLE:
            parameter.value[:] = weights[name]
    return Model(config, vocabulary, tags, network)
