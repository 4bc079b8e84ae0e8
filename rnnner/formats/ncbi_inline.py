"""The 2012 NCBI disease corpus: id, title and abstract on a line, with inline category tags."""

import re
from collections.abc import Iterator

from rnnner.formats.reading.faults import BadRecord
from rnnner.formats.reading.records import Claim, checked_mentions
from rnnner.formats.reading.source import Source, check_decoded
from rnnner.text.document import Document

_TAG = re.compile(r'<category="([^"<>]+)">|</category>')


def recognises(source: Source) -> bool:
    return '<category="' in source.head and "</category>" in source.head


def read(source: Source) -> Iterator[Document]:
    return source.documents(source.filled_lines(), _document)


def _document(line: str) -> Document:
    id, tab, tagged = check_decoded(line).partition("\t")
    if not (tab and id.strip()):
        raise BadRecord(
            "expected an id, a title and an abstract, parted by tabs; or use --from text"
        )
    pieces = _TAG.split(tagged)  # text, type (None at a closing tag), text, ...
    opened: list[tuple[int, str]] = []
    claims, offset = [], 0
    for before, type in zip(pieces[0::2], pieces[1::2]):
        offset += len(before)
        if type is not None:
            opened.append((offset, type))
        elif opened:
            start, type = opened.pop()
            claims.append(Claim([(start, offset)], None, type))
        else:
            raise BadRecord("</category> closes nothing")
    text = "".join(pieces[0::2])
    if opened or "<category" in text or "</category" in text:
        raise BadRecord("a <category> tag is malformed or never closed")
    title, _, abstract = text.partition("\t")  # a further tab is part of the abstract
    text = f"{title} {abstract}" if abstract else title
    return Document(id.strip(), text, checked_mentions(id, text, claims), len(title))
