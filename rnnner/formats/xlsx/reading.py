"""Reading Excel workbooks, through openpyxl. The first sheet that has a header is read."""

import re
import warnings
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from typing import Any, NamedTuple

from rnnner.formats.reading.faults import BadRecord, quote
from rnnner.formats.reading.source import Source
from rnnner.formats.tables import sheet
from rnnner.formats.tables.columns import missing_columns
from rnnner.formats.tables.table import Missing, Styled, cell_text, optional
from rnnner.formats.xlsx.marks import Marks, look_through, marks_of
from rnnner.formats.xlsx.writing import MOST_ROWS, is_native
from rnnner.text.document import Document

_MOST_HELD = 10**9  # bytes: openpyxl streams the sheets, but holds their shared text
_ESCAPED = "_x(00[01][0-9A-Fa-f]|005[Ff]|FFF[EF])_"


def recognises(source: Source) -> bool:
    is_zip = source.magic.startswith(b"PK\3\4")
    return is_zip and (b"\0xl/" in source.magic or source.suffix == ".xlsx")


def read(source: Source) -> Iterator[Document]:
    openpyxl = optional("openpyxl", "xlsx", source.name)
    if not source.magic:
        return
    with source.binary() as file:
        with _faults_named(source):
            archive = zipfile.ZipFile(file)
            held = [m for m in archive.infolist() if "worksheets/" not in m.filename]
            if sum(member.file_size for member in held) > _MOST_HELD:
                raise BadRecord(f"has over {_MOST_HELD:,} bytes of text; save it as CSV")
            for member in held:
                if member.filename.endswith(".xml"):
                    look_through(archive, member.filename)
        with _faults_named(source):
            book = openpyxl.load_workbook(file, read_only=True, data_only=True)
        pages = sorted(book.worksheets, key=lambda page: page.sheet_state != "visible")
        with _faults_named(source):
            marks = {page.title: marks_of(archive, page._worksheet_path) for page in pages}
        tops = {page.title: _top(_rows(page, marks[page.title], source)) for page in pages}
        for page in pages:
            if header := sheet.find_header({"": tops[page.title]}, source.options):
                break
        else:
            for line, names in [row for top in tops.values() for row in top[:1]][:1]:
                source.reject(line, missing_columns(names, source.options, "column"))
            return
        for title in (title for title, top in tops.items() if top and title != page.title):
            source.doubts[f"sheet {quote(page.title)} was read, but not {quote(title)}"] += 1
        rows = (row for row in _rows(page, marks[page.title], source) if row[0] > header.line)
        yield from sheet.documents(source, header, _fitted(rows, header, source))


class _Unsaved(NamedTuple):
    """A formula whose value is not in the file."""

    cell: str


def _rows(page: Any, marks: Marks, source: Source) -> Iterator[tuple[int, list[Any]]]:
    """Each row that is not empty, up to its last filled cell."""
    page.reset_dimensions()  # many programs state them wrongly
    rows = enumerate(page.iter_rows(), 1)
    while True:
        with _faults_named(source):
            number, row = next(rows, (0, ()))
            cells = [_cell(cell, marks) for cell in row]
        if not number:
            return
        if number > MOST_ROWS:
            raise source.error(number, f"is past Excel's limit of {MOST_ROWS:,} rows")
        while cells and cells[-1] in (None, ""):
            cells.pop()
        if cells:
            yield number, cells


def _cell(cell: Any, marks: Marks) -> Any:
    if cell.number_format is None:  # it is not in the file
        return None
    value, name = cell.value, cell.coordinate if any(marks) else ""
    if value is None:
        return _Unsaved(name) if name and name in marks.unsaved else None
    link = marks.links.get(name)
    if cell.data_type == "e" or value == "NA":
        return Styled(Missing(value), cell.number_format, link)
    if isinstance(value, str) and "_x" in value:
        value = re.sub(_ESCAPED, lambda match: chr(int(match[1], 16)), value)
    elif isinstance(value, float) and value.is_integer() and abs(value) < 2**53:
        value = int(value)
    is_plain = cell.number_format == "General" and (isinstance(value, str) or is_native(value))
    return value if is_plain and not link else Styled(value, cell.number_format, link)


def _top(rows: Iterator[tuple[int, list[Any]]]) -> list[tuple[int, list[str]]]:
    return [(n, [*map(cell_text, cells)]) for n, cells in islice(rows, sheet.HEADER_WITHIN)]


def _fitted(
    rows: Iterator[tuple[int, list[Any]]], header: sheet.Header, source: Source
) -> Iterator[sheet.Row]:
    """Rows at least as wide as the header: a sheet leaves out empty cells."""
    width, doubts = len(header.names), source.doubts
    needed = {*header.columns.ids[:1], *header.columns[1:3]}
    for number, cells in rows:
        doubts["cells with an error, such as #N/A, read as empty"] += sum(map(_is_error, cells))
        unsaved = {index: cell for index, cell in enumerate(cells) if type(cell) is _Unsaved}
        if lost := [index for index in unsaved if index in needed]:
            cause = f"cell {unsaved[lost[0]].cell} is a formula with no saved value"
            yield number, BadRecord(f"{cause}; open the workbook in a spreadsheet and save it")
            continue
        doubts["formulas with no saved value, read as empty"] += len(unsaved)
        cells = [None if index in unsaved else cell for index, cell in enumerate(cells)]
        yield number, [*cells, *[None] * (width - len(cells))]


def _is_error(cell: Any) -> bool:
    return type(cell) is Styled and type(cell.value) is Missing and cell.value != "NA"


@contextmanager
def _faults_named(source: Source) -> Iterator[None]:
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")  # of styles and extensions, which are not read
            yield
    except BadRecord as fault:
        raise source.error(None, str(fault)) from None
    except Exception as error:  # openpyxl lets through those of zipfile, XML and its own checks
        cause = " ".join(str(error).split())[:100]
        raise source.error(None, f"the Excel workbook is damaged, or not .xlsx ({cause})") from None
