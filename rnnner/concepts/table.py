"""Vocabularies as tables: a row holds an id, a name, and perhaps synonyms and parents."""

import re
from ast import literal_eval
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import NamedTuple

from rnnner.concepts.term import Term
from rnnner.formats.reading.faults import BadRecord, quote
from rnnner.formats.reading.source import Line
from rnnner.formats.tables.cells import split_rows
from rnnner.formats.tables.columns import plain_name
from rnnner.formats.tables.table import Missing

_DELIMITERS = "\t,;|"
_HEADER_WITHIN = 40  # lines: a title and notes may stand above it
_SPACED = re.compile(r"([A-Z]\d\w[\w.]{,5}) +(?=[^\s,;|])")  # ICD-10-CM's own list of codes
_PYTHON_LIST = re.compile(r"""\[(['"]|\]$)""")
# Headings, as `plain_name` spells them. For the id and the name, in order of preference.
_IDS = (
    "conceptid",
    "(concept|term|disease|class|mesh|hpo|mondo)?(id|identifier|code)|curie|cui",
    r"(icd\d*(cm)?|diagnosis|diag|dx|orpha|omim|snomed(ct)?|ncit|condition)(id|code|number)"
    r"|icd\d*(cm)?|doid|sctid|mimnumber|(descriptor|unique)(ui|id)|iri|uri",
)
_NAMES = (
    "(preferred|pref|concept|disease|term|canonical|class)?(name|label|term)|disease",
    r"(icd\d*(cm)?|long|full|code|diagnosis|preferred|descriptor|condition|disorder|display)?"
    "(name|label|title|desc|description)|display|diagnosis|condition|disorder",
    "short(name|title|desc|description)",
)
_SYNONYMS = (
    r"(has)?(exact|other|disease|concept|term|listof)?(synonym|alias|abbreviation|acronym)(e?s)?"
    r"(list|names?)?\d*|(entry|alt(ernat(e|ive))?|other|inclusion)(term|name|label)s?|alsoknownas"
)
_LOOSE = "(has)?(related|broad|narrow)(er)?synonyms?"
_PARENTS = "parents?(ids?|codes?)?|isa|subclassof"
# A heading, and the values under it that mark a row as no longer in use.
_RETIRED = {
    "(is)?(obsolete|deprecated|retired|inactive)": "true|t|yes|y|x|1(.0)?|obsolete|deprecated",
    "(is)?(active|current)": "false|f|no|n|0(.0)?",
    "(concept|term)?status": "(obsolete|deprecated|retired|inactive|deleted|withdrawn).*",
    "invalidreason": "[du]",  # OMOP's
}


class _Layout(NamedTuple):
    delimiter: str
    header: list[str]  # empty if there is none
    line: int  # of the header, or 0
    id: int = 0
    name: int = 1

    def under(self, heading: str) -> list[int]:
        return [k for k, name in enumerate(self.header) if re.fullmatch(heading, plain_name(name))]


def table_terms(lines: list[Line], warnings: list[str]) -> Iterator[tuple[int, Term]]:
    """Each current row's term, with its line. Without a header: the id, the name, then synonyms."""
    if all(_SPACED.match(line) and "\t" not in line for _, line in lines):
        lines = [(number, _SPACED.sub("\\1\t", line, count=1)) for number, line in lines]
    layout = _headed(lines[:_HEADER_WITHIN]) or _bare(lines)
    width = len(layout.header)
    synonyms, loose, parents = map(layout.under, (_SYNONYMS, _LOOSE, _PARENTS))
    runs_on = not width or width - 1 in synonyms and layout.delimiter != ","  # a synonym a cell
    rows = [*_rows(lines, layout, runs_on)]
    lists = [[*(cells[k] for k in synonyms), *cells[width or 2 :]] for _, cells in rows]
    listed = "".join([cell for cells in lists for cell in cells if not _PYTHON_LIST.match(cell)])
    separator = "|" if "|" in listed or any("|" in c[k] for _, c in rows for k in loose) else ";"
    # With no surer sign, a comma may part two names, or stand within "Diabetes, Type 2".
    plural = [k for k in layout.under(".*(s|list)") if [k] == synonyms]
    if may_be_commas := bool(plural) and "," in listed and separator not in listed:
        column = quote(layout.header[plural[0]])
        warnings.append(f"the commas in {column} were read both ways; part its names with |")
    first_names: dict[str, str] = {}
    for (number, cells), own in zip(rows, lists):
        id, (name, *others) = (
            cells[layout.id],
            _items([cells[layout.name].replace("\n", " ")], "|") or [""],
        )
        if not width and " " in id:
            raise BadRecord(f"{quote(id)} is no id; add a header with `id` and `name`", number)
        names, related = _items(own, separator), _items((cells[k] for k in loose), separator)
        related += _items(own, ",") if may_be_commas else []
        if not own and name:  # a name a row: an id's later rows are its synonyms
            name, names = first_names.setdefault(id, name), [name]
        above = _items((cells[k] for k in parents), "|;,")
        yield number, Term((id,), name, (*others, *names), tuple(above), tuple(related))


def _rows(lines: list[Line], layout: _Layout, runs_on: bool) -> Iterator[tuple[int, list[str]]]:
    """The current rows, each at least as wide as the header."""
    body = (line for line in lines if line[0] > layout.line and not line[1].startswith("#"))
    width = len(layout.header)
    retired = [(k, values) for heading, values in _RETIRED.items() for k in layout.under(heading)]
    for number, cells in split_rows(body, layout.delimiter, width):
        if isinstance(cells, BadRecord):
            raise BadRecord(str(cells), number)
        cells = ["" if type(cell) is Missing else cell.strip() for cell in cells]
        if not any(cells) or cells == layout.header:
            continue
        if any(cells[width:]) and not runs_on:
            raise BadRecord(
                f"the header has {width} cells but this row has {len(cells)}; "
                f"a cell with {layout.delimiter!r} in it needs double quotes",
                number,
            )
        cells += [""] * (max(width, 2) - len(cells))
        is_retired = any(re.fullmatch(values, cells[k], re.I) for k, values in retired)
        if not (is_retired or cells[layout.name].lower().startswith("obsolete ")):
            yield number, cells


def _items(cells: Iterable[str], separators: str) -> list[str]:
    """A cell may also be a list as pandas saves it, or have an item on each line."""
    items: list[str] = []
    for cell in cells:
        parts = re.split(f"[\n{separators}]", cell)
        if _PYTHON_LIST.match(cell):
            with suppress(ValueError, SyntaxError, TypeError, RecursionError, MemoryError):
                parts = [*map(str, literal_eval(cell))]
        items += filter(None, map(str.strip, parts))
    return items


def _headed(top: list[Line]) -> _Layout | None:
    partial = None
    for number, line in top:
        for delimiter in _DELIMITERS:
            _, cells = next(split_rows([(number, line)], delimiter))
            if isinstance(cells, BadRecord) or len(cells) < 2:
                continue
            layout = _Layout(delimiter, [cell.strip() for cell in cells], number)
            ids, names = (
                [k for kind in kinds for k in layout.under(kind)] for kinds in (_IDS, _NAMES)
            )
            if ids and names:
                return layout._replace(id=ids[0], name=names[0])
            if not partial and (ids or layout.under(f"{_SYNONYMS}|name")):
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
