"""What the recipes ask of a text: its sentences, its definitions, and the listed names in it."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from rnnner.features.lexicon import FIRST, LAST, SINGLE, Lexicon
from rnnner.text.analysis import Analysis
from rnnner.text.batching import batches
from rnnner.text.definitions import Definition
from rnnner.text.document import Document, Span


class Reading(NamedTuple):
    document: Document
    sentences: list[Span]
    definitions: dict[str, Definition]  # by short form


def readings(documents: Iterable[Document]) -> Iterator[Reading]:
    for batch in batches(documents):
        analysis = Analysis(batch)
        yield from map(Reading, batch, analysis.sentence_spans(), analysis.definitions)


def definitions(documents: Iterable[Document]) -> Iterator[dict[str, str]]:
    """Each document's short forms and their long forms."""
    for batch in batches(documents):
        yield from ({d.short: d.long for d in own.values()} for own in Analysis(batch).definitions)


def listed_spans(lexicon: Lexicon, documents: Iterable[Document]) -> Iterator[list[Span]]:
    """Each document's longest matches, as a network with this lexicon sees them."""
    for tokens in map(Analysis, batches(documents)):
        places = lexicon.places(tokens)
        starts = tokens.starts[np.isin(places, (SINGLE, FIRST))]
        spans = np.stack([starts, tokens.ends[np.isin(places, (SINGLE, LAST))]], axis=1)
        parts = np.split(spans, starts.searchsorted(tokens.origins[1:]))
        for origin, own in zip(tokens.origins, parts):
            yield list(map(tuple, (own - origin).tolist()))


def excerpt(document: Document, spans: Iterable[Span], joint: str = "\n\n") -> Document:
    """These parts of a document, with the mentions that lie within them."""
    text, mentions = "", []
    for start, end in spans:
        text += joint * bool(text)
        shift = len(text) - start
        inside = (m for m in document.mentions if start <= m.start and m.end <= end)
        mentions += [replace(m, start=m.start + shift, end=m.end + shift) for m in inside]
        text += document.text[start:end]
    return Document(document.id, text, tuple(mentions))


def sentences(documents: Iterable[Document]) -> Iterator[Document]:
    """Each sentence as a document."""
    for document, spans, _ in readings(documents):
        yield from (excerpt(document, [span]) for span in spans)


def undefined(reading: Reading) -> Document:
    """The document with "PD" for each "Parkinson's disease (PD)", and the labels that it had."""
    document, edges = reading.document, [0]
    for own in sorted(reading.definitions.values(), key=lambda own: own.long_span):
        (first, last), (start, end) = own.long_span, own.short_span
        is_plain = document.text[last:start] == " (" and document.text[end : end + 1] == ")"
        is_cut = any(m.start < at < m.end for m in document.mentions for at in (first, start, end))
        if is_plain and not is_cut and edges[-1] <= first:
            edges += [first, start, end, end + 1]
    return excerpt(document, zip(edges[::2], [*edges[1::2], len(document.text)]), "")
