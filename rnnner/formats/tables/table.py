"""What the writers of CSV, TSV, xlsx and Parquet are given."""

from collections.abc import Iterable, Sequence
from datetime import datetime, time
from importlib import import_module
from types import ModuleType
from typing import Any, NamedTuple

from rnnner.errors import RnnnerError
from rnnner.formats.reading.json_values import dumps


class Table(NamedTuple):
    names: Sequence[str]
    rows: Iterable[Sequence[Any]]  # with None for an empty cell
    types: Sequence[type] | None = None  # of the columns; None where they are the user's own
    schema: bytes | None = None  # Arrow's, of the first columns, if all rows came with the same


class Styled(NamedTuple):
    """A workbook's cell, with what its value does not show."""

    value: Any
    number_format: str
    link: str | None  # an address, or "#" and a place in the workbook


class Missing(str):
    """A sign that stands for no value, such as R's NA or Excel's #N/A."""


class SourceRow(tuple[tuple[str, Any], ...]):
    """A Document's `row`, with what Python's values cannot show."""

    schema: bytes | None = None  # of Parquet
    cells: Sequence[Any] = ()  # of a workbook, some of them `Styled`

    def styled(self) -> tuple[tuple[str, Any], ...]:
        return tuple((name, cell) for (name, _), cell in zip(self, self.cells)) or self


def cell_text(value: Any) -> str:
    """A cell as a spreadsheet would show it."""
    if isinstance(value, str):
        return value
    if isinstance(value, Styled):
        is_padded = type(value.value) is int and not value.number_format.strip("0")
        return cell_text(value.value).zfill(len(value.number_format) if is_padded else 0)
    if value is None or value != value:
        return ""
    if isinstance(value, datetime) and value.time() == time() and not value.tzinfo:
        return value.date().isoformat()
    return dumps(value) if isinstance(value, dict | list | tuple) else str(value)


def distinct(names: Sequence[str]) -> list[str]:
    """The names, with a number after any that is repeated."""
    taken: dict[str, None] = {}
    for name in names:
        numbered = (f"{name}_{n}" if n > 1 else name for n in range(1, len(names) + 2))
        taken[next(choice for choice in numbered if choice not in taken)] = None
    return [*taken]


def optional(module: str, extra: str, name: str = "") -> ModuleType:
    """A library that comes with an optional extra. `name` is the file that needs it."""
    try:
        return import_module(module)
    except ImportError:
        package = module.partition(".")[0]
        raise RnnnerError(
            f"{name}{': ' if name else ''}{extra} files need {package}: "
            f"pip install 'rnnner[{extra}]', or pip install {package}"
        ) from None
