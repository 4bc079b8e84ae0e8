"""Rows to Documents, for CSV, TSV and xlsx: finding the header, then a document a row."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple

from rnnner.formats.reading import unread
from rnnner.formats.reading.faults import (
    MAX_COLUMNS,
    MAX_RECORD,
    TOO_LONG,
    TOO_WIDE,
    BadRecord,
    quote,
)
from rnnner.formats.reading.options import ReadOptions
from rnnner.formats.reading.records import titled
from rnnner.formats.reading.source import Source, check_decoded
from rnnner.formats.tables import mention_rows
from rnnner.formats.tables.columns import Columns, columns_of, is_usual
from rnnner.formats.tables.table import Missing, SourceRow, Styled, cell_text
from rnnner.text.document import Document

HEADER_WITHIN = 30  # rows: a title and notes may stand above it

Row = tuple[int, Sequence[Any] | BadRecord]  # its number, and its cells or the fault in them


class Header(NamedTuple):
    line: int
    names: list[str]
    columns: Columns
    delimiter: str = ""

    @property
    def is_certain(self) -> bool:
        """Whether it is several of the usual names and nothing else, as no row of data is."""
        names = [name for name in self.names if name.strip()]
        return len({*names}) == len(names) > 1 and all(map(is_usual, names))

    @property
    def is_spaced(self) -> bool:
        """Whether a space follows each delimiter, as in `id, title`."""
        return len(self.names) > 1 and all(name[:1] == " " for name in self.names[1:])


def find_header(
    readings: dict[str, list[tuple[int, list[str]]]], options: ReadOptions
) -> Header | None:
    """`readings` has the first filled rows, as each possible delimiter parts them."""
    headers = (_header_among(rows, delimiter, options) for delimiter, rows in readings.items())
    return max(
        filter(None, headers), key=lambda h: (h.columns.known, -h.line, len(h.names)), default=None
    )


def _header_among(
    rows: list[tuple[int, list[str]]], delimiter: str, options: ReadOptions
) -> Header | None:
    """The notes above a header are narrower than it. Below a row as wide, "Title" is a value."""
    header, widest = None, 0
    for line, names in rows:
        filled = [index for index, name in enumerate(names) if name.strip()]
        if columns := columns_of(names, options):
            found = Header(line, names, columns, delimiter)
            is_keyed = not header and columns.known > 1 and bool(columns.ids)
            may_head = len(filled) > widest or widest < 2 or found.is_certain or is_keyed
            if may_head and (not header or columns.known > header.columns.known):
                header = found
        is_note = any(name[:1] == " " for name in names) and not columns  # its commas are prose
        if filled and not is_note:  # an index at the left often has no name
            widest = max(widest, len(filled) + filled[0] * (len(filled) > 1))
    return header


def documents(source: Source, header: Header, rows: Iterable[Row]) -> Iterator[Document]:
    """`rows` are those below the header."""
    if len(header.names) > MAX_COLUMNS:
        raise source.error(header.line, TOO_WIDE)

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
    if not header.delimiter:  # in a workbook, a column needs no heading
        header = header._replace(names=header.names + [""] * (len(cells) - len(header.names)))
    width, count, columns = len(header.names), len(cells), header.columns
    cells = [*cells, *[""] * (width - count)]
    values = [cell.value if type(cell) is Styled else cell for cell in cells]
    texts = ["" if type(v) is Missing else cell_text(cell) for v, cell in zip(values, cells)]
    if columns.title is not None and values[columns.title] == "NA" and source.magic[:1] != b'"':
        texts[columns.title] = "NA"  # it may be an acronym, unless all text is quoted, as R does
    if sum(map(len, texts)) > MAX_RECORD:
        raise BadRecord(TOO_LONG)
    row = SourceRow(zip(header.names, values)) if source.options.rows else ()
    if isinstance(row, SourceRow) and not header.delimiter:  # a workbook's
        row.cells = cells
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
        row=row,
        **columns.about(texts),
    )
