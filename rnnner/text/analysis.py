"""A batch's text, read once for every stage: cleaned, and cut into sentences and tokens."""

from collections import defaultdict
from collections.abc import Container, Iterable, Sequence
from functools import cached_property
from itertools import accumulate, pairwise

import numpy as np

from rnnner.text.capitals import recased
from rnnner.text.characters import JOINERS, is_word_character
from rnnner.text.cleaning import rejoined, without_markup, without_references
from rnnner.text.code_points import code_points
from rnnner.text.definitions import Definition, definition_tokens, definitions_at
from rnnner.text.document import Document, Span
from rnnner.text.given_tokens import GivenTokens
from rnnner.text.lists import item_starts, paragraph_starts
from rnnner.text.lower_case import with_capitals
from rnnner.text.stage import Batch
from rnnner.text.statements import statement_offsets
from rnnner.text.stops import sentence_cuts
from rnnner.text.tokens import Tokens, token_spans

Array = np.ndarray
# Text with no sentence ends is read in pieces of this many tokens, which bounds the memory.
LONGEST_SENTENCE = 4096
_MOST_DEFINITIONS = 200  # in a document


class Analysis(Tokens):
    """D documents as one run of N tokens, in S sentences, with V distinct words.

    `known` are lower-case words that settle hyphens at line ends, and `fused_references` says that
    the digits of "asthma12" are a citation: see `cleaning.py`. A document that brings its own
    tokens keeps them and its sentences, and is not cleaned.
    """

    text: str  # the documents joined by newlines, cleaned and recased at the same length
    origins: list[int]  # [D] where each document starts in `text`
    offsets: Array  # [S + 1] each sentence's first token, then N

    def __init__(
        self,
        documents: Sequence[Document],
        known: Container[str] | None = None,
        fused_references: bool = False,
    ) -> None:
        edges = list(accumulate([len(document.text) + 1 for document in documents], initial=0))
        self.origins, self._edges = edges[:-1], np.array(edges)
        has_tokens = any(document.tokens is not None for document in documents)
        self._given = GivenTokens(documents, self._edges) if has_tokens else None
        self._entities: list[Span] = []
        self._breaks: list[int] = []  # where the layout ends a sentence
        self._item_starts: list[int] = []
        cleaned = [self._clean(*own, known, fused_references) for own in zip(documents, edges)]
        self.text = "\n".join(cleaned)
        self.codes = code_points(self.text)
        sentences = self._find_sentences()
        if (text := recased(self.text, self.codes, sentences)) is not self.text:
            self.text, self.codes = text, code_points(text)
        self._find_tokens()
        self.offsets = _token_offsets(self.starts.searchsorted(sentences[:, 0]), len(self.starts))

    @classmethod
    def of_names(cls, names: Iterable[str]) -> "Analysis":
        """Each name as a document."""
        return cls([Document("", name) for name in names])

    def document_offsets(self) -> Array:
        """[D + 1] each document's first token, then N."""
        return self.starts.searchsorted(self._edges)

    @cached_property
    def texts(self) -> list[str]:
        """Each document's part of `text`."""
        return [self.text[start : end - 1] for start, end in pairwise(self._edges.tolist())]

    @cached_property
    def items(self) -> Array:
        """The first token of each item of a list."""
        firsts = np.unique(self.starts.searchsorted(self._item_starts))
        return firsts[firsts < len(self.starts)]

    @cached_property
    def statements(self) -> Array:
        """Like `offsets`, and with all of them, but a boundary in doubt counts as one."""
        tokens = self.forms, self.words, self.gaps, self.starts, self.ends
        return statement_offsets(self.offsets, *tokens)

    @cached_property
    def definition_tokens(self) -> Array:
        """[A, 6] the first definition of each short form in each document: see `definitions/`."""
        rows = definition_tokens(self, self.offsets)
        if not len(rows):
            return rows
        starts, ends = self.starts[rows[:, 0]], self.ends[rows[:, 1] - 1]
        places = zip(self.documents_at(starts).tolist(), starts.tolist(), ends.tolist())
        first_rows: dict[int, dict[str, int]] = defaultdict(dict)
        for n, (d, start, end) in enumerate(places):
            if len(first_rows[d]) < _MOST_DEFINITIONS:
                first_rows[d].setdefault(self.text[start:end], n)
        return rows[[n for own in first_rows.values() for n in own.values()]]

    @cached_property
    def definitions(self) -> list[dict[str, Definition]]:
        """Those definitions as records: for each document, by short form."""
        rows = self.definition_tokens
        documents = self.documents_at(self.starts[rows[:, 0]])
        defined: list[dict[str, Definition]] = [{} for _ in self.origins]
        for d, own in zip(documents.tolist(), definitions_at(rows, self, self._edges[documents])):
            defined[d][own.short] = own
        return defined

    def documents_at(self, places: Array) -> Array:
        """The document that holds each of these offsets into `text`."""
        return self._edges.searchsorted(places, "right") - 1

    def mention_tokens(self, documents: Sequence[Document]) -> tuple[Array, Array]:
        """[M] and [M]: the first token that each mention overlaps, and the one after its last."""
        counts = [len(document.mentions) for document in documents]
        mentions = [mention for document in documents for mention in document.mentions]
        origins, limits = self._edges[:-1].repeat(counts), self._edges[1:].repeat(counts) - 1
        starts = (origins + np.array([m.start for m in mentions], np.int64)).clip(origins, limits)
        ends = (origins + np.array([m.end for m in mentions], np.int64)).clip(starts, limits)
        firsts = self.ends.searchsorted(starts, "right")
        return firsts, np.maximum(self.starts.searchsorted(ends), firsts)

    def sentence_tokens(self) -> list[list[list[Span]]]:
        """For each document, the spans of each sentence's tokens."""
        firsts = self.document_offsets()
        origins = self._edges[:-1].repeat(np.diff(firsts))
        spans = list(zip((self.starts - origins).tolist(), (self.ends - origins).tolist()))
        sentences = [spans[first:stop] for first, stop in pairwise(self.offsets.tolist())]
        return [sentences[a:b] for a, b in pairwise(self.offsets.searchsorted(firsts).tolist())]

    def sentence_spans(self) -> list[list[Span]]:
        """For each document, its sentences without the blanks around them."""
        return [[(s[0][0], s[-1][1]) for s in own] for own in self.sentence_tokens()]

    def _clean(
        self, document: Document, origin: int, known: Container[str] | None, fused: bool
    ) -> str:
        """The document's cleaned text. Its entities and its layout are noted on the way."""
        if document.tokens is not None:
            return document.text
        text, entities = without_markup(document.text)
        if entities:
            self._entities += [(origin + start, origin + end) for start, end in entities]
        text = with_capitals(without_references(text, fused))
        edges = [edge for start, end, _ in document.passages for edge in (start, end)]
        title_end = document.title_end or 0
        self._breaks += [origin + at for at in (title_end, *edges) if _may_cut(text, at)]
        if "\r" in text or text.count("\n") > (0 < title_end == text.find("\n")):
            self._breaks += [origin + start for start in paragraph_starts(text)]
            self._item_starts += [origin + start for start in item_starts(text)]
        return rejoined(text, known)

    def _find_sentences(self) -> Array:
        """The start and end of each sentence. They may have blanks around them, or only blanks."""
        stops, bullets = sentence_cuts(self.text, self.codes, self._edges)
        self._item_starts += bullets.tolist()
        layout = np.array(self._breaks + self._item_starts, np.int64)
        cuts = np.sort(np.concatenate([self._edges, stops, layout]))
        sentences = np.empty((len(cuts) - 1, 2), np.int64)
        sentences[:, 0], sentences[:, 1] = cuts[:-1], np.minimum(cuts[1:], len(self.text))
        return self._given.merged(self._given.sentences, sentences) if self._given else sentences

    def _find_tokens(self) -> None:
        starts, ends = token_spans(self.codes)
        if self._given:
            found = np.stack([starts, ends], axis=1)
            starts, ends = self._given.merged(self._given.tokens, found).T.copy()
        self._number_words(starts, ends)
        if self._entities:
            self.ends = _past_entities(self.ends, *np.array(self._entities).T)


def analysis_of(documents: Sequence[Document]) -> Analysis:
    """The analysis that a batch's stages share. It depends on no model."""
    if not isinstance(documents, Batch):
        return Analysis(documents, fused_references=True)
    if documents.analysis is None:
        documents.analysis = Analysis(documents, fused_references=True)
    return documents.analysis


def _may_cut(text: str, at: int) -> bool:
    """A title's or a passage's end is a sentence's too, unless it falls inside a word."""
    return 0 < at < len(text) and not all(
        is_word_character(character) or character in JOINERS for character in text[at - 1 : at + 1]
    )


def _past_entities(ends: Array, firsts: Array, lasts: Array) -> Array:
    """A token that ends on the character of an HTML entity takes in the whole entity."""
    nearest = np.maximum(firsts.searchsorted(ends) - 1, 0)
    return np.where(firsts[nearest] + 1 == ends, lasts[nearest], ends)


def _token_offsets(firsts: Array, count: int) -> Array:
    """The sentences' first tokens, then `count`; with no empty sentence, and no endless one."""
    opens = np.zeros(count + 1, bool)
    opens[firsts] = opens[count] = True
    offsets = opens.nonzero()[0]
    if count > LONGEST_SENTENCE:
        for s in np.flatnonzero(np.diff(offsets) > LONGEST_SENTENCE):
            opens[offsets[s] : offsets[s + 1] : LONGEST_SENTENCE] = True
        offsets = opens.nonzero()[0]
    return offsets
