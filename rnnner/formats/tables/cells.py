"""Lines to rows of cells.

The `csv` module has one size limit for the whole process, and after a stray quote it silently
swallows the rows that follow.
"""

import re
from collections import deque
from collections.abc import Iterable, Iterator

from rnnner.formats.reading.faults import MAX_RECORD, BadRecord
from rnnner.formats.reading.source import BOM, Line

_OPENING = re.compile(' *"')


class Rows:
    """Iterates over (first line's number, cells), with a BadRecord for cells it cannot part."""

    def __init__(self, lines: Iterable[Line], delimiter: str) -> None:
        self.width = 0  # the header's, once it is known
        self._lines, self._delimiter = iter(lines), delimiter
        self._returned: deque[Line] = deque()
        self._ending = re.compile(f" *(?:{re.escape(delimiter)}|\r*$)")

    def __iter__(self) -> Iterator[tuple[int, list[str] | BadRecord]]:
        while line := self._next_line():
            number, text = line[0], line[1].removeprefix(BOM)
            if '"' not in text:
                yield number, text.rstrip("\r").split(self._delimiter)
                continue
            try:
                yield number, self._cells(text)
            except BadRecord as fault:
                yield number, fault

    def _next_line(self) -> Line | None:
        return self._returned.popleft() if self._returned else next(self._lines, None)

    def _cells(self, line: str) -> list[str]:
        cells: list[str] = []
        at, more = 0, True
        while more:
            opening = _OPENING.match(line, at)
            quoted = self._quoted(line, opening.end()) if opening else None
            if quoted:
                cell, line, at, more = quoted
            else:
                end = line.find(self._delimiter, at)
                more = end >= 0
                cell, at = line[at:end] if more else line[at:].rstrip("\r"), end + 1
            cells.append(cell)
        return cells

    def _quoted(self, line: str, at: int) -> tuple[str, str, int, bool] | None:
        """The cell, the line and place where it ends, and whether another cell follows.

        None if the quote was only the first character of the text, as in `"Silent" disease`.
        """
        pieces, size = [], 0
        borrowed: list[Line] = []
        while (close := _closing_quote(line, at)) < 0:
            pieces.append(line[at:])
            size += len(line) + 16
            following = self._next_line() if size < MAX_RECORD else None
            if following is None:
                break
            borrowed.append(following)
            line, at = following[1], 0
            if self._delimiter == "\t" and 0 < self.width - 1 <= line.partition('"')[0].count("\t"):
                break  # a whole row: many writers of TSV quote nothing
        if close >= 0 and (ending := self._ending.match(line, close + 1)):
            cell = "\n".join([*pieces, line[at:close]]).replace('""', '"')
            return cell, line, ending.end(), ending[0].endswith(self._delimiter)
        self._returned.extendleft(reversed(borrowed))
        if pieces and self._delimiter != "\t":
            raise BadRecord("a quoted cell is never closed, or is longer than the record limit")
        return None


def _closing_quote(line: str, at: int) -> int:
    while (at := line.find('"', at)) >= 0 and line.startswith('""', at):
        at += 2
    return at
