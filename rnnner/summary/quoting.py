"""A document's words as a reader should see them, without tags and entities."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import pairwise
from typing import TYPE_CHECKING

from rnnner.text.cleaning import without_markup
from rnnner.text.document import Document, Mention, Span

if TYPE_CHECKING:
    from rnnner.text.analysis import Analysis

_CONTEXT = 130  # characters of an example on either side of the mention
_HEADLINE = 300


def sentences_in(analysis: "Analysis") -> list[list[Span]]:
    """Each document's statements, which in doubt are short, as a title or an example should be."""
    edges = analysis.statements
    starts, ends = analysis.starts[edges[:-1]].tolist(), analysis.ends[edges[1:] - 1].tolist()
    firsts = edges.searchsorted(analysis.document_offsets()).tolist()
    return [
        [(start - origin, end - origin) for start, end in zip(starts[a:b], ends[a:b])]
        for origin, (a, b) in zip(analysis.origins, pairwise(firsts))
    ]


def title_of(document: Document) -> str:
    return _tidy(without_markup(document.text[: document.title_end or 0])[0]).strip()


class Quoter:
    def __init__(self, document: Document, sentences: Sequence[Span]) -> None:
        self._document, self._text = document, without_markup(document.text)[0]
        self._sentences = sentences or [(0, len(document.text))]
        self._starts = [start for start, _ in self._sentences]

    def headline(self) -> str:
        """The title, or else the first sentence."""
        text = title_of(self._document) or _tidy(self._text[slice(*self._sentences[0])])
        return text if len(text) <= _HEADLINE else text[:_HEADLINE].rsplit(" ", 1)[0] + " …"

    def example(self, mention: Mention) -> tuple[int, str, str, str]:
        """The number of the mention's sentence, and the words before it, of it and after it."""
        first, last = (self._sentence_at(offset) for offset in (mention.start, mention.end - 1))
        start, end = self._sentences[first][0], self._sentences[last][1]
        before = _tidy(self._text[max(start, mention.start - _CONTEXT) : mention.start])
        after = _tidy(self._text[mention.end : min(end, mention.end + _CONTEXT)])
        if mention.start - start > _CONTEXT:
            before = "… " + before.split(" ", 1)[-1]
        if end - mention.end > _CONTEXT:
            after = after.rsplit(" ", 1)[0] + " …"
        words = _tidy(self._text[mention.start : mention.end])
        return first, before.lstrip(), words, after.rstrip()

    def _sentence_at(self, offset: int) -> int:
        return max(0, bisect_right(self._starts, offset) - 1)


def _tidy(text: str) -> str:
    """Single spaces, and none of the soft hyphens that stand where markup was."""
    return " ".join(f"[{text}]".replace("\u00ad", "").split())[1:-1]
