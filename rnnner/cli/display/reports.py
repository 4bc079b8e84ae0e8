"""What the commands that print reports share."""

import json
from collections.abc import Iterable, Sequence
from typing import Any
from unicodedata import category

import click

json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
limit_option = click.option(
    "--limit",
    type=click.IntRange(min=0),
    metavar="N",
    help="List only the first N; 0 leaves just the summary.  [default: all]",
)


def printable(text: str) -> str:
    """Users' texts, ids and file names may hold line breaks and terminal escapes."""
    if text.isprintable():
        return text
    return "".join(c if c.isprintable() or category(c) == "Zs" else repr(c)[1:-1] for c in text)


def echo_json(report: object) -> None:
    click.echo(json.dumps(report, indent=2))


def echo_scores(title: str, rows: Iterable[tuple[str, dict[str, Any]]]) -> None:
    """A table of named `Counts.as_dict()`."""
    columns = ("precision", "recall", "f1", "gold", "predicted", "correct")
    echo_table((title, *columns), ([name, *map(row.get, columns)] for name, row in rows))


def echo_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    """Columns of text to the left, of numbers to the right; floats with two decimals."""
    rows = list(rows)
    numeric = [any(isinstance(row[i], int | float) for row in rows) for i in range(len(header))]
    lines = [[_cell(value) for value in row] for row in [header, *rows]]
    widths = [max(map(len, column)) for column in zip(*lines)]
    for line in lines:
        cells = (c.rjust(w) if n else c.ljust(w) for c, w, n in zip(line, widths, numeric))
        click.echo("  ".join(cells).rstrip())


def _cell(value: object) -> str:
    return f"{value:.2f}" if isinstance(value, float) else printable(str(value))
