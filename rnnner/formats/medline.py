"""MEDLINE text, as in PubMed's `.nbib` export: `TAG - value`, wrapped over indented lines."""

import re
from collections.abc import Iterator

from rnnner.formats.reading.faults import BadRecord, quote
from rnnner.formats.reading.records import titled
from rnnner.formats.reading.source import Line, Source, check_decoded
from rnnner.text.document import Document

_FIELD = re.compile(r"([A-Z][A-Z0-9 ]{1,3})-(?: |$)")
_READ = ("PMID", "TI", "BTI", "AB")


def read(source: Source) -> Iterator[Document]:
    # Every record begins with its PMID, which is a surer sign than the empty line before it.
    records = source.groups(source.filled_lines(), lambda line, _: line.startswith("PMID-"))
    return source.documents(records, _document)


def _document(lines: list[Line]) -> Document:
    if not lines[0][1].startswith("PMID-"):
        raise BadRecord(f"expected a record's first line, 'PMID- ...', not {quote(lines[0][1])}")
    fields: dict[str, list[str]] = {tag: [] for tag in _READ}
    tag = ""
    for number, line in lines:
        if line[0] not in " \t":
            field = _FIELD.match(line)
            if not (field or line.startswith("PMID-")):
                raise BadRecord(f"expected 'TAG - value' or an indent, not {quote(line)}", number)
            tag, line = (field[1].rstrip(), line[field.end() :]) if field else ("PMID", line[5:])
            if tag == "TI" and fields[tag]:
                raise BadRecord("a second title: the record before it has lost its PMID", number)
        if tag in fields and (value := line.strip(" \t")):
            fields[tag].append(check_decoded(value, number))
    id, title, book_title, abstract = (" ".join(fields[tag]) for tag in _READ)
    if not id:
        raise BadRecord("the PMID is empty")
    return titled(id, title or book_title, abstract)
