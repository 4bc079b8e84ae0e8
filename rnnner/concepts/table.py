"""Vocabularies as tables: a row holds an id, a name, and perhaps synonyms and parents."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from rnnner.concepts.ids import standard_id
from rnnner.concepts.term import Term
from rnnner.formats.reading.faults import BadRecord, quote
from rnnner.formats.reading.source import Line
from rnnner.formats.tables.cells import split_rows

_DELIMITERS = "\t,;|"
_HEADER_WITHIN = 40  # lines: a title and notes may stand above it
# Headings, in lower case and without spaces or signs.
_ID = re.compile(r"(concept|term|disease|class|mesh|hpo|mondo)?(id|identifier|code)|curie|cui")
_NAME = re.compile(r"(preferred|pref|concept|disease|term|canonical)?(name|label|term)|disease")
_SYNONYMS = re.compile(
    r"(exact|other)?(synonyms?|alias(es)?)\d*" r"|(entry|alt(ernative)?|other)(term|name|label)s?"
)
_PARENTS = re.compile(r"parents?(ids?)?|isa")
_MEDIC_LINE = re.compile(r"((?:[CD]\d*|\d{6})(?:\|[CD]?\d+)*)\|\|(.*)")


class _Layout(NamedTuple):
    delimiter: str
    header: list[str]  # empty if there is none
    line: int  # of the header, or 0
    id: int = 0
    name: int = 1
    synonyms: tuple[int, ...] = ()
    parents: tuple[int, ...] = ()


def is_medic(lines: list[Line]) -> bool:
    return bool(_MEDIC_LINE.fullmatch(lines[0][1]))


def medic_terms(lines: list[Line]) -> Iterator[tuple[int, Term]]:
    """A line is `id|id||name|synonym|synonym`."""
    for number, line in lines:
        if not (parts := _MEDIC_LINE.fullmatch(line)):
            raise BadRecord(f"expected `id||name|synonym`, not {quote(line)}", number)
        name, *synonyms = parts[2].split("|")
        yield number, Term(tuple(map(standard_id, parts[1].split("|"))), name, tuple(synonyms))


def table_terms(lines: list[Line]) -> Iterator[tuple[int, Term]]:
    """Each row's term, with its line. Without a header: the id, the name, then synonyms."""
    layout = _headed(lines[:_HEADER_WITHIN]) or _bare(lines)
    body = (line for line in lines if line[0] > layout.line and not line[1].startswith("#"))
    width = len(layout.header)
    rows = split_rows(body, layout.delimiter, width)
    separator = "|" if any("|" in line for _, line in lines) and layout.delimiter != "|" else ";"
    first_names: dict[str, str] = {}
    for number, cells in rows:
        if isinstance(cells, BadRecord):
            raise BadRecord(str(cells), number)
        cells = [cell.strip() for cell in cells]
        if not any(cells) or cells == layout.header:
            continue
        synonyms = layout.synonyms
        if not width or width - 1 in synonyms and layout.delimiter != ",":
            synonyms += tuple(range(width or 2, len(cells)))  # a cell each, to the row's end
        elif any(cells[width:]):
            raise BadRecord(
                f"the header has {width} cells but this row has {len(cells)}; "
                f"a cell with {layout.delimiter!r} in it needs double quotes",
                number,
            )
        cells += [""] * (max(width, 2) - len(cells))
        id, name = cells[layout.id], cells[layout.name]
        if not width and " " in id:
            raise BadRecord(f"{quote(id)} is no id; add a header with `id` and `name`", number)
        names, parents = (
            _items(cells, columns, separator) for columns in (synonyms, layout.parents)
        )
        if not synonyms and name:  # a name a row: an id's later rows are its synonyms
            name, names = first_names.setdefault(id, name), (name,)
        yield number, Term((id,), name, names, parents)


def _items(cells: list[str], columns: tuple[int, ...], separator: str) -> tuple[str, ...]:
    items = (
        item for k in columns for line in cells[k].split("\n") for item in line.split(separator)
    )
    return tuple(filter(None, map(str.strip, items)))


def _headed(top: list[Line]) -> _Layout | None:
    partial = None
    for number, line in top:
        for delimiter in _DELIMITERS:
            _, cells = next(split_rows([(number, line)], delimiter))
            if isinstance(cells, BadRecord) or len(cells) < 2:
                continue
            headings = [re.sub(r"[\W_]+", "", cell.lower()) for cell in cells]
            ids, names, synonyms, parents = (
                tuple(k for k, heading in enumerate(headings) if kind.fullmatch(heading))
                for kind in (_ID, _NAME, _SYNONYMS, _PARENTS)
            )
            if ids and names:
                header = [cell.strip() for cell in cells]
                return _Layout(delimiter, header, number, ids[0], names[0], synonyms, parents)
            if not partial and (ids or synonyms or "name" in headings):
                lacking, found = "name" if ids else "id", ", ".join(map(quote, cells[:12]))
                partial = BadRecord(f"the header has no `{lacking}` column (found {found})", number)
    if partial:
        raise partial
    return None


def _bare(lines: list[Line]) -> _Layout:
    number, line = next((line for line in lines if not line[1].startswith("#")), lines[0])
    delimiter = "\t" if "\t" in line else next((c for c in line if c in _DELIMITERS), None)
    if delimiter is None or line.lstrip().startswith(("<", "{", "[")):
        raise BadRecord("neither OBO nor a table with the columns id, name and synonyms", number)
    return _Layout(delimiter, [], 0)
