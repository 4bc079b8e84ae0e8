"""From Documents to a file, a folder or standard output, with a warning for all that is lost."""

import gzip
import io
import logging
import sys
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any, TextIO

from rnnner.errors import RnnnerError
from rnnner.files import atomic_folder, atomic_write
from rnnner.formats.registry import OUTPUTS, module, output_format
from rnnner.formats.writing.losses import Losses, counting_losses
from rnnner.text.document import Document


def write(
    documents: Iterable[Document], destination: str | Path, format: str | None = None
) -> None:
    """Write UTF-8 to a path, atomically, or to "-" (standard output).

    Without `format` the suffix decides, and failing that it is JSONL. `.gz` compresses.
    """
    format = output_format(format, destination)
    if format == "brat" and destination == "-":
        raise RnnnerError("brat is a folder of files: name one with -o")
    name = "standard output" if destination == "-" else destination
    losses = Losses()
    documents = counting_losses(documents, OUTPUTS[format].holds, losses)
    try:
        with atomic_folder(destination) if format == "brat" else _open(destination) as output:
            losses.update(module(format).write(documents, output))
    except UnicodeEncodeError as error:
        near = error.object[max(0, error.start - 20) : error.end + 20]
        raise RnnnerError(f"{name}: the text is not valid Unicode near {near!r}") from None
    for loss, count in (+losses).items():
        logging.getLogger("rnnner").warning("%s (%s): %s: %d", name, format, loss, count)


class _Utf8(io.TextIOBase):
    """Unlike TextIOWrapper, never closes the stream under it, which may be standard output."""

    def __init__(self, stream: Any) -> None:
        self._stream = stream

    def write(self, text: str) -> int:
        data = memoryview(text.encode())
        while data:  # under `python -u` standard output is raw, and may take only a part
            data = data[self._stream.write(data) :]
        return len(text)


@contextmanager
def _open(destination: str | Path) -> Iterator[TextIO | _Utf8]:
    if destination == "-":
        sys.stdout.flush()
        yield _Utf8(sys.stdout.buffer) if hasattr(sys.stdout, "buffer") else sys.stdout
        sys.stdout.flush()
        return
    with ExitStack() as stack:
        file: Any = stack.enter_context(atomic_write(destination))
        if str(destination).lower().endswith(".gz"):  # no name or time: equal runs, equal bytes
            file = stack.enter_context(gzip.GzipFile("", "wb", 4, file, mtime=0))
        yield _Utf8(file)
