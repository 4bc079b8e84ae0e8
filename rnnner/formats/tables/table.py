"""What CSV and TSV share. A document a row is read; a mention a row is written."""

import csv
import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import NamedTuple, TextIO

from rnnner.formats.reading.faults import BadRecord, quote
from rnnner.formats.reading.records import DETAILS, METADATA, titled
from rnnner.formats.reading.source import Source, check_decoded
from rnnner.formats.tables.cells import Rows
from rnnner.formats.tables.columns import Columns, find_columns, missing_columns, plain
from rnnner.formats.writing.losses import Losses, one_line
from rnnner.text.document import Document

_DELIMITERS = ",\t;|"
_HEADER_WITHIN = 30  # rows: a title and notes may stand above it
_MENTION_HEADER = ("id", "start", "end", "text", "type", "score", "concept", *DETAILS, *METADATA)
_FORMULA = re.compile(r"\s*[=+\-@]|[\t\r]")


class _Header(NamedTuple):
    line: int
    delimiter: str
    names: list[str]
    columns: Columns

    @property
    def known(self) -> int:
        return sum(index is not None for index in self.columns[:3])

    @property
    def is_spaced(self) -> bool:
        """Whether a space follows each delimiter, as in `id, title`."""
        return len(self.names) > 1 and all(name[:1] == " " for name in self.names[1:])


def _top_rows(source: Source, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    lines = enumerate(source.head.split(source.newline, 200)[:200], 1)
    rows = ((n, row) for n, row in Rows(lines, delimiter) if isinstance(row, list) and any(row))
    return islice(rows, _HEADER_WITHIN)


def _find_header(source: Source, delimiters: str) -> _Header | None:
    """The row that names most of the columns we want; among equals, the first and widest."""
    headers = (
        _Header(line, delimiter, names, columns)
        for delimiter in delimiters
        for line, names in _top_rows(source, delimiter)
        if len(names) < 2000 and (columns := find_columns(names, source.options))
    )
    header = max(headers, key=lambda h: (h.known, -h.line, len(h.names)), default=None)
    if header and header.known == 1:  # below rows as wide, "Abstract" is only some row's value
        above = (row for line, row in _top_rows(source, header.delimiter) if line < header.line)
        if any(sum(map(bool, row)) >= max(2, len(header.names)) for row in above):
            return None
    return header


def evident_delimiter(source: Source) -> str | None:
    """The delimiter, if the file has a header that could not be a line of prose."""
    header = _find_header(source, _DELIMITERS)
    if header is None:
        return None
    if source.options.text_column or source.options.title_column:
        return header.delimiter
    is_prose = any(len(name.split()) > 3 or name.endswith(".") for name in header.names)
    is_prose = is_prose and f"{header.delimiter} " in header.delimiter.join(header.names)
    return header.delimiter if header.known >= 2 and not is_prose else None


def read(source: Source, usual: str) -> Iterator[Document]:
    if not source.head.strip():
        return
    delimiters = usual + _DELIMITERS.replace(usual, "")
    header = _find_header(source, delimiters)
    if header is None:
        firsts = (next(_top_rows(source, delimiter), (1, [])) for delimiter in delimiters)
        line, names = max(firsts, key=lambda first: len(first[1]))
        cause = missing_columns(names, source.options, "column")
        source.reject(line, f"{cause}, or use --from text")
        return
    if {"start", "end", "type"} <= set(map(plain, header.names)) and not source.options.text_column:
        cause = "has a mention a row, without the documents' text; convert from JSONL instead"
        source.reject(header.line, cause)
        return
    rows = Rows(islice(source.raw_lines(), header.line - 1, None), header.delimiter)
    rows.width = len(header.names)
    filled = (row for row in rows if isinstance(row[1], BadRecord) or "".join(row[1]).strip())
    body = (row for row in filled if row[1] != header.names)  # joined files repeat the header
    records = ((line, (place, cells)) for place, (line, cells) in enumerate(body, 1))
    yield from source.documents(records, lambda record: _document(*record, header, source))


def _document(
    place: int, cells: list[str] | BadRecord, header: _Header, source: Source
) -> Document:
    if isinstance(cells, BadRecord):
        raise cells
    width, count, columns = len(header.names), len(cells), header.columns
    cells = cells + [""] * (width - count)
    id, title, text = ("" if i is None else check_decoded(cells[i]) for i in columns[:3])
    id = id.strip()
    if header.is_spaced:
        title, text = title.removeprefix(" "), text.removeprefix(" ")
    if columns.id is not None and not id:
        source.doubts["rows with an empty id, given their row number"] += 1
    if count < width and (title or text) and " " not in id and count > 1:
        source.doubts["rows with fewer cells than the header, read as ending in empty ones"] += 1
    elif count < width or "".join(cells[width:]).strip():
        raise BadRecord(
            f"the header has {width} cells but this row has {count}; "
            f"a cell with {header.delimiter!r} or a line break in it needs double quotes"
        )
    for rival in columns.rivals:
        name = quote(header.names[rival])
        source.doubts[f"rows whose {name} was not read (see --text-column)"] += 1
    document = titled(id or str(place), title, text)
    others = (cell for index, cell in enumerate(cells) if index not in columns[:3] and cell)
    left_out = tuple("cells of other columns" for _ in others)
    return Document(document.id, document.text, (), document.title_end, left_out=left_out)


def write(documents: Iterable[Document], stream: TextIO, delimiter: str) -> Losses:
    losses = Losses()

    def cell(text: str) -> str:
        text = one_line(text, losses).replace("\0", " ")
        if _FORMULA.match(text) and text != "-1":  # the corpora's id for an unknown concept
            losses["cells given a leading ' so that spreadsheets run no formula"] += 1
            return "'" + text
        return text

    writer = csv.writer(stream, delimiter=delimiter, lineterminator="\n")
    writer.writerow(_MENTION_HEADER)
    for document in documents:
        losses["documents with no mention, and so no row"] += not document.mentions
        for m in document.mentions:
            values = {"id": document.id, **dict(document.metadata), **m.to_dict()}
            row = map(values.get, _MENTION_HEADER)
            writer.writerow(cell(value) if isinstance(value, str) else value for value in row)
    return losses
