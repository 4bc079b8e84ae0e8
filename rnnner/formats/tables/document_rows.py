"""The table with a row for each document: its source's own cells, then what was found in it."""

import pickle
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from tempfile import TemporaryFile
from typing import IO, Any

from rnnner.files import using_temporary_folder
from rnnner.formats.reading.records import METADATA, mention_concepts
from rnnner.formats.tables.table import SourceRow, Table, distinct
from rnnner.text.document import CODE_KINDS, Document, Mention

Key = tuple[str, int]  # a column's name, and how many before it have that name

_OF_LINKS = ("concepts", "concept_names", "main_concept", "main_disease")
_OF_ASSERTIONS = ("negated", "excluded")
_ADDED = ("diseases", "concepts", "negated", *_OF_LINKS[1:], "excluded", *CODE_KINDS)


class _Spool:
    """Rows in a temporary file, since the columns are known only after the last document."""

    def __init__(self, file: IO[bytes], keys: list[Key], added: list[str]) -> None:
        self._file, self._keys, self._added = file, keys, added

    def __iter__(self) -> Iterator[list[Any]]:
        self._file.seek(0)
        while (row := pickle.load(self._file)) is not None:
            cells, found = row
            yield [*map(cells.get, self._keys), *(found.get(name, "") for name in self._added)]

    def __del__(self) -> None:
        with suppress(OSError):  # a full disk has been reported already
            self._file.close()


def table(
    documents: Iterable[Document],
    concepts: bool,
    assertions: bool,
    codes: Sequence[str],
    styled: bool,
) -> Table:
    """Its rows can be read more than once. If `styled`, a workbook's cells come as `Styled`."""
    file = TemporaryFile()  # noqa: SIM115 (the spool closes it)
    keys: list[Key] = []
    added: list[str] = []
    rows = _Spool(file, keys, added)
    seen: dict[Key, bool] = {}  # whether the column is wanted: an unused year or DOI is not
    wanted = {"diseases", *_OF_LINKS * concepts, *_OF_ASSERTIONS * assertions, *codes}
    schemas = set()
    with using_temporary_folder():
        for document in documents:
            row = document.row
            schemas.add(row.schema if isinstance(row, SourceRow) else None)
            row = row.styled() if styled and isinstance(row, SourceRow) else row
            cells, found = _keyed(row or _usual_cells(document)), _found(document)
            for key, cell in cells.items():
                seen[key] = seen.get(key) or bool(row) or cell is not None
            wanted.update(found)
            pickle.dump((cells, found), file)
        pickle.dump(None, file)
        file.flush()
    keys += [key for key, is_wanted in seen.items() if is_wanted] or [("id", 0), ("text", 0)]
    added += [name for name in _ADDED if name in wanted and name not in codes] + [*codes]
    names = [name for name, _ in keys]
    names += distinct([*names, *added])[len(names) :]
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


def _found(document: Document) -> dict[str, str]:
    """The added cells that its mentions call for. Each lists things once, in the text's order."""
    mentions = document.mentions
    groups: dict[str, list[Mention]] = {"diseases": []}
    if any(mention.assertion for mention in mentions):
        groups["negated"] = []
    for mention in mentions:
        groups.setdefault(_column_of(mention), []).append(mention)
    found = {name: _listed(m.text for m in group) for name, group in groups.items()}
    names = _concept_names(groups["diseases"])
    if any(mention.concept for mention in mentions):
        found["concepts"] = "; ".join(names)
    if any(names.values()):
        found["concept_names"] = "; ".join(names.values())
    if document.main:
        found["main_concept"], found["main_disease"] = document.main
    codes = [mention.codes for mention in groups["diseases"] if mention.codes]
    for kind in {kind for each in codes for kind in each}:
        found[kind] = _listed(code for each in codes for code in each.get(kind, ()))
    return found


def _column_of(mention: Mention) -> str:
    if mention.context == "exclusion":
        return "excluded"
    is_denied = mention.assertion == "negated" and mention.context != "resolved"
    return "negated" if is_denied else "diseases"


def _concept_names(mentions: Iterable[Mention]) -> dict[str, str]:
    """By id. No name keeps a semicolon, so that the two lists line up when they are split."""
    named: dict[str, str] = {}
    for mention in mentions:
        for id, name in mention_concepts(mention):
            named[id] = named.get(id) or " ".join(name.replace(";", ",").split())
    return named


def _listed(names: Iterable[str]) -> str:
    first: dict[str, str] = {}
    for name in filter(None, (" ".join(name.split()) for name in names)):
        first.setdefault(name.casefold(), name)
    return "; ".join(first.values())
