"""One open input, as every reader sees it: its text in pieces, and where to report faults."""

import logging
import re
import sys
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from itertools import chain
from pathlib import Path
from typing import BinaryIO, TypeVar

from rnnner.errors import RnnnerError
from rnnner.formats.reading.decoding import BLOCK, text_blocks
from rnnner.formats.reading.faults import MAX_RECORD, TOO_LONG, BadRecord
from rnnner.formats.reading.options import ReadOptions
from rnnner.text.document import Document

Record = TypeVar("Record")
Line = tuple[int, str]  # its number, from one, and its text

BOM = "\ufeff"
SURROGATE = re.compile("[\ud800-\udfff]")


class Source:
    """A file read once from start to end. Only `head` may be looked at beforehand."""

    def __init__(self, stream: BinaryIO, path: Path | None, options: ReadOptions) -> None:
        self.path, self.options = path, options
        self.name = str(path) if path else "standard input"
        stem = Path(path.name.removesuffix(".gz")).stem if path else "stdin"
        self.stem = SURROGATE.sub("_", stem)  # a file's name need not be valid text
        self.skipped = 0
        self.doubts: Counter[str] = Counter()  # warned of, with counts, when the file ends
        rest = text_blocks(stream, self.name, options.encoding)
        head = ""
        while len(head) < BLOCK and (block := next(rest, None)) is not None:
            head += block
        self.has_bom = head.startswith(BOM)
        self.head = head.removeprefix(BOM)
        self._blocks = chain([self.head], rest)
        self.newline = "\r" if "\r" in head[:-1] and "\n" not in head else "\n"

    def more(self, unread: int) -> str:
        """Further text for a buffer whose `unread` characters are not yet a whole record.

        It doubles them, so that searching the record anew each time stays linear.
        """
        blocks, size = [], 0
        for block in self._blocks:
            blocks.append(block)
            size += len(block)
            if size > max(0, min(unread, MAX_RECORD - unread)):
                break
        return "".join(blocks)

    def text(self) -> str:
        """The whole file, as one record."""
        blocks, size = [], 0
        for block in self._blocks:
            blocks.append(block)
            size += len(block)
            if size > MAX_RECORD:
                raise self.error(1, f"{TOO_LONG}; for a document a line, use --one-per-line")
        return "".join(blocks)

    def raw_lines(self) -> Iterator[Line]:
        """Lines without `newline`, but with the carriage return of a CRLF."""
        number, size = 1, 0
        unfinished: list[str] = []
        for block in self._blocks:
            *lines, tail = block.split(self.newline)
            if size + len(lines[0] if lines else tail) > MAX_RECORD:
                raise self.error(number, TOO_LONG)
            if lines:
                lines[0] = "".join([*unfinished, lines[0]])
                unfinished, size = [], 0
                yield from enumerate(lines, number)
                number += len(lines)
            unfinished.append(tail)
            size += len(tail)
        if size:
            yield number, "".join(unfinished)

    def lines(self) -> Iterator[Line]:
        """Lines without their ends. U+2028 and its kin are text, not ends."""
        for number, line in self.raw_lines():
            yield number, line.rstrip("\r").removeprefix(BOM)  # `cat` leaves marks mid-file

    def filled_lines(self) -> Iterator[Line]:
        return ((number, line) for number, line in self.lines() if line.strip())

    def groups(
        self, lines: Iterable[Line], opens: Callable[[str, list[Line]], object]
    ) -> Iterator[tuple[int, list[Line]]]:
        """Records of several lines: a new one begins where `opens(line, record so far)`."""
        group: list[Line] = []
        size = 0
        for number, line in lines:
            if group and opens(line, group):
                yield group[0][0], group
                group, size = [], 0
            group.append((number, line))
            size += len(line) + 16  # so that empty lines cannot pile up without bound either
            if size > MAX_RECORD:
                raise self.error(group[0][0], TOO_LONG)
        if group:
            yield group[0][0], group

    def documents(
        self, records: Iterable[tuple[int, Record]], parse: Callable[[Record], Document | None]
    ) -> Iterator[Document]:
        """Parse each record, given with its first line's number; stop at or skip the bad ones."""
        for line, record in records:
            try:
                document = parse(record)
            except BadRecord as fault:
                self.reject(fault.line or line, str(fault))
            else:
                if document is not None:
                    yield document

    def reject(self, line: int | None, cause: str) -> None:
        if not self.options.skip_errors:
            raise self.error(line, cause)
        self.skipped += 1
        logging.getLogger("rnnner").warning("skipped %s", self.error(line, cause))

    def error(self, line: int | None, cause: str) -> RnnnerError:
        place = f"{self.name}, line {line}" if line else self.name
        return RnnnerError(f"{place}: {cause}")


@contextmanager
def open_source(path: str | Path, options: ReadOptions) -> Iterator[Source]:
    if path == "-":
        yield Source(sys.stdin.buffer, None, options)
        return
    with open_binary(path) as stream:
        yield Source(stream, Path(path), options)


def open_binary(path: str | Path) -> BinaryIO:
    try:
        return open(path, "rb")
    except OSError as error:
        raise RnnnerError(f"{path}: {error.strerror}") from None


def check_decoded(text: str, line: int | None = None) -> str:
    """Return `text`, which starts on `line`, unless decoding marked bad bytes in it."""
    if not text.isascii():
        try:
            text.encode()
        except UnicodeEncodeError as error:
            raise BadRecord(
                "bytes that are not valid in the file's encoding (UTF-8, unless it names "
                "another); give the right one with --encoding",
                line and line + text.count("\n", 0, error.start),
            ) from None
    return text
