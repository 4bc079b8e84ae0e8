"""A user's list of names: a file with one on each line, or the names themselves.

A tab and a concept's id may follow a name.
"""

import os
import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from rnnner.errors import RnnnerError
from rnnner.formats.reading import lists

Entry = str | tuple[str, str | None]
Names = str | os.PathLike[str] | Iterable[Entry] | Mapping[str, str | None]

MOST_NAMES = 1_000_000  # Mondo has about 130,000 names and synonyms

_ID = r"(?:[A-Za-z]\w*:[A-Za-z]*\d[\d.]*|[CDcd]\d{6}(?:\d{3})?)"
# As a spreadsheet or an editor may have saved it: a comma, a semicolon or spaces for the tab.
_UNTABBED = re.compile(rf'(?:[,;] *| )("?{_ID}(?:\|{_ID})*"?)[,;]*$|[,;](-)$')
_LONGEST_IDS = 200  # characters
_NAME, _CONCEPT = "(?:name|text|term|mention)s?", "(?:concept|id|concept.id)"
_HEADING = re.compile(rf"\W*(?:{_NAME}\W+{_CONCEPT}|{_CONCEPT}\W+{_NAME})\W*(?:[\t,;].*)?", re.I)
_TITLE_LINES = 10  # that may stand above a heading


class Listed(NamedTuple):
    name: str
    concept: str | None  # as it is written
    place: str  # for a message


def read_list(names: Names) -> list[Listed]:
    """A lone string is a file's path, never a list of its letters."""
    if isinstance(names, str | os.PathLike):
        if not os.path.exists(names):
            raise RnnnerError(f"{names}: no such file of names")
        lines = lists.list_lines(os.fspath(names))
        source, unit = os.fspath(names), "line"
    else:
        lines = [(n, line) for n, line in enumerate(list_lines(names), 1) if line.strip()]
        source, unit = "the list of names", "item"
    if len(lines) > MOST_NAMES:
        raise RnnnerError(f"{source}: has {len(lines):,} names; the limit is {MOST_NAMES:,}")
    top = enumerate(lines[:_TITLE_LINES], 1)
    del lines[: next((k for k, (_, line) in top if _HEADING.fullmatch(line[:_LONGEST_IDS])), 0)]
    listed = [Listed(*_cells(line), f"{source}, {unit} {number}") for number, line in lines]
    for name, concept, place in listed:
        if concept and not name:
            raise RnnnerError(f"{place}: there is no name before the concept {concept!r}")
    return [entry for entry in listed if entry.name]


def listed_names(names: Names) -> list[str]:
    return [entry.name for entry in read_list(names)]


def list_lines(names: Iterable[Entry] | Mapping[str, str | None]) -> tuple[str, ...]:
    """Names that are given in Python, as the lines of a file."""
    if not isinstance(names, Iterable):
        raise RnnnerError(f"names must be a file's path or a list of strings, not {names!r}")
    return tuple(map(_line, names.items() if isinstance(names, Mapping) else names))


def _line(entry: object) -> str:
    match entry:
        case str():
            return entry
        case (str(name), str() | None as concept):
            return f"{name}\t{concept or ''}"
    raise RnnnerError(f"a name must be a string, or a pair of a name and an id, not {entry!r}")


def _cells(line: str) -> tuple[str, str | None]:
    """Cells after the second, such as the concept's name, are the user's own notes."""
    line = line.rstrip()
    if "\t" in line.lstrip():
        name, concept = line.lstrip().split("\t")[:2]
    elif match := _UNTABBED.search(line, max(0, len(line) - _LONGEST_IDS)):
        name, concept = line[: match.start()], match[1] or match[2]
    else:
        name, concept = line, ""
    name, concept = _unquoted(name.strip().rstrip(",;")), _unquoted(concept.strip())
    has_other_cell = concept or line.startswith("\t")  # alone, an id may be a synonym
    if has_other_cell and re.fullmatch(_ID, name) and not re.fullmatch(_ID, concept):
        name, concept = concept, name
    return name, concept or None


def _unquoted(cell: str) -> str:
    is_quoted = len(cell) > 1 and cell[0] == cell[-1] == '"'
    return cell[1:-1].replace('""', '"').strip() if is_quoted else cell
