"""Lines to rows of cells, through `csv.reader`, with no row swallowed after a stray quote."""

import csv
import re
from collections import deque
from collections.abc import Iterable, Iterator

from rnnner.formats.reading.faults import MAX_MARKED_UP, MAX_RECORD, BadRecord
from rnnner.formats.reading.source import BOM, Line
from rnnner.formats.tables.table import Missing

_QUOTED = r'"[^"]*(?:""[^"]*)*'  # up to the quote that closes it
_MISSING = {"NA", "#N/A", "#REF!", "#VALUE!", "#NAME?", "#DIV/0!", "#NUM!", "#NULL!"}


def split_rows(
    lines: Iterable[Line], delimiter: str, width: int = 0
) -> Iterator[tuple[int, list[str] | BadRecord]]:
    """Each row's first line, and its cells or the fault in them. `width` is the header's."""
    lines = iter(lines)
    returned: deque[Line] = deque()
    borrowed: list[Line] = []

    def take() -> Line | None:
        return returned.popleft() if returned else next(lines, None)

    def feed(text: str, is_typed: bool) -> Iterator[str]:
        """The row's first line, then as many as the reader asks for, each inside a quoted cell."""
        size = 0
        while (size := size + len(text) + 16) < MAX_RECORD or not borrowed:
            if size > csv.field_size_limit():  # the whole process shares it, so never lower it
                csv.field_size_limit(MAX_MARKED_UP)
            yield text + "\n"
            if (line := take()) is None:
                return
            borrowed.append(line)
            text = line[1]
            if delimiter == "\t" and 0 < width - 1 <= text.partition('"')[0].count("\t"):
                return  # a whole row: many writers of TSV quote nothing
            if is_typed and re.match(rf'{_QUOTED}" *(?:{re.escape(delimiter)}|\r*$)', f'"{text}'):
                text = _requoted(f'"{text}', delimiter)[1:]

    def parsed(text: str, is_typed: bool) -> list[str] | None:
        returned.extendleft(reversed(borrowed))
        borrowed.clear()
        try:
            return next(csv.reader(feed(text, is_typed), delimiter=delimiter, strict=True))
        except csv.Error:
            return None

    while line := take():
        text = line[1].removeprefix(BOM)
        cells: list[str] | None
        if '"' not in text:
            cells = text.rstrip("\r").split(delimiter)
        else:
            cells = parsed(text, is_typed=False)
            may_be_spaced = borrowed or ' "' in text
            if cells is None or (may_be_spaced and any(c.lstrip(" ")[:1] == '"' for c in cells)):
                cells = parsed(_requoted(text, delimiter), is_typed=True)
        if cells is None:
            returned.extendleft(reversed(borrowed))
            cells = text.rstrip("\r").split("\t") if delimiter == "\t" else None
        if cells and not _MISSING.isdisjoint(map(str.strip, cells)):
            is_quoted = any('"NA"' in part for _, part in (line, *borrowed))  # then it is R's text
            signs = _MISSING - {"NA"} if is_quoted else _MISSING
            cells = [Missing(cell) if cell.strip() in signs else cell for cell in cells]
        borrowed.clear()
        cause = "a quoted cell is never closed, or is longer than the record limit"
        yield line[0], BadRecord(cause) if cells is None else cells


def _requoted(line: str, delimiter: str) -> str:
    """A line as people type it, in standard quoting.

    Spaces may surround a quoted cell, and a quote may merely begin the text: `"Silent" gout`.
    """
    bar = re.escape(delimiter)
    left_open = f"| *({_QUOTED}$)"
    cell = rf'(?:^|(?<={bar}))(?: *({_QUOTED}") *(?={bar}|\r*$){left_open}|([^{bar}]*[^{bar}\r]))'
    return re.sub(cell, lambda m: m[1] or m[2] or '"' + m[3].replace('"', '""') + '"', line)
