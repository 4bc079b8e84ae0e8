"""Counting what an output format cannot hold, so that nothing is lost in silence."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from operator import attrgetter

from rnnner.text.document import Document

Losses = Counter[str]  # by what happened, worded to stand before its count

_OF_MENTIONS = {
    "score": "scores dropped",
    "concept": "concept ids dropped",
    "fragments": "discontinuous mentions written as one span",
    "parts": "part lists of composite mentions dropped",
    "concept_name": "concept names dropped",
    "concept_score": "scores of links dropped",
    "long_form": "long forms of abbreviations dropped",
    "assertion": "assertions dropped",
    "section": "sections of mentions dropped",
    "context": "contexts dropped",
    "codes": "codes dropped",
}
# Tab, and all that `str.splitlines` breaks at: other programs' readers use it.
_BREAK = re.compile("[\t\n\v\f\r\x1c-\x1e\x85\u2028\u2029]")


def counting_losses(
    documents: Iterable[Document], held: Collection[str], losses: Losses
) -> Iterator[Document]:
    """Pass `documents` on, counting the use of each field that is not among `held`."""
    lost = [(field, loss) for field, loss in _OF_MENTIONS.items() if field not in held]
    for document in documents:
        for field, loss in lost if document.mentions else ():
            values = [*map(attrgetter(field), document.mentions)]
            losses[loss] += len(values) - values.count(() if field == "fragments" else None)
        if "title_end" not in held and document.title_end not in (None, len(document.text)):
            losses["boundaries between title and abstract dropped"] += 1
        if "passages" not in held:
            losses["passage boundaries dropped"] += len(document.passages)
        if "relations" not in held:
            losses["relations dropped"] += len(document.relations)
        if "tokens" not in held and document.tokens:
            losses["documents whose own tokens were dropped"] += 1
        if "metadata" not in held and document.metadata:
            losses["documents whose year, journal, DOI or version was dropped"] += 1
        for item in document.left_out:
            losses[f"{item} dropped"] += 1
        yield document


def one_line(text: str, losses: Losses | None = None) -> str:
    """`text` with a space for each tab or line break, which leaves offsets as they were."""
    if text.isprintable():
        return text
    text, count = _BREAK.subn(" ", text)
    if losses is not None:
        losses["tabs and line breaks written as spaces"] += count
    return text


def safe_name(name: str, forbidden: str, what: str, losses: Losses) -> str:
    """An id or type with `_` for each match of the pattern `forbidden`; never empty."""
    safe = re.sub(forbidden, "_", name) or "_"
    losses[f"{what} respelled with '_'"] += safe != name
    return safe
