"""BioC JSON: a collection, a list of collections, PubTator3's wrapper, or a document a line."""

import re
from collections.abc import Iterable, Iterator
from typing import TextIO

from rnnner.formats.bioc import reading as bioc_reading
from rnnner.formats.bioc import writing as bioc_writing
from rnnner.formats.reading import json_values
from rnnner.formats.reading.source import Source
from rnnner.text.document import Document

_SIGN = r'"(PubTator3|bioctype)"\s*:|"passages"\s*:\s*\[\s*[]{]|"documents"\s*:\s*\[\s*\]'
# A document that holds its own text has no passages. Any two of these show what it is.
_WEAK_SIGNS = (r'"infons"', r'"documents"', r'"locations"\s*:\s*\[\s*\{\s*"(offset|length)"')


def recognises(source: Source) -> bool:
    head = source.head
    if not re.match(r"\s*(\[\s*)?\{\s*\"", head):
        return False
    return bool(re.search(_SIGN, head)) or sum(bool(re.search(s, head)) for s in _WEAK_SIGNS) > 1


def read(source: Source) -> Iterator[Document]:
    values = json_values.objects(source)
    return source.documents(values, lambda value: bioc_reading.document(value, source))


def write(documents: Iterable[Document], stream: TextIO) -> None:
    stream.write(json_values.dumps({**bioc_writing.COLLECTION, "documents": []}).removesuffix("]}"))
    separator = "\n"
    for document in documents:
        stream.write(separator + json_values.dumps(bioc_writing.node(document)))
        separator = ",\n"
    stream.write("\n]}\n")
