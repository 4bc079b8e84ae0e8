"""JSON Lines, an object a document; and the same records in an array or a wrapping object."""

import re
from collections.abc import Iterable, Iterator
from typing import Any, TextIO

from rnnner.formats.jsonl import own_fields
from rnnner.formats.jsonl.documents import DocumentMaker
from rnnner.formats.jsonl.wrappers import Unwrapper
from rnnner.formats.reading import json_values
from rnnner.formats.reading.decoding import BLOCK
from rnnner.formats.reading.faults import BadRecord
from rnnner.formats.reading.source import Source
from rnnner.formats.tables.table import Table, distinct
from rnnner.text.document import Document

_PAIR = r'\[\s*"[^"\\]*(?:\\.[^"\\]*)*"\s*,\s*\{'  # spaCy's: a text, then its annotations
_JSON = re.compile(rf'\s*(?:(\[\s*)?\{{\s*("|\}}|\Z)|\[\s*\]\s*\Z|\[\s*\[\s*"|{_PAIR})')
# An array, a collection or indented objects: JSON, but not a document a line.
_NOT_LINES = re.compile(
    r'\s*(\[|\{\s*\n|\{\s*"documents"\s*:|\{[^\n]*(?:[\[{]\s*\n|,\s*\n\s*"[^"\n]*"\s*:))'
)


def recognises(source: Source) -> bool:
    return bool(_JSON.match(source.head))


def begins_whole(source: Source) -> bool:
    """Whether the first line is a value by itself."""
    try:
        json_values.parse(source.top[0])
    except BadRecord:
        return False
    return True


def read(source: Source) -> Iterator[Document]:
    maker, unwrapper = DocumentMaker(source), Unwrapper(source)
    is_lines = _is_lines(source)
    values = source.filled_lines() if is_lines else json_values.objects(source, unwrapper.streams)
    place = 0
    for line, value in values:
        try:
            records = unwrapper.records(json_values.parse(value) if is_lines else value)
        except BadRecord as fault:
            place += 1
            source.reject(line, str(fault))
            continue
        for record in records:
            place += 1
            try:
                document = maker.document(place, record)
            except BadRecord as fault:
                source.reject(line, f"in record {place}, {fault}" if records[1:] else str(fault))
            else:
                if document is not None:
                    yield document
    maker.check_paths_were_found()


def _is_lines(source: Source) -> bool:
    head = source.head.strip()
    if len(source.head) >= BLOCK and source.newline not in head:  # one long line
        before_a_list, found, _ = head.partition("[")
        if found and not re.search(r'"(text|abstract)"\s*:', before_a_list):
            return False
    return not _NOT_LINES.match(source.head.replace(source.newline, "\n"))


def write(documents: Iterable[Document], stream: TextIO) -> None:
    for document in documents:
        stream.write(json_values.dumps(own_fields.record(document)) + "\n")


def write_table(table: Table, stream: TextIO) -> None:
    names = distinct(table.names)
    for row in table.rows:
        cells: list[Any] = [None if cell != cell else cell for cell in row]  # JSON has no NaN
        stream.write(json_values.dumps(dict(zip(names, cells))) + "\n")
