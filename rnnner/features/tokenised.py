"""Many documents as one run of tokens: the step between text and integer arrays."""

from collections.abc import Container, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import accumulate

import numpy as np

from rnnner.errors import RnnnerError
from rnnner.features.interning import intern
from rnnner.text.abbreviations import find_abbreviations
from rnnner.text.cleaning import rejoined, without_markup, without_references
from rnnner.text.document import Document, Span
from rnnner.text.folding import LOWER_CASE_RUN, fold, recase
from rnnner.text.lower_case import with_capitals
from rnnner.text.sentences import sentences_of
from rnnner.text.tokens import code_points, token_spans

# Text with no sentence ends is read in pieces of this many tokens, which bounds the memory.
LONGEST_SENTENCE = 4096
_MOST_DEFINITIONS = 200  # in a document; each costs a pass over it, so there has to be a limit


@dataclass(frozen=True)
class Tokenised:
    text: str  # the documents joined by newlines, cleaned and recased at the same length
    origins: list[int]  # where each document starts in `text`
    starts: np.ndarray  # [N] where each token starts in `text`
    ends: np.ndarray  # [N]
    offsets: np.ndarray  # [S + 1] each sentence's first token, then N
    forms: list[str]  # the distinct words, folded to ASCII
    words: np.ndarray  # [N] which of `forms` each token is

    def document_offsets(self) -> np.ndarray:
        """Each document's first token, then N."""
        return self.starts.searchsorted([*self.origins, len(self.text) + 1])

    @cached_property
    def lowered(self) -> list[str]:
        return list(map(str.lower, self.forms))

    @cached_property
    def texts(self) -> list[str]:
        """Each document's part of `text`."""
        ends = [*self.origins[1:], len(self.text) + 1]
        return [self.text[start : end - 1] for start, end in zip(self.origins, ends)]

    @cached_property
    def long_forms(self) -> list[dict[str, Span]]:
        """For each document, the short forms that it defines, and where each is spelt out."""
        found = []
        for text in self.texts:
            defined: dict[str, Span] = {}
            for (start, end), long in find_abbreviations(text):
                if len(defined) < _MOST_DEFINITIONS:
                    defined.setdefault(text[start:end], long)
            found.append(defined)
        return found


def tokenise(
    documents: Sequence[Document], known: Container[str] = (), fused_references: bool = False
) -> Tokenised:
    """`known` are lower-case words, which settle hyphens at line ends. See `text/cleaning.py`."""
    origins = list(accumulate([len(document.text) + 1 for document in documents], initial=0))[:-1]
    texts, sentence_starts, entities = [], [], []
    for document, origin in zip(documents, origins):
        text = document.text
        if document.tokens is None:
            text, own_entities = without_markup(text)
            entities += [(origin + start, origin + end) for start, end in own_entities]
            text = with_capitals(without_references(text, fused_references))
        cleaned = document if text is document.text else replace(document, text=text)
        sentences = sentences_of(cleaned)
        sentence_starts += [origin + start for start, _ in sentences]
        texts.append(_recased(text if document.tokens else rejoined(text, known), sentences))
    text = "\n".join(texts)
    codes = code_points(text)
    starts, ends = token_spans(codes)
    if any(document.tokens is not None for document in documents):
        starts, ends = _with_given_tokens(starts, ends, documents, origins)
    offsets = starts.searchsorted([*sentence_starts, len(text) + 1])
    if len(starts) > LONGEST_SENTENCE:
        offsets = _cut_long_sentences(offsets)
    words, firsts = intern(codes, starts, ends)
    forms = [text[a:b] for a, b in zip(starts[firsts].tolist(), ends[firsts].tolist())]
    forms = [form if form.isascii() else fold(form) for form in forms]
    if entities:
        ends = _past_entities(ends, *np.array(entities).T)
    return Tokenised(text, origins, starts, ends, offsets, forms, words)


def _past_entities(ends: np.ndarray, firsts: np.ndarray, lasts: np.ndarray) -> np.ndarray:
    """A token that ends on the character of an HTML entity takes in the whole entity."""
    nearest = np.maximum(firsts.searchsorted(ends) - 1, 0)
    return np.where(firsts[nearest] + 1 == ends, lasts[nearest], ends)


def _recased(text: str, sentences: list[tuple[int, int]]) -> str:
    pieces, done = [], 0
    for start, end in sentences:
        if not LOWER_CASE_RUN.search(text, start, end):
            pieces += [text[done:start], recase(text[start:end])]
            done = end
    return "".join(pieces) + text[done:]


def _with_given_tokens(
    starts: np.ndarray, ends: np.ndarray, documents: Sequence[Document], origins: list[int]
) -> tuple[np.ndarray, np.ndarray]:
    """Put each document's own tokens, where it has them, in place of those found."""
    found = np.stack([starts, ends], axis=1)
    cuts = [*starts.searchsorted(origins).tolist(), len(starts)]
    parts = []
    for k, document in enumerate(documents):
        if document.tokens is None:
            parts.append(found[cuts[k] : cuts[k + 1]])
            continue
        edges = np.array([span for tokens in document.tokens for span in tokens], np.int64)
        edges = edges.reshape(-1, 2)
        gaps = np.diff(edges.ravel(), prepend=0, append=len(document.text))
        if (gaps < 0).any() or not gaps[1::2].all():
            raise RnnnerError(f"document {document.id}: tokens are empty, unordered or outside it")
        parts.append(edges + origins[k])
    starts, ends = np.concatenate(parts).T.copy()
    return starts, ends


def _cut_long_sentences(offsets: np.ndarray) -> np.ndarray:
    long = np.flatnonzero(np.diff(offsets) > LONGEST_SENTENCE)
    cuts = [np.arange(offsets[s], offsets[s + 1], LONGEST_SENTENCE) for s in long]
    return np.unique(np.concatenate([offsets, *cuts]))
