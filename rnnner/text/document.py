"""The two records that every part of the package passes around."""

from dataclasses import dataclass, field

Span = tuple[int, int]  # Unicode code points, end exclusive


@dataclass(frozen=True, slots=True)
class Mention:
    """A name in a text: `document.text[start:end] == text`."""

    start: int
    end: int
    text: str
    type: str
    score: float | None = None  # on predictions: the probability of this span and type
    concept: str | None = None  # the source's identifier, such as a MeSH id
    fragments: tuple[Span, ...] = ()  # the pieces of a discontinuous mention
    parts: str | None = None  # the names within a composite mention, joined by bars


@dataclass(frozen=True, slots=True)
class Document:
    """A text, exactly as the user gave it, and its mentions."""

    id: str
    text: str
    mentions: tuple[Mention, ...] = ()
    title_end: int | None = None  # text[:title_end] is the title; one character parts it off
    tokens: tuple[tuple[Span, ...], ...] | None = None  # by sentence, where the source fixes them
    passages: tuple[tuple[int, int, str], ...] = ()  # start, end, kind: the sections of a full text
    relations: tuple[tuple[str, ...], ...] = ()  # a type, two concepts and perhaps a remark
    # What the source held beyond these fields, an entry an item, so that a writer can warn of it.
    left_out: tuple[str, ...] = field(default=(), compare=False, repr=False)

    def _repr_html_(self) -> str:
        """How a notebook shows the document."""
        from rnnner.text.highlight import highlight

        return highlight(self)
