"""Outputs whose batches can be written apart, in other processes, and then joined."""

import io
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from rnnner.formats.registry import FORMATS
from rnnner.formats.writing.destinations import Utf8, naming_bad_text, write_documents, writing
from rnnner.formats.writing.losses import Losses
from rnnner.text.document import Document


class Part(NamedTuple):
    content: bytes  # with the format's header
    losses: Losses
    documents: int


def can_write(format: str, options: Mapping[str, Any]) -> bool:
    """A table's columns must be known beforehand."""
    is_table = format in ("csv", "tsv") and options.get("codes") is not None
    return (is_table or format in ("jsonl", "pubtator")) and not options.get("per_document")


def part(documents: Sequence[Document], format: str, codes: Sequence[str]) -> Part:
    content, losses = io.BytesIO(), Losses()
    with naming_bad_text("the output"):
        write_documents(documents, Utf8(content, losses), FORMATS[format], losses, codes)
    return Part(content.getvalue(), losses, len(documents))


def write(
    parts: Iterable[Part], destination: str | Path, format: str, codes: Sequence[str]
) -> None:
    header = part([], format, codes).content
    with writing(destination, FORMATS[format]) as (output, losses):
        write = (
            output.write_bytes if isinstance(output, Utf8) else lambda b: output.write(b.decode())
        )
        write(header)
        for content, lost, _ in parts:
            write(content[len(header) :])
            losses.update(lost)
