"""A result as a Markdown page, its tables as CSV and LaTeX, and a JSON file of every run."""

import json
from collections.abc import Iterable, Sequence
from pathlib import Path
from statistics import fmean, stdev
from typing import Any, NamedTuple

from experiments.fingerprint import ROOT
from experiments.tables import exports
from rnnner.files import atomic_write

RESULTS = ROOT / "experiments" / "results"
NONE = "–"


class Report(NamedTuple):
    name: str
    blocks: list[str]  # of Markdown
    data: dict[str, Any]

    @property
    def markdown(self) -> str:
        return "\n\n".join(self.blocks) + "\n"

    def save(self, folder: Path) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        forms = {
            "md": self.markdown,
            "json": _json(self.data) + "\n",
            "csv": exports.as_csv(self.blocks),
            "tex": exports.as_latex(self.blocks),
        }
        for suffix, text in forms.items():
            with atomic_write(folder / f"{self.name}.{suffix}") as file:
                file.write(text.encode())


def file_stem(name: str) -> str:
    """What the result files of a name on the command line are called."""
    return f"table{name}" if name.isdigit() else name.replace("corpus", "corpus-tables")


def table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    """A Markdown table, padded so that it also reads in a terminal."""
    cells = [list(header), *([_cell(value) for value in row] for row in rows)]
    widths = [max(3, *map(len, column)) for column in zip(*cells, strict=True)]
    cells.insert(1, ["-" * width for width in widths])
    return "\n".join(f"| {' | '.join(map(str.ljust, row, widths))} |" for row in cells)


def spread(values: Sequence[float]) -> str:
    """The mean, and the sample standard deviation if there is one."""
    return f"{fmean(values):.2f}" + (f" ± {stdev(values):.2f}" if len(values) > 1 else "")


def signed(value: float | None) -> str:
    return NONE if value is None else f"{value:+.2f}"


def figures(values: Iterable[float | None]) -> str:
    return " / ".join(NONE if value is None else f"{value:.2f}" for value in values)


def _cell(value: object) -> str:
    if value is None:
        return NONE
    if isinstance(value, int):
        return f"{value:,}"
    return f"{value:.2f}" if isinstance(value, float) else str(value)


def _json(value: Any, depth: int = 0) -> str:
    """Indented down to the fields of a run, which take a line each."""
    if depth == 5 or not isinstance(value, dict | list) or not value:
        return json.dumps(value, ensure_ascii=False)
    if isinstance(value, dict):
        items, ends = [f"{json.dumps(k)}: {_json(v, depth + 1)}" for k, v in value.items()], "{}"
    else:
        items, ends = [_json(item, depth + 1) for item in value], "[]"
    lines = ",\n".join(" " * (depth + 1) + item for item in items)
    return f"{ends[0]}\n{lines}\n{' ' * depth}{ends[1]}"
