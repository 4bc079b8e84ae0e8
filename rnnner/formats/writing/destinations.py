"""From Documents to a file, a folder or standard output, with a warning for all that is lost."""

import gzip
import io
import logging
import os
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import partial
from pathlib import Path
from typing import IO, Any

from rnnner.errors import RnnnerError
from rnnner.files import atomic_folder, atomic_write
from rnnner.formats import html
from rnnner.formats.reading.faults import MAX_MARKED_UP
from rnnner.formats.registry import FORMATS, Format
from rnnner.formats.tables import document_rows, mention_rows
from rnnner.formats.tables.table import Table
from rnnner.formats.writing.choice import output_format
from rnnner.formats.writing.ledger import claim_in_folder
from rnnner.formats.writing.losses import Losses, counting_losses
from rnnner.text.document import Document
from rnnner.text.given import given_documents

# What could move a terminal's cursor, or reorder its line.
_CONTROLS = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]|\r(?!\n)")


def write(
    documents: Iterable[Document],
    destination: str | os.PathLike[str] | IO[Any],
    format: str | None = None,
    *,
    per_document: bool = False,
    concepts: bool = False,
    assertions: bool = False,
    codes: Sequence[str] | None = None,
    vocabulary: str | None = None,
    overwrite: bool = False,
) -> None:
    """Write UTF-8 to a path, atomically, to "-" (standard output) or to an open file.

    Without `format` the suffix decides, and failing that it is JSONL. `.gz` compresses.
    `per_document` makes a table with a row for each document, in CSV unless told otherwise. A table
    has the columns that its mentions need, and always those that `concepts`, `assertions` and the
    kinds of `codes` ask for. An annotation page searches `vocabulary`. A brat folder's files are
    replaced only if they are as they were written, or with `overwrite`.
    """
    chosen = FORMATS[output_format(format, _name_of(destination), per_document)]
    documents = given_documents(documents, "write", needs_ids=True)
    if vocabulary and chosen.name == "html":
        chosen = chosen._replace(write=partial(html.write, vocabulary=vocabulary))
    with writing(destination, chosen, overwrite) as (output, losses):
        if per_document and chosen.write_table:
            styled = chosen.name not in ("jsonl", "parquet")
            table = document_rows.table(documents, concepts, assertions, codes or (), styled)
            losses.update(chosen.write_table(table, output))
        else:
            write_documents(documents, output, chosen, losses, codes)


def write_documents(
    documents: Iterable[Document],
    output: Any,
    format: Format,
    losses: Losses,
    codes: Sequence[str] | None,
) -> None:
    documents = counting_losses(documents, format.holds, losses)
    if format.write:
        losses.update(format.write(documents, output))
    elif format.write_table:
        losses.update(format.write_table(mention_rows.table(documents, codes, losses), output))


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
    with writing(destination, chosen) as (output, losses):
        losses.update(chosen.write_table(Table(names, rows), output))


@contextmanager
def writing(
    destination: Any, format: Format, overwrite: bool = False
) -> Iterator[tuple[Any, Losses]]:
    """The open output, and the count of losses that is warned of once it is complete."""
    name, losses = _name_of(destination), Losses()
    with naming_bad_text(name), _open(destination, format, losses, overwrite) as output:
        yield output, losses
    for loss, count in (+losses).items():
        logging.getLogger("rnnner").warning("%s (%s): %s: %d", name, format.name, loss, count)


@contextmanager
def naming_bad_text(name: str) -> Iterator[None]:
    try:
        yield
    except UnicodeEncodeError as error:
        near = error.object[max(0, error.start - 20) : error.end + 20]
        raise RnnnerError(f"{name}: the text is not valid Unicode near {near!r}") from None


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


class Utf8(io.TextIOBase):
    """Unlike TextIOWrapper, never closes the stream under it, which may be standard output."""

    def __init__(self, stream: Any, losses: Losses, flushes: bool = False) -> None:
        self._stream, self._losses, self._flushes = stream, losses, flushes
        self._is_terminal = hasattr(stream, "isatty") and stream.isatty()

    def write(self, text: str) -> int:
        """Writers give a record at a time, so flushing answers a slow pipe as it comes."""
        if len(text) > MAX_MARKED_UP:
            self._losses["records with too many mentions to be read back"] += 1
        self.write_bytes(text.encode())
        return len(text)

    def write_bytes(self, content: bytes) -> None:
        if self._is_terminal:
            content = _CONTROLS.sub(lambda c: f"\\u{ord(c[0]):04x}", content.decode()).encode()
        data = memoryview(content)
        while data:  # under `python -u` standard output is raw, and may take only a part
            data = data[self._stream.write(data) :]
        if self._flushes:
            self._stream.flush()


@contextmanager
def _open(destination: Any, format: Format, losses: Losses, overwrite: bool) -> Iterator[Any]:
    """What the format's writer takes: a text stream, a binary one or a folder."""
    is_path = isinstance(destination, str | os.PathLike) and destination != "-"
    if format.medium == "folder" and not is_path:
        raise RnnnerError(f"{format.name} is a folder of files: name one with -o")
    with ExitStack() as stack:
        file: Any = destination
        if format.medium == "folder":

            def check(draft: Path) -> None:
                claim_in_folder(destination, draft.iterdir(), overwrite)

            yield stack.enter_context(atomic_folder(destination, check))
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
            yield file if is_text else Utf8(file, losses, flushes=destination == "-")
        elif is_text or (not is_path and file.isatty()):
            raise RnnnerError(f"{format.name} is not text: name a file with -o")
        else:
            yield file
        if destination == "-":
            sys.stdout.flush()
