"""CSV and TSV. Commas, semicolons, tabs and bars are all read, whichever the name suggests."""

import csv
import re
from collections.abc import Iterator
from itertools import chain, islice
from typing import Any, NamedTuple, TextIO

from rnnner.formats.reading.faults import TOO_WIDE
from rnnner.formats.reading.source import BOM, Source
from rnnner.formats.tables import sheet
from rnnner.formats.tables.cells import split_rows
from rnnner.formats.tables.columns import columns_of, is_web_of_science, missing_columns
from rnnner.formats.tables.sheet import HEADER_WITHIN, Header, Row, find_header
from rnnner.formats.tables.table import Table, cell_text
from rnnner.formats.writing.losses import Losses, one_line
from rnnner.text.document import Document

_DELIMITERS = ",\t;|"
_FORMULA = re.compile(r"\s*[=+\-@]|[\t\r]")
_NUMBER = re.compile(r"[+-](\d*[.,]?\d+([eE][+-]?\d+)?%?)?")  # or a lone sign: neither is a formula


class Delimited(NamedTuple):
    delimiter: str  # the one that is written
    signs: str  # those by which a file is recognised

    def recognises(self, source: Source) -> bool:
        """Whether the file has a header that could not be a line of prose."""
        header = None if source.head[:2] in ("<?", "<!") else _header(source, self.signs)
        if header is None:
            return False
        if source.options.text_column or source.options.title_column:
            return True
        is_prose = any(len(name.split()) > 3 or name.endswith(".") for name in header.names)
        is_prose = is_prose and f"{header.delimiter} " in header.delimiter.join(header.names)
        if header.columns.known == 1:
            return not is_prose and _is_grid(source, header)
        return not (is_prose and header.delimiter != "\t")

    def read(self, source: Source) -> Iterator[Document]:
        if not source.top:
            return
        delimiters = self.delimiter + _DELIMITERS.replace(self.delimiter, "")
        header = _header(source, delimiters)
        if header is None:
            firsts = (row for delimiter in delimiters for row in _top_rows(source, delimiter)[:1])
            line, names = max(firsts, key=lambda first: len(first[1]), default=(1, []))
            cause = missing_columns(names, source.options, "column")
            source.reject(line, cause if cause == TOO_WIDE else f"{cause}, or use --from text")
            return
        rows = _rows(source, header)
        _, whole = next(rows)  # again, since the opening may end within it
        if isinstance(whole, list) and (columns := columns_of(whole, source.options)):
            header = header._replace(names=whole, columns=columns)
        yield from sheet.documents(source, header, rows)

    def write_table(self, table: Table, stream: TextIO) -> Losses:
        """The user's own rows keep their line breaks, and get a byte-order mark for Excel."""
        losses, is_own = Losses(), table.types is None

        def cell(value: Any) -> str:
            text = cell_text(value)
            text = (text if is_own else one_line(text, losses)).replace("\0", " ")
            if _FORMULA.match(text) and not _NUMBER.fullmatch(text):
                losses["cells given a leading ' so that spreadsheets run no formula"] += 1
                return "'" + text
            return text

        stream.write(BOM if is_own else "")
        # With "\r" in the line's end, the writer quotes a cell that has one.
        writer = csv.writer(
            stream, delimiter=self.delimiter, lineterminator="\r\n" if is_own else "\n"
        )
        for row in chain([table.names], table.rows):
            writer.writerow([c if c is None or type(c) is int else cell(c) for c in row])
        return losses


CSV, TSV = Delimited(",", ",;|"), Delimited("\t", "\t")


def has_header(source: Source) -> bool:
    return _header(source, _DELIMITERS) is not None


def begins_with_header(source: Source) -> bool:
    header = _header(source, _DELIMITERS)
    return header is not None and _top_rows(source, header.delimiter)[0][0] == header.line


def _is_grid(source: Source, header: Header) -> bool:
    """Whether the file opens with the header, and its first rows are as wide."""
    rows = _top_rows(source, header.delimiter)[:3]
    is_bare = len(header.names) > 1 and not any(name[:1] == " " for name in header.names)
    is_even = len(rows) > 1 and all(len(cells) == len(header.names) for _, cells in rows)
    return is_bare and is_even and rows[0][0] == header.line


def _header(source: Source, delimiters: str) -> Header | None:
    return find_header({mark: _top_rows(source, mark) for mark in delimiters}, source.options)


def _top_rows(source: Source, delimiter: str) -> list[tuple[int, list[str]]]:
    lines = enumerate(source.head.split(source.newline, 200)[:200], 1)
    rows = split_rows(lines, delimiter)
    filled = ((line, cells) for line, cells in rows if isinstance(cells, list) and any(cells))
    return list(islice(filled, HEADER_WITHIN))


def _rows(source: Source, header: Header) -> Iterator[Row]:
    width = len(header.names)
    # Web of Science quotes nothing and ends each row with a tab; a spreadsheet that saves it again
    # does neither.
    is_unquoted = source.top[0][0] != '"' and [n.count("\t") for n in source.top[1:2]] == [width]
    if is_unquoted and is_web_of_science(header.names):
        return (
            (number, line.split("\t")) for number, line in source.lines() if number >= header.line
        )
    return split_rows(islice(source.raw_lines(), header.line - 1, None), header.delimiter, width)
