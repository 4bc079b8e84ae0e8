"""Writing a table as an Excel workbook, through openpyxl."""

import errno
import os
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date, datetime, time, timedelta
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, Any
from zipfile import ZIP_DEFLATED, ZipFile

from rnnner.errors import RnnnerError
from rnnner.files import discarding, using_temporary_folder
from rnnner.formats.tables.table import Missing, Styled, Table, cell_text, optional
from rnnner.formats.writing.losses import Losses

# Excel's limits. It miscounts the days before March 1900.
MOST_ROWS, _MOST_LINKS, _LONGEST_CELL, _LARGEST_EXACT = 1_048_576, 65_530, 32_767, 10**15
_FIRST_DAY = date(1900, 3, 1).toordinal()
# A character that XML cannot hold is spelled `_x0001_`, and so is the "_" of such a spelling.
_TO_ESCAPE = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")


def write_table(table: Table, stream: IO[bytes]) -> Losses:
    openpyxl = optional("openpyxl", "xlsx")
    book = openpyxl.Workbook(write_only=True)
    page = book.create_sheet("rnnner")
    page.freeze_panes = "A2"
    cell = _Cells(page, openpyxl)
    with using_temporary_folder(), _as_os_error():
        page.append([*map(cell, table.names)])
        with discarding(Path(page._writer.out)):  # where openpyxl gathers the sheet
            try:
                for number, row in enumerate(table.rows, 2):
                    if number > MOST_ROWS:
                        limit = f"an Excel sheet holds {MOST_ROWS:,} rows"
                        raise RnnnerError(f"{limit}; write CSV or Parquet")
                    page.append([*map(cell, row)])
            finally:
                page.close()  # else an interrupted sheet complains as Python exits
            whole = TemporaryFile()  # noqa: SIM115 (zip is written out of order, which a pipe forbids)
            openpyxl.writer.excel.ExcelWriter(book, _Archive(whole, "w", ZIP_DEFLATED)).save()
            whole.seek(0)
    with whole:
        shutil.copyfileobj(whole, stream)
    return cell.losses


@contextmanager
def _as_os_error() -> Iterator[None]:
    """openpyxl uses lxml if it is there, and lxml reports a full disk in its own way."""
    try:
        yield
    except Exception as error:
        if type(error).__name__ != "SerialisationError":
            raise
        number = getattr(errno, str(error).removeprefix("IO_"), errno.ENOSPC)
        raise OSError(number, os.strerror(number)) from None


class _Archive(ZipFile):
    def write(self, filename: Any, arcname: Any = None, *_: Any) -> None:  # type: ignore[override]
        """Add the sheet. Without lxml it has bare carriage returns, which XML's readers drop."""
        is_large = Path(filename).stat().st_size > 1 << 30
        with open(filename, "rb") as sheet, self.open(arcname, "w", force_zip64=is_large) as member:
            while block := sheet.read(1 << 20):
                member.write(block.replace(b"\r", b"&#13;"))


class _Cells:
    """Makes openpyxl's cell for a value."""

    def __init__(self, page: Any, openpyxl: Any) -> None:
        self._page, self._openpyxl, self._links = page, openpyxl, 0
        self.losses = Losses()

    def __call__(self, given: Any) -> Any:
        is_styled = type(given) is Styled
        value = given.value if is_styled else given
        cell = self._openpyxl.cell.WriteOnlyCell(self._page)
        if type(value) in (int, float) and (is_styled or is_native(value)):
            cell.value, cell.data_type = repr(value), "n"  # openpyxl would round it
        elif is_native(value) or (is_styled and not isinstance(value, str)):
            cell.value = value
        elif text := self._text(value):
            cell.value = text
            if not (is_styled and type(value) is Missing):  # a workbook's own error
                cell.data_type = "s"  # never a formula or an error, whatever it begins with
        if is_styled:
            cell.number_format = given.number_format
            self._link(cell, given.link)
        return None if cell.value is None else cell

    def _text(self, value: Any) -> str:
        text = _TO_ESCAPE.sub(lambda match: f"_x{ord(match[0]):04X}_", cell_text(value))
        text.encode()  # half a surrogate pair is refused here, as in any other format
        if len(text) > _LONGEST_CELL:
            self.losses[f"cells cut at Excel's limit of {_LONGEST_CELL:,} characters"] += 1
        return text[:_LONGEST_CELL]

    def _link(self, cell: Any, link: str | None) -> None:
        self._links += bool(link)
        if link and self._links > _MOST_LINKS:
            self.losses[f"links dropped at Excel's limit of {_MOST_LINKS:,}"] += 1
        elif link:
            part = {"location": link[1:]} if link[0] == "#" else {"target": link}
            cell.hyperlink = self._openpyxl.worksheet.hyperlink.Hyperlink("", **part)


def is_native(value: Any) -> bool:
    """Whether Excel has a type that holds it exactly."""
    if isinstance(value, date) and value.toordinal() < _FIRST_DAY:
        return False
    if isinstance(value, datetime | time):
        return value.tzinfo is None
    if isinstance(value, int | float):
        return abs(value) < _LARGEST_EXACT
    return value is None or isinstance(value, date | timedelta)
