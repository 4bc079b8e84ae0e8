"""The sentences and tokens of a single document. For many, one `Analysis` is much faster."""

from rnnner.text.analysis import Analysis
from rnnner.text.document import Document, Span


def sentences_of(document: Document) -> list[Span]:
    """The sentences, without the blanks around them. Each token lies in exactly one."""
    return Analysis([document]).sentence_spans()[0]


def sentence_tokens(document: Document) -> list[list[Span]]:
    return Analysis([document]).sentence_tokens()[0]


def sentence_spans(text: str, title_end: int | None = None) -> list[Span]:
    return sentences_of(Document("", text, title_end=title_end))
