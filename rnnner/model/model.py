"""A model's parts, and the way through them from tokens to mentions."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from rnnner.features.encoded import Sentences
from rnnner.features.vocabulary import KnownWords
from rnnner.model import revision
from rnnner.model.acronyms import agree
from rnnner.model.config import Config
from rnnner.model.decoding import scored_spans
from rnnner.model.network import WORD_TABLE, Network
from rnnner.model.tags import TagSet
from rnnner.text.analysis import Analysis, analysis_of
from rnnner.text.cleaning import has_broken_word
from rnnner.text.document import Document, Mention
from rnnner.text.sections import with_sections
from rnnner.text.unfrozen import new_mention


class Model(NamedTuple):
    config: Config
    vocabulary: KnownWords
    tags: TagSet
    network: Network

    @property
    def weights(self) -> dict[str, np.ndarray]:
        return {name: parameter.value for name, parameter in self.network.parameters.items()}

    def tokenise(self, documents: Sequence[Document]) -> Analysis:
        """The batch's shared analysis, unless this model would read the text otherwise."""
        if self.config.references and not any(has_broken_word(d.text) for d in documents):
            return analysis_of(documents)
        return Analysis(documents, self.vocabulary, bool(self.config.references))

    def encode(self, analysis: Analysis) -> Sentences:
        return self.vocabulary.encode(analysis, self.config)

    def tag_scores(self, analysis: Analysis, sentences: Sentences) -> np.ndarray:
        """z [N, K], as the CRF decodes it."""
        z = self.network.scores(sentences)
        if self.config.agreement:
            agree(z, analysis, sentences, self.config.agreement)
        return z

    def mentions(
        self, documents: Sequence[Document], analysis: Analysis, sentences: Sentences
    ) -> list[list[Mention]]:
        """Each document's mentions, given their analysis and the encoding of that."""
        found = self.network_mentions(documents, analysis, sentences)
        for d, (document, mentions) in enumerate(zip(documents, found)):
            if mentions:
                for _, revised in self.revisions(mentions, document, analysis, d):
                    found[d] = revised
                found[d] = with_sections(found[d], document)
        return found

    def network_mentions(
        self, documents: Sequence[Document], analysis: Analysis, sentences: Sentences
    ) -> list[list[Mention]]:
        """The spans of the best paths that reach `least_score`, before any revision."""
        found: list[list[Mention]] = [[] for _ in documents]
        if not len(sentences.rows):
            return found
        z = self.tag_scores(analysis, sentences)
        spans, scores = scored_spans(self.network.crf, z, sentences.offsets, self.tags)
        if self.config.least_score:
            likely = scores >= self.config.least_score
            spans, scores = spans[likely], scores[likely]
        starts, ends = analysis.starts[spans[:, 0]], analysis.ends[spans[:, 1] - 1]
        owners = analysis.documents_at(starts)
        origins, types = np.array(analysis.origins)[owners], self.tags.types
        columns = owners, starts - origins, ends - origins, spans[:, 2], scores
        for d, start, end, kind, score in zip(*(column.tolist() for column in columns)):
            text = documents[d].text[start:end]
            found[d].append(new_mention(start, end, text, types[kind], score))
        return found

    def revisions(
        self, mentions: list[Mention], document: Document, analysis: Analysis, d: int
    ) -> Iterator[tuple[str, list[Mention]]]:
        """Each rule that follows the network, in order, with document d's mentions after it.

        A corpus that brings its own tokens is a benchmark of the network, and gets its tags.
        """
        if document.tokens is not None:
            return
        if self.config.definitions or self.config.consistency:
            texts, defined = (document.text, analysis.texts[d]), analysis.definitions[d]
            is_listed = self.vocabulary.lexicon.has_name if self.vocabulary.lexicon else None
            if defined and is_listed:
                mentions = revision.parted_at_definitions(mentions, defined, is_listed)
                yield "a listed name ends where it defines its short form", mentions
            if defined:
                mentions = revision.with_short_forms_as_defined(
                    mentions, *texts, defined, is_listed
                )
                yield "a short form gets the label of its long form", mentions
            if self.config.consistency:
                mentions = revision.with_repeats_of_sure_names(mentions, *texts, defined)
                yield "a sure name is a mention throughout its document", mentions
        yield "brackets go in pairs", revision.with_whole_brackets(mentions, document.text)


def assemble(
    config: Config, vocabulary: KnownWords, types: Sequence[str], weights: dict[str, np.ndarray]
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
