"""The annotation page, which holds each document on a line, as JSONL spells it."""

import json
import re
from collections.abc import Iterable, Iterator
from typing import TextIO

from rnnner.formats.jsonl import own_fields
from rnnner.formats.jsonl.documents import DocumentMaker
from rnnner.formats.reading import json_values
from rnnner.formats.reading.source import Line, Source
from rnnner.text.document import Document

_SIGN = r'<title>rnnner annotations</title>|<meta name="generator" content="rnnner annotation">'


def recognises(source: Source) -> bool:
    top = source.head[:2000]
    return top.startswith("<!") and bool(re.search(_SIGN, top)) and "rnnner differences" not in top


def read(source: Source) -> Iterator[Document]:
    source.doubts["pages read as they were written, without edits made in a browser"] += 1
    maker = DocumentMaker(source)
    records = ((line, (place, text)) for place, (line, text) in enumerate(_records(source), 1))
    return source.documents(records, lambda r: maker.document(r[0], json_values.parse(r[1])))


def _records(source: Source) -> Iterator[Line]:
    lines = source.filled_lines()
    if not any(line.endswith('{"documents": [') for _, line in lines):
        raise source.error(None, "is not an annotation page; to tag its HTML, use --from text")
    for number, line in lines:
        if line.startswith("]"):
            return
        yield number, line.strip(", ")
    raise source.error(None, "the page ends early: the file is truncated")


def write(documents: Iterable[Document], stream: TextIO, **options: str) -> None:
    from rnnner.pages.annotation import page

    lines = (json_values.dumps(own_fields.record(document)) for document in documents)
    page.write(map(json.loads, lines), stream, **options)  # with NumPy's numbers made plain
