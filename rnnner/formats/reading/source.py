"""One open input, as every reader sees it: its text in pieces, and where to report faults."""

import logging
import select
import sys
import threading
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import cached_property
from itertools import chain
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, Any, BinaryIO, TypeVar

from rnnner.errors import RnnnerError
from rnnner.files import using_temporary_folder
from rnnner.formats.reading.decoding import BLOCK, byte_blocks, text_blocks
from rnnner.formats.reading.faults import MAX_RECORD, TOO_LONG, BadRecord, is_too_long, markup
from rnnner.formats.reading.options import ReadOptions
from rnnner.formats.reading.paths import plain_suffix
from rnnner.formats.reading.records import SURROGATE
from rnnner.text.document import Document

_Record = TypeVar("_Record")
Line = tuple[int, str]  # its number, from one, and its text

BOM = "\ufeff"
_PAUSE = 0.2  # seconds of silence after an empty line, by which a pipe has ended its record
_LINE_COST = 100  # characters' worth of memory, so that short lines cannot pile up without bound


class Source:
    """A file read once from start to end. Only `magic` and `head` may be looked at beforehand."""

    def __init__(
        self, stream: IO[Any], path: Path | None, options: ReadOptions, name: str = "standard input"
    ) -> None:
        self.path, self.options, self._stream = path, options, stream
        self.name = str(path) if path else name
        self.suffix = plain_suffix(self.name)
        stem = Path(path.name.removesuffix(".gz")).stem if path else "stdin"
        self.stem = SURROGATE.sub("_", stem)  # a file's name need not be valid text
        self.place = "line"  # what the numbers in messages count
        self.skipped = 0
        self.doubts: Counter[str] = Counter()  # warned of, with counts, when the file ends
        self.unread: dict[str, str] = {}  # a column or key, and what it was found to hold
        self.is_live = not (hasattr(stream, "seekable") and stream.seekable())  # a pipe
        rest = byte_blocks(stream, self.name)
        self.magic = next(rest, b"")  # the first bytes
        self._bytes = chain([self.magic], rest)
        self._text = text_blocks(self._bytes, self.name, options.encoding)
        self.has_bom, self.newline = False, "\n"
        self.top: list[str] = []  # the filled lines with which `head` begins
        self._has_head, self._lines_in_hand = False, 0

    def read_head(self, is_enough: Callable[["Source"], bool] = lambda source: False) -> None:
        """Decode a block of text. Of a pipe, less will do if `is_enough` says so."""
        text = ""
        while not self._has_head:
            block = next(self._text, None)
            text += block or ""
            self._has_head = block is None or len(text) >= BLOCK
            if self._has_head or (self.is_live and "\n" in (block or "")):
                self.has_bom, self.head = text.startswith(BOM), text.removeprefix(BOM)
                self.newline = "\r" if "\r" in text[:-1] and "\n" not in text else "\n"
                lines = self.head.lstrip().split(self.newline, 200)[:200]
                self.top = [line.rstrip("\r") for line in lines if line.strip()]
                self._has_head = self._has_head or is_enough(self)

    @cached_property
    def head(self) -> str:
        """The first text. `read_head` sets it."""
        self.read_head()
        return self.head

    @cached_property
    def _blocks(self) -> Iterator[str]:
        return chain([self.head], self._text)

    @contextmanager
    def binary(self) -> Iterator[IO[bytes]]:
        """The whole file, to seek in. A pipe or a gzipped file is copied to a temporary one."""
        self.place = "row"
        if not self.is_live:
            at = self._stream.tell()
            self._stream.seek(0)
            if self._stream.read(4) == self.magic[:4]:
                self._stream.seek(0)
                yield self._stream
                return
            self._stream.seek(at)
        with using_temporary_folder(), TemporaryFile() as copy:
            copy.writelines(self._bytes)
            copy.seek(0)
            yield copy

    def more(self, line: int, unread: str) -> str:
        """Further text for a buffer whose `unread` part, from `line` on, is not yet a record.

        It grows in proportion, so that searching the record anew each time stays linear.
        """
        if len(unread) > MAX_RECORD and is_too_long(len(unread), markup(unread)):
            raise self.error(line, TOO_LONG)
        wanted = min(len(unread), max(MAX_RECORD - len(unread), len(unread) // 8))
        blocks, size = [], 0
        for block in self._blocks:
            blocks.append(block)
            size += len(block)
            if size > wanted or (size and self.is_live and self._is_silent(0)):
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
        number, size, spare = 1, 0, 0
        unfinished: list[str] = []
        for block in self._blocks:
            *lines, tail = block.split(self.newline)
            if lines:
                lines[0] = "".join([*unfinished, lines[0]])
                unfinished, size, spare = [], 0, 0
                self._lines_in_hand = number + len(lines) - 1 + bool(tail)
                yield from enumerate(lines, number)
                number += len(lines)
            else:
                spare += markup(tail)
            unfinished.append(tail)
            size += len(tail)
            if is_too_long(size, spare):
                raise self.error(number, TOO_LONG)
        if size:
            yield number, "".join(unfinished)

    def lines(self) -> Iterator[Line]:
        """Lines without their ends. U+2028 and its kin are text, not ends."""
        for number, line in self.raw_lines():
            yield number, line.rstrip("\r").removeprefix(BOM)  # `cat` leaves marks mid-file

    def filled_lines(self) -> Iterator[Line]:
        return ((number, line) for number, line in self.lines() if line.strip())

    def groups(
        self,
        opens: Callable[[str, list[Line]], object],
        closes: Callable[[str], object] = lambda line: False,
        empty_line_closes: Callable[[int], bool] = lambda number: False,
    ) -> Iterator[tuple[int, list[Line]]]:
        """Records of several filled lines. A new one begins where `opens(line, record so far)`."""
        group: list[Line] = []
        size = spare = 0
        for number, line in self.lines():
            is_filled = bool(line.strip())
            if is_filled and group and opens(line, group):
                yield group[0][0], group
                group, size, spare = [], 0, 0
            if is_filled:
                group.append((number, line))
                size += len(line) + _LINE_COST
                spare += len(line) + _LINE_COST if "\t" in line else _LINE_COST - 16  # a mention
                if size > MAX_RECORD and is_too_long(size, spare):
                    raise self.error(group[0][0], TOO_LONG)
                is_closed = closes(line)
            else:
                is_closed = bool(group) and empty_line_closes(number)
            if is_closed:
                yield group[0][0], group
                group, size, spare = [], 0, 0
        if group:
            yield group[0][0], group

    def pauses_at(self, line: int) -> bool:
        """Whether this is a pipe that has sent nothing after `line`, and is still silent."""
        return self.is_live and line == self._lines_in_hand and self._is_silent(_PAUSE)

    def _is_silent(self, seconds: float) -> bool:
        try:
            return not select.select([self._stream], [], [], seconds)[0]
        except (
            OSError,
            TypeError,
            ValueError,
        ):  # no descriptor; or Windows, which waits on sockets
            return False

    def documents(
        self, records: Iterable[tuple[int, _Record]], parse: Callable[[_Record], Document | None]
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
        place = f"{self.name}, {self.place} {line}" if line else self.name
        return RnnnerError(f"{place}: {cause}")


@contextmanager
def open_source(file: str | Path | IO[Any], options: ReadOptions) -> Iterator[Source]:
    """`file` is a path, "-" or an open file, which is left open."""
    if file == "-":
        stream = getattr(sys.stdin, "buffer", sys.stdin)
        # Python aborts if it exits while another thread waits inside the buffer.
        is_main = threading.current_thread() is threading.main_thread()
        yield Source(stream if is_main else getattr(stream, "raw", stream), None, options)
    elif isinstance(file, str | Path):
        with open_binary(file) as stream:
            yield Source(stream, Path(file), options)
    else:
        name = getattr(file, "name", None)
        path = Path(name) if isinstance(name, str) and name[:1] not in "<" else None
        yield Source(file, path, options, "the open file")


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
                "bytes that are not valid in the encoding that the file's opening suggests; "
                "give the right one with --encoding",
                line and line + text.count("\n", 0, error.start),
            ) from None
    return text
