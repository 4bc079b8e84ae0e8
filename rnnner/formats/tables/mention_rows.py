"""The table with a row for each mention. It has no texts, so reading it back leaves them blank."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice
from typing import Any

from rnnner.formats.reading.faults import MAX_RECORD, TOO_LONG, BadRecord, quote, whole_number
from rnnner.formats.reading.options import ReadOptions
from rnnner.formats.reading.records import (
    DETAILS,
    METADATA,
    UNTYPED,
    citation,
    mention_details,
    number,
)
from rnnner.formats.reading.source import Source, check_decoded
from rnnner.formats.tables.columns import plain_name
from rnnner.formats.tables.table import Table, cell_text
from rnnner.formats.writing.losses import Losses
from rnnner.text.document import CODE_KINDS, Document, Mention

NAMES = ("id", "start", "end", "text", "type", "score", "concept", *DETAILS, *METADATA, "context")
_NUMBERS = {"start": int, "end": int, "score": float, "concept_score": float}
_MAY_BE_NA = ("id", "text")  # elsewhere it is the empty cell of R
_BLANK = "documents rebuilt from a mention a row, with spaces for the rest of their text"


def table(documents: Iterable[Document], codes: Sequence[str] | None, losses: Losses) -> Table:
    """Unless the kinds of `codes` are given, they are those of the first document with mentions."""

    def filled() -> Iterator[Document]:
        for document in documents:
            losses["documents with no mention, and so no row"] += not document.mentions
            if document.mentions:
                yield document

    rest = filled()
    first = [*islice(rest, 1 if codes is None else 0)]
    found = (kind for document in first for m in document.mentions for kind in m.codes or ())
    kinds = dict.fromkeys(codes or found)

    def rows() -> Iterator[list[Any]]:
        for document in chain(first, rest):
            shared = {**dict(document.metadata), "id": document.id}
            for mention in document.mentions:
                cells = shared | mention.to_dict()
                for kind, values in (mention.codes or {}).items():
                    cells[kind] = "|".join(values) or None
                    losses["codes dropped"] += kind not in kinds and bool(values)
                yield [*map(cells.get, names)]

    names = [*NAMES, *kinds]
    return Table(names, rows(), [_NUMBERS.get(name, str) for name in names])


def is_header(names: Sequence[str], options: ReadOptions) -> bool:
    return {"start", "end", "text", "type"} <= set(
        map(plain_name, names)
    ) and not options.text_column


def read(
    source: Source, names: Sequence[str], rows: Iterable[tuple[int, Sequence[Any] | BadRecord]]
) -> Iterator[Document]:
    """Neighbouring rows of one id are one document, while their mentions can share a text."""
    ours = {plain_name(name): name for name in NAMES}
    keys = [ours.get(plain_name(name), name) for name in names]
    draft: _Draft | None = None
    for row in source.documents(rows, lambda cells: _row(keys, cells)):
        if not (draft and draft.takes(row)):
            if draft:
                yield draft.document()
            draft = _Draft(row)
            source.doubts[_BLANK] += 1
    if draft:
        yield draft.document()


def _row(keys: Sequence[str], cells: Sequence[Any] | BadRecord) -> Document:
    """One row as a document with one mention, and no text as yet."""
    if isinstance(cells, BadRecord):
        raise cells
    texts = {key: check_decoded(cell_text(cell)) for key, cell in zip(keys, cells)}
    texts = {key: text for key, text in texts.items() if text != "NA" or key in _MAY_BE_NA}
    start, end = (whole_number(texts.get(key), f"a mention's {key}") for key in ("start", "end"))
    words = texts.get("text", "")
    words = words.removeprefix("'") if len(words) > end - start else words
    if not 0 < len(words) == end - start:
        raise BadRecord(
            f"has a mention a row, but offsets {start}-{end} do not fit {quote(words)}; "
            "if each row is a document, name its text with --text-column"
        )
    if end > MAX_RECORD:
        raise BadRecord(TOO_LONG)
    # The writer's guard against formulas comes off again.
    texts = {
        k: v[1:] if v[:1] == "'" and v[1:].lstrip()[:1] in [*"=+-@"] else v
        for k, v in texts.items()
    }
    stated = texts.get("type") or UNTYPED, number(texts.get("score")), texts.get("concept") or None
    codes = {kind: texts[kind].split("|") for kind in texts if kind in CODE_KINDS and stated[2]}
    mention = Mention(start, end, words, *stated, **mention_details({**texts, "codes": codes}))
    metadata = citation(*map(texts.get, METADATA))
    return Document(texts.get("id", ""), "", (mention,), metadata=metadata, state="textless")


class _Draft:
    """A document whose text is pieced together from its mentions, in order."""

    def __init__(self, first: Document) -> None:
        self._first, self._length = first, 0
        self._pieces: list[str] = []
        self._mentions: list[Mention] = []
        self._furthest = first.mentions[0]  # the mention that ends last
        self.takes(first)

    def takes(self, row: Document) -> bool:
        [mention], furthest = row.mentions, self._furthest
        if (row.id, row.metadata) != (self._first.id, self._first.metadata):
            return False
        shared = furthest.text[mention.start - furthest.start :][: len(mention.text)]
        if mention.start < furthest.start or not mention.text.startswith(shared):
            return False
        if mention.end > self._length:
            gap = mention.start - self._length
            self._pieces.append(" " * gap + mention.text[max(0, -gap) :])
            self._length, self._furthest = mention.end, mention
        self._mentions.append(mention)
        return True

    def document(self) -> Document:
        return replace(self._first, text="".join(self._pieces), mentions=tuple(self._mentions))
