"""The second phase of Doğan & Lu (2012): a page for settling two annotators' differences."""

import codecs
import logging
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TextIO, cast

from rnnner.files import atomic_write
from rnnner.pages.annotation import page
from rnnner.pages.annotation.key import Record
from rnnner.scoring.differences import compared
from rnnner.scoring.pairing import aligned, match_documents
from rnnner.text.document import Document

Annotator = tuple[str, Sequence[Document]]  # a name and the work

log = logging.getLogger("rnnner")


def write_page(first: Annotator, second: Annotator, path: str | Path) -> None:
    """Every document of the first, in order, then those whose id only the second has."""
    with atomic_write(path) as file:
        stream = cast(TextIO, codecs.getwriter("utf-8")(file))
        page.write(_records(first, second, path), stream, annotators=(first[0], second[0]))


def _records(first: Annotator, second: Annotator, path: str | Path) -> Iterator[Record]:
    pairs, only_first, only_second = match_documents(first[1], second[1])
    partners = {id(ours): theirs for ours, theirs in pairs}
    for document in first[1]:
        if id(document) in partners:
            ours, theirs = aligned(document, partners[id(document)])
            yield compared(ours.to_dict(), theirs.to_dict())
        else:
            yield {**document.to_dict(), "only": 0}
    taken = {document.id for document in only_first}
    extra = [document for document in only_second if document.id not in taken]
    yield from ({**document.to_dict(), "only": 1} for document in extra)
    if only_first or only_second:
        log.warning(
            "%s: holds %d documents as only %s has them, and %d as only %s has them",
            *(path, len(only_first), first[0], len(extra), second[0]),
        )
