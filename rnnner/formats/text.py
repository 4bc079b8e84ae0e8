"""Plain text: a file is one document, or with `one_per_line` each line is."""

from collections.abc import Iterator

from rnnner.formats.reading.source import Source, check_decoded
from rnnner.text.document import Document


def recognises(source: Source) -> bool:
    return False  # it has no sign: it is what remains


def read(source: Source) -> Iterator[Document]:
    if source.options.one_per_line:
        records = ((n, (f"{source.stem}:{n}", line, n)) for n, line in source.filled_lines())
        yield from source.documents(records, _document)
    elif text := source.text():
        yield from source.documents([(1, (source.stem, text, 1))], _document)


def _document(record: tuple[str, str, int]) -> Document:
    id, text, line = record
    return Document(id, check_decoded(text, line))
