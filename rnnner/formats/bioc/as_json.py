"""BioC JSON: a collection, a list of collections, PubTator3's wrapper, or a document a line."""

import re
from collections.abc import Iterable, Iterator
from typing import TextIO

from rnnner.formats.bioc import reading as bioc_reading
from rnnner.formats.bioc import writing as bioc_writing
from rnnner.formats.reading import json_values
from rnnner.formats.reading.source import Source
from rnnner.text.document import Document

_SIGN = r'"PubTator3"\s*:|"passages"\s*:\s*\[\s*[]{]|"documents"\s*:\s*\[\s*\]|"bioctype"\s*:'


def recognises(source: Source) -> bool:
    head = source.head
    if not re.match(r"\s*(\[\s*)?\{\s*\"", head):
        return False
    has_own_text = '"infons"' in head and ('"documents"' in head or '"locations"' in head)
    return has_own_text or bool(re.search(_SIGN, head))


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
