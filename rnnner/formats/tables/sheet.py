"""Rows to Documents, for CSV, TSV and xlsx: finding the header, then a document a row."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from rnnner.formats.reading import unread
from rnnner.formats.reading.faults import BadRecord, quote
from rnnner.formats.reading.options import ReadOptions
from rnnner.formats.reading.records import titled
from rnnner.formats.reading.source import Source, check_decoded
from rnnner.formats.tables import mention_rows
from rnnner.formats.tables.columns import Columns, columns_of
from rnnner.formats.tables.table import cell_text
from rnnner.text.document import Document

HEADER_WITHIN = 30  # rows: a title and notes may stand above it

Row = tuple[int, Sequence[Any] | BadRecord]  # its number, and its cells or the fault in them


class Header(NamedTuple):
    line: int
    names: list[str]
    columns: Columns
    delimiter: str = ""

    @property
    def rank(self) -> tuple[int, int, int]:
        """The header names most of the columns we want; among equals, it is first and widest."""
        return self.columns.known, -self.line, len(self.names)

    @property
    def is_spaced(self) -> bool:
        """Whether a space follows each delimiter, as in `id, title`."""
        return len(self.names) > 1 and all(name[:1] == " " for name in self.names[1:])


def find_header(
    readings: dict[str, list[tuple[int, list[str]]]], options: ReadOptions
) -> Header | None:
    """`readings` has the first filled rows, as each possible delimiter parts them."""
    headers = (
        Header(line, names, columns, delimiter)
        for delimiter, rows in readings.items()
        for line, names in rows
        if len(names) < 2000 and (columns := columns_of(names, options))
    )
    header = max(headers, key=lambda header: header.rank, default=None)
    if header and header.columns.known == 1:  # below rows as wide, "Abstract" is only a value
        above = (row for line, row in readings[header.delimiter] if line < header.line)
        if any(sum(map(bool, row)) >= max(2, len(header.names)) for row in above):
            return None
    return header


def documents(source: Source, header: Header, rows: Iterable[Row]) -> Iterator[Document]:
    """`rows` are those from the header on."""

    def is_data(cells: Sequence[Any] | BadRecord) -> bool:
        if isinstance(cells, BadRecord):
            return True
        texts = [*map(cell_text, cells)]
        return bool("".join(texts).strip()) and texts != header.names  # joined files repeat it

    body = (row for row in rows if is_data(row[1]))
    if mention_rows.is_header(header.names, source.options):
        return mention_rows.read(source, header.names, body)
    records = ((line, (place, cells)) for place, (line, cells) in enumerate(body, 1))
    return source.documents(records, lambda record: _document(*record, header, source))


def _document(
    place: int, cells: Sequence[Any] | BadRecord, header: Header, source: Source
) -> Document:
    if isinstance(cells, BadRecord):
        raise cells
    width, count, columns = len(header.names), len(cells), header.columns
    cells = [*cells, *[""] * (width - count)]
    texts = [*map(cell_text, cells)]
    title, text = ("" if i is None else check_decoded(texts[i]) for i in columns[1:3])
    id = check_decoded(next(filter(None, (texts[i].strip() for i in columns.ids)), ""))
    if header.is_spaced:
        title, text = title.removeprefix(" "), text.removeprefix(" ")
    if columns.ids and not id:
        source.doubts["rows with an empty id, given their row number"] += 1
    if count < width and (title or text) and " " not in id and count > 1:
        source.doubts["rows with fewer cells than the header, read as ending in empty ones"] += 1
    elif count < width or "".join(texts[width:]).strip():
        raise BadRecord(
            f"the header has {width} cells but this row has {count}; "
            f"a cell with {header.delimiter!r} or a line break in it needs double quotes"
        )
    for rival in columns.rivals:
        name = quote(header.names[rival])
        source.doubts[f"rows whose {name} was not read (see --text-column)"] += 1
    read = columns.read
    others = [index for index in range(width) if texts[index] and index not in read]
    named = (
        (header.names[i].strip() or f"column {i + 1}", texts[i])
        for i in others
        if i not in columns.rivals
    )
    unread.notice(source, named)
    return titled(
        id or str(place),
        title,
        text,
        left_out=("cells of other columns",) * len(others),
        metadata=columns.citation(texts),
        row=tuple(zip(header.names, cells)),
    )
