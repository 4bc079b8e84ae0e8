"""Excel workbooks, through openpyxl. The first sheet that has a header is read."""

import re
import shutil
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date, datetime, time, timedelta
from itertools import chain, islice
from tempfile import TemporaryFile
from typing import IO, Any

from rnnner.errors import RnnnerError
from rnnner.formats.reading.faults import quote
from rnnner.formats.reading.source import Source
from rnnner.formats.tables import sheet
from rnnner.formats.tables.columns import missing_columns
from rnnner.formats.tables.table import Table, cell_text, optional
from rnnner.formats.writing.losses import Losses
from rnnner.text.document import Document

_MOST_ROWS, _LONGEST_CELL, _LARGEST_EXACT = 1_048_576, 32_767, 10**15  # Excel's limits
_MOST_HELD = 10**9  # bytes: openpyxl streams the sheets, but holds their shared text
# A character that XML cannot hold is spelled `_x000D_`, and so is the "_" of such a spelling.
_TO_ESCAPE = "[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)"
_ESCAPED = "_x(00[01][0-9A-Fa-f]|005[Ff]|FFF[EF])_"


def recognises(source: Source) -> bool:
    is_zip = source.magic.startswith(b"PK\3\4")
    return is_zip and (b"\0xl/" in source.magic or source.suffix == ".xlsx")


def read(source: Source) -> Iterator[Document]:
    openpyxl = optional("openpyxl", "xlsx", source.name)
    if not source.magic:
        return
    with source.binary() as file:
        with _faults_named(source), zipfile.ZipFile(file) as archive:
            held = sum(m.file_size for m in archive.infolist() if "worksheets/" not in m.filename)
        if held > _MOST_HELD:
            raise source.error(None, f"has over {_MOST_HELD:,} bytes of text; save it as CSV")
        with _faults_named(source):
            book = openpyxl.load_workbook(file, read_only=True, data_only=True)
        pages = sorted(book.worksheets, key=lambda page: page.sheet_state != "visible")
        tops = {page.title: _top(_rows(page, source)) for page in pages}
        for page in pages:
            if header := sheet.find_header({"": tops[page.title]}, source.options):
                break
        else:
            for line, names in [row for top in tops.values() for row in top[:1]][:1]:
                source.reject(line, missing_columns(names, source.options, "column"))
            return
        for title in (title for title, top in tops.items() if top and title != page.title):
            source.doubts[f"sheet {quote(page.title)} was read, but not {quote(title)}"] += 1
        rows = (row for row in _rows(page, source) if row[0] > header.line)
        yield from sheet.documents(source, header, _fitted(rows, header, source))


def _rows(page: Any, source: Source) -> Iterator[tuple[int, list[Any]]]:
    """Each row that is not empty, up to its last filled cell."""
    page.reset_dimensions()  # many programs state them wrongly
    rows = enumerate(page.iter_rows(values_only=True), 1)
    while True:
        with _faults_named(source):
            number, values = next(rows, (0, ()))
        if not number:
            return
        if number > _MOST_ROWS:
            raise source.error(number, f"is past Excel's limit of {_MOST_ROWS:,} rows")
        cells = [*map(_value, values)]
        while cells and cells[-1] in (None, ""):
            cells.pop()
        if cells:
            yield number, cells


def _value(value: Any) -> Any:
    if isinstance(value, str) and "_x" in value:
        return re.sub(_ESCAPED, lambda match: chr(int(match[1], 16)), value)
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _top(rows: Iterator[tuple[int, list[Any]]]) -> list[tuple[int, list[str]]]:
    return [(n, [*map(cell_text, cells)]) for n, cells in islice(rows, sheet.HEADER_WITHIN)]


def _fitted(
    rows: Iterator[tuple[int, list[Any]]], header: sheet.Header, source: Source
) -> Iterator[tuple[int, list[Any]]]:
    """Rows as wide as the header: a sheet leaves out empty cells, and allows stray ones."""
    width = len(header.names)
    for number, cells in rows:
        source.doubts["rows with cells beyond the header, which were not read"] += (
            len(cells) > width
        )
        yield number, [*cells[:width], *[None] * (width - len(cells))]


@contextmanager
def _faults_named(source: Source) -> Iterator[None]:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # of styles and extensions, which are not read
            yield
    except Exception as error:  # openpyxl lets through those of zipfile, XML and its own checks
        cause = " ".join(str(error).split())[:100]
        raise source.error(None, f"the Excel workbook is damaged, or not .xlsx ({cause})") from None


def write_table(table: Table, stream: IO[bytes]) -> Losses:
    openpyxl = optional("openpyxl", "xlsx")
    losses, book = Losses(), openpyxl.Workbook(write_only=True)
    page = book.create_sheet("rnnner")
    page.freeze_panes = "A2"

    def cell(value: Any) -> Any:
        if _is_native(value):
            return value
        text = re.sub(_TO_ESCAPE, lambda match: f"_x{ord(match[0]):04X}_", cell_text(value))
        text.encode()  # half a surrogate pair is refused here, as in any other format
        losses[f"cells cut at Excel's limit of {_LONGEST_CELL:,} characters"] += (
            len(text) > _LONGEST_CELL
        )
        made = openpyxl.cell.WriteOnlyCell(page, text[:_LONGEST_CELL])
        made.data_type = "s"  # never a formula or an error, whatever it begins with
        return made if text else None

    try:
        for number, row in enumerate(chain([table.names], table.rows), 1):
            if number > _MOST_ROWS:
                raise RnnnerError(f"an Excel sheet holds {_MOST_ROWS:,} rows; write CSV or Parquet")
            page.append([*map(cell, row)])
    finally:
        page.close()  # else an interrupted sheet complains as Python exits
    with TemporaryFile() as whole:  # a zip file is written out of order, which a pipe forbids
        book.save(whole)
        whole.seek(0)
        shutil.copyfileobj(whole, stream)
    return losses


def _is_native(value: Any) -> bool:
    """Whether Excel has a type that holds it exactly."""
    if isinstance(value, datetime | time):
        return value.tzinfo is None
    if isinstance(value, int | float):
        return abs(value) < _LARGEST_EXACT
    return value is None or isinstance(value, date | timedelta)
