"""From inputs to Documents: tell each one's format by its content, and call that reader."""

import logging
import os
import re
from collections.abc import Iterable, Iterator
from dataclasses import fields, replace
from pathlib import Path
from typing import IO, Any

from rnnner.errors import RnnnerError
from rnnner.formats.jsonl import lines
from rnnner.formats.reading import refusals, unread
from rnnner.formats.reading.faults import BadRecord
from rnnner.formats.reading.options import ReadOptions
from rnnner.formats.reading.paths import input_files
from rnnner.formats.reading.source import Source, open_source
from rnnner.formats.registry import BY_SUFFIX, FORMATS, READABLE, Format
from rnnner.formats.tables import delimited
from rnnner.text.document import Document
from rnnner.text.unfrozen import changed

_SIGNED_AT_TOP = ("pubtator", "medline", "ris", "wos", "pubmed-abstract")

log = logging.getLogger("rnnner")


def read(
    source: str | os.PathLike[str] | IO[Any], format: str | None = None, **options: Any
) -> Iterator[Document]:
    """Lazily read a file, a folder, "-" (standard input) or an open file, binary or text.

    `options` are the fields of `ReadOptions`.
    """
    known = [field.name for field in fields(ReadOptions)][1:]
    if unknown := [name for name in options if name not in known]:
        raise RnnnerError(f"read has no option {unknown[0]!r}; it has {', '.join(known)}")
    chosen = ReadOptions(format, **options)
    if format not in (None, *READABLE):
        raise RnnnerError(f"cannot read {format!r}; choose from {', '.join(READABLE)}")
    if isinstance(source, str | os.PathLike):
        path = os.fsdecode(source)
        if "\n" in path and not os.path.exists(path):
            raise RnnnerError("read takes a path, not the content; wrap content in io.StringIO")
        return read_files(input_files([path], chosen), chosen)
    if not callable(getattr(source, "read", None)):
        raise RnnnerError(f"read takes one path or open file, not {type(source).__name__}")
    try:
        is_text = isinstance(source.read(0), str)
    except (OSError, ValueError):
        raise RnnnerError("the file given to read is closed, or not open for reading") from None
    return read_files([source], replace(chosen, encoding="utf-8") if is_text else chosen)


def read_files(files: Iterable[str | Path | IO[Any]], options: ReadOptions) -> Iterator[Document]:
    """The documents of each of `files` in turn, as `input_files` lists them."""
    skipped = 0
    for file in files:
        with open_source(file, options) as source:
            try:
                format = _format_of(source)
            except BadRecord as fault:
                source.reject(None, str(fault))
            else:
                documents = format.read(source)
                yield from documents if options.rows else map(_without_row, documents)
            for doubt, count in (+source.doubts).items():
                log.warning("%s: %s: %d", source.name, doubt, count)
            if source.unread:
                log.warning("%s: %s", source.name, unread.warning(source))
            skipped += source.skipped
    if skipped:
        log.warning("skipped %d bad record%s", skipped, "s" * (skipped > 1))


def _without_row(document: Document) -> Document:
    return changed(document, row=()) if document.row else document


def _format_of(source: Source) -> Format:
    """A damaged file, or one of a kind that is not read, must not pass for plain text."""
    if source.options.format:
        format = FORMATS[source.options.format]
        if format.medium != "binary":
            source.read_head(_is_enough)
        return format
    if binary := _recognised(source, binary=True):
        return binary
    refusals.check_bytes(source)
    source.read_head(_is_enough)
    refusals.check_is_text(source)
    if recognised := _recognised(source):
        return recognised
    refusals.check_text(source)
    return FORMATS[_likeliest(source)]


def _recognised(source: Source, binary: bool = False) -> Format | None:
    formats = (format for format in FORMATS.values() if (format.medium == "binary") == binary)
    fitting = (format for format in formats if format.recognises(source))
    first = next(fitting, None)
    if first and first.name in ("csv", "tsv") and not delimited.begins_with_header(source):
        # A line further down, such as "by title,abstract", may be the text of another format.
        return next((format for format in fitting if format.name in _SIGNED_AT_TOP), first)
    return first


def _likeliest(source: Source) -> str:
    """Where the content has no sure sign, weaker ones, the suffix and the options settle it."""
    if re.search(r'^\{"\w+":.*\}$', "\n".join(source.top[:5]), re.M) or source.suffix == ".json":
        return "jsonl"  # after a damaged first line
    if (format := BY_SUFFIX.get(source.suffix)) and source.top:
        return format.name
    tabs = {line.strip().count("\t") for line in source.top[:-1] or source.top}
    if len(source.top) > 2 and len(tabs) == 1 and tabs != {0}:
        return "tsv"
    options = source.options
    names_columns = options.id_column or options.title_column or options.text_column
    return "csv" if names_columns and source.suffix != ".txt" else "text"


def _is_enough(source: Source) -> bool:
    """Whether a pipe has sent enough to be read, so that its first record need not wait."""
    if not source.top:
        return False
    if source.options.format in ("csv", "tsv"):
        return delimited.has_header(source)
    if source.options.format:
        return True
    format = _recognised(source)
    if format is FORMATS["jsonl"]:  # an object that is still open may yet prove to be BioC
        return lines.begins_whole(source)
    return bool(format) or (source.options.one_per_line and source.top[0][0] not in "<{[#")
