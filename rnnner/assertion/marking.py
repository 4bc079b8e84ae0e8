"""The stage that sets `Mention.assertion`."""

from bisect import bisect_left, bisect_right

from rnnner.assertion.scopes import AFFIRMED, assertions_of
from rnnner.assertion.sentence import sentence_edges
from rnnner.assertion.words import may_hold_cue, plain_bytes, roles_of
from rnnner.text.cleaning import without_markup
from rnnner.text.document import Document, Span
from rnnner.text.drafts import with_assertion, with_mentions
from rnnner.text.stage import Stage


def load_marker() -> Stage:
    """A stage that marks each mention "affirmed", "negated" or "uncertain"."""
    return mark_documents


def mark_documents(documents: list[Document]) -> list[Document]:
    return [_mark(document) if document.mentions else document for document in documents]


def _mark(document: Document) -> Document:
    text, _ = without_markup(document.text)
    plain, edges = plain_bytes(text), sentence_edges(document, text)
    found: dict[Span, str] = {}
    for names in _layers({(mention.start, mention.end) for mention in document.mentions}):
        for start, end, own in _sentences(names, edges):
            if may_hold_cue(plain[start:end]):
                found.update(zip(own, assertions_of(roles_of(plain, start, end, own))))
    marked = [with_assertion(m, found.get((m.start, m.end), AFFIRMED)) for m in document.mentions]
    return with_mentions(document, marked)


def _layers(spans: set[Span]) -> list[list[Span]]:
    """The spans in order, in as many lists as it takes for none to overlap within a list."""
    layers: list[list[Span]] = []
    for span in sorted(spans):
        for layer in layers:
            if layer[-1][1] <= span[0]:
                layer.append(span)
                break
        else:
            layers.append([span])
    return layers


def _sentences(names: list[Span], edges: list[int]) -> list[tuple[int, int, list[Span]]]:
    """The start, end and names of each sentence that has a name. No sentence ends inside one."""
    sentences: list[tuple[int, int, list[Span]]] = []
    end = 0
    for name in names:
        if name[0] < end:
            start, _, own = sentences.pop()
        else:
            start, own = edges[bisect_right(edges, name[0]) - 1], []
        own.append(name)
        end = edges[bisect_left(edges, name[1], hi=len(edges) - 1)]
        sentences.append((start, end, own))
    return sentences
