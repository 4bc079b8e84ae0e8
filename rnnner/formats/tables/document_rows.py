"""The table with a row for each document: its source's own cells, then what was found in it."""

import pickle
from collections import Counter
from collections.abc import Iterable, Iterator
from tempfile import TemporaryFile
from typing import IO, Any

from rnnner.formats.reading.records import METADATA
from rnnner.formats.tables.table import ArrowRow, Table, distinct
from rnnner.text.document import Document

Key = tuple[str, int]  # a column's name, and how many before it have that name


class _Spool:
    """Rows in a temporary file, since the columns are known only after the last document."""

    def __init__(self, file: IO[bytes], keys: list[Key], added: list[int]) -> None:
        self._file, self._keys, self._added = file, keys, added

    def __iter__(self) -> Iterator[list[Any]]:
        self._file.seek(0)
        while (row := pickle.load(self._file)) is not None:
            cells, found = row
            yield [*map(cells.get, self._keys), *(found[index] for index in self._added)]

    def __del__(self) -> None:
        self._file.close()


def table(documents: Iterable[Document], concepts: bool, assertions: bool) -> Table:
    """Its rows can be read more than once."""
    file = TemporaryFile()  # noqa: SIM115 (the spool closes it)
    keys: list[Key] = []
    added = [0]
    rows = _Spool(file, keys, added)
    seen: dict[Key, bool] = {}  # whether the column is wanted: an unused year or DOI is not
    schemas = set()
    for document in documents:
        schemas.add(document.row.schema if isinstance(document.row, ArrowRow) else None)
        cells = _keyed(document.row or _usual_cells(document))
        for key, cell in cells.items():
            seen[key] = seen.get(key) or bool(document.row) or cell is not None
        concepts = concepts or any(mention.concept for mention in document.mentions)
        assertions = assertions or any(mention.assertion for mention in document.mentions)
        pickle.dump((cells, _found(document)), file)
    pickle.dump(None, file)
    keys += [key for key, is_wanted in seen.items() if is_wanted] or [("id", 0), ("text", 0)]
    added += [1] * concepts + [2] * assertions
    names = [name for name, _ in keys]
    ours = [("diseases", "concepts", "negated")[index] for index in added]
    names += distinct([*names, *ours])[len(names) :]
    return Table(names, rows, schema=schemas.pop() if len(schemas) == 1 else None)


def _usual_cells(document: Document) -> list[tuple[str, Any]]:
    """For a record that was no row, such as a reference or an article."""
    text, cut = document.text, document.title_end
    title, text = (None, text) if cut is None else (text[:cut], text[cut + 1 :])
    cells = {"id": document.id, "title": title, "text": text} | dict.fromkeys(METADATA)
    return [*(cells | dict(document.metadata)).items()]


def _keyed(cells: Iterable[tuple[str, Any]]) -> dict[Key, Any]:
    counts: Counter[str] = Counter()
    keyed = {}
    for name, cell in cells:
        keyed[name, counts[name]] = cell
        counts[name] += 1
    return keyed


def _found(document: Document) -> tuple[str, str, str]:
    """Diseases, concepts and negated diseases: each once, in the order of the text."""
    present = [mention for mention in document.mentions if mention.assertion != "negated"]
    negated = [mention for mention in document.mentions if mention.assertion == "negated"]
    concepts = (id for mention in present for id in (mention.concept or "").split("|"))
    return _listed(m.text for m in present), _listed(concepts), _listed(m.text for m in negated)


def _listed(names: Iterable[str]) -> str:
    first: dict[str, str] = {}
    for name in filter(None, (" ".join(name.split()) for name in names)):
        first.setdefault(name.casefold(), name)
    return "; ".join(first.values())
