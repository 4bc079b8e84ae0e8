"""From Documents to a file, a folder or standard output, with a warning for all that is lost."""

import gzip
import io
import logging
import os
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from typing import IO, Any

from rnnner.errors import RnnnerError
from rnnner.files import atomic_folder, atomic_write
from rnnner.formats.reading.faults import MAX_MARKED_UP
from rnnner.formats.registry import FORMATS, Format
from rnnner.formats.tables import document_rows, mention_rows
from rnnner.formats.tables.table import Table
from rnnner.formats.writing.choice import output_format
from rnnner.formats.writing.losses import Losses, counting_losses
from rnnner.text.document import Document
from rnnner.text.given import given_documents


def write(
    documents: Iterable[Document],
    destination: str | os.PathLike[str] | IO[Any],
    format: str | None = None,
    *,
    per_document: bool = False,
    concepts: bool = False,
    assertions: bool = False,
) -> None:
    """Write UTF-8 to a path, atomically, to "-" (standard output) or to an open file.

    Without `format` the suffix decides, and failing that it is JSONL. `.gz` compresses.
    `per_document` makes a table with a row for each document, in CSV unless told otherwise. It
    has the columns `concepts` and `negated` if some mention needs them, and always if `concepts`
    and `assertions` are set.
    """
    chosen = FORMATS[output_format(format, _name_of(destination), per_document)]
    documents = given_documents(documents, "write", needs_ids=True)
    with _writing(destination, chosen) as (output, losses):
        if not per_document:
            documents = counting_losses(documents, chosen.holds, losses)
        if chosen.write and not per_document:
            losses.update(chosen.write(documents, output))
        elif chosen.write_table:
            table = (
                document_rows.table(documents, concepts, assertions)
                if per_document
                else mention_rows.table(documents, losses)
            )
            losses.update(chosen.write_table(table, output))


def write_table(
    names: Sequence[str],
    rows: Iterable[Sequence[Any]],
    destination: str | os.PathLike[str] | IO[Any],
    format: str | None = None,
) -> None:
    """Write any rows as `write` does those of `per_document`: safe to open in a spreadsheet."""
    chosen = FORMATS[output_format(format, _name_of(destination), per_document=True)]
    assert chosen.write_table
    rows = list(rows) if chosen.name == "parquet" else rows  # it finds the types in a first pass
    with _writing(destination, chosen) as (output, losses):
        losses.update(chosen.write_table(Table(names, rows), output))


@contextmanager
def _writing(destination: Any, format: Format) -> Iterator[tuple[Any, Losses]]:
    """The open output, and the count of losses that is warned of once it is complete."""
    name, losses = _name_of(destination), Losses()
    try:
        with _open(destination, format, losses) as output:
            yield output, losses
    except UnicodeEncodeError as error:
        near = error.object[max(0, error.start - 20) : error.end + 20]
        raise RnnnerError(f"{name}: the text is not valid Unicode near {near!r}") from None
    for loss, count in (+losses).items():
        logging.getLogger("rnnner").warning("%s (%s): %s: %d", name, format.name, loss, count)


def _name_of(destination: Any) -> str:
    if isinstance(destination, str | os.PathLike):
        if not os.fspath(destination):
            raise RnnnerError("the output's name is empty")
        return "standard output" if destination == "-" else os.fsdecode(destination)
    if not callable(getattr(destination, "write", None)):
        raise RnnnerError(f"write needs a path or an open file, not {type(destination).__name__}")
    if getattr(destination, "closed", False) or getattr(destination, "mode", "") in ("r", "rb"):
        raise RnnnerError("the file given to write is closed, or not open for writing")
    name = getattr(destination, "name", None)
    return name if isinstance(name, str) else "the open file"


class _Utf8(io.TextIOBase):
    """Unlike TextIOWrapper, never closes the stream under it, which may be standard output."""

    def __init__(self, stream: Any, losses: Losses, flushes: bool = False) -> None:
        self._stream, self._losses, self._flushes = stream, losses, flushes

    def write(self, text: str) -> int:
        """Writers give a record at a time, so flushing answers a slow pipe as it comes."""
        if len(text) > MAX_MARKED_UP:
            self._losses["records with too many mentions to be read back"] += 1
        data = memoryview(text.encode())
        while data:  # under `python -u` standard output is raw, and may take only a part
            data = data[self._stream.write(data) :]
        if self._flushes:
            self._stream.flush()
        return len(text)


@contextmanager
def _open(destination: Any, format: Format, losses: Losses) -> Iterator[Any]:
    """What the format's writer takes: a text stream, a binary one or a folder."""
    is_path = isinstance(destination, str | os.PathLike) and destination != "-"
    if format.medium == "folder" and not is_path:
        raise RnnnerError(f"{format.name} is a folder of files: name one with -o")
    with ExitStack() as stack:
        file: Any = destination
        if format.medium == "folder":
            yield stack.enter_context(atomic_folder(destination))
            return
        if is_path:
            file = stack.enter_context(atomic_write(destination))
            if os.fspath(destination).lower().endswith(".gz"):  # no name or time: equal bytes
                file = stack.enter_context(gzip.GzipFile("", "wb", 4, file, mtime=0))
        elif destination == "-":
            sys.stdout.flush()
            file = getattr(sys.stdout, "buffer", sys.stdout)
        is_text = isinstance(file, io.TextIOBase) or hasattr(file, "encoding")
        if format.medium == "text":
            yield file if is_text else _Utf8(file, losses, flushes=destination == "-")
        elif is_text or (not is_path and file.isatty()):
            raise RnnnerError(f"{format.name} is not text: name a file with -o")
        else:
            yield file
        if destination == "-":
            sys.stdout.flush()
