"""The tables of a Markdown page as CSV, to compute with, and as LaTeX, to print."""

import csv
import io
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

_NUMBER = r"[-+]?\d[\d,]*(?:\.\d+)?"
_FIGURES = re.compile(rf"(?:{_NUMBER}|–)(?:(?: ± | / | to ){_NUMBER}| / –)*")
_LATEX = {char: f"\\{char}" for char in "&%$#_{}"} | {
    "\\": r"\textbackslash{}",
    "~": r"\textasciitilde{}",
    "^": r"\textasciicircum{}",
    "<": "$<$",
    ">": "$>$",
    "±": r"$\pm$",
    "−": "$-$",
    "–": "--",
    "ğ": r"\u{g}",
    "`": "",
}


class Table(NamedTuple):
    heading: str
    header: list[str]
    rows: list[list[str]]


def tables_of(blocks: Sequence[str]) -> Iterator[Table]:
    heading = ""
    for block in blocks:
        if block.startswith("#"):
            heading = block.lstrip("# ")
        elif block.startswith("| "):
            header, _, *rows = (
                [cell.strip() for cell in line[1:-1].split(" | ")] for line in block.splitlines()
            )
            yield Table(heading, header, rows)


def as_csv(blocks: Sequence[str]) -> str:
    """All the page's tables, one under another, with one number in a cell."""
    records = [
        {"Section": heading}
        | {name: value for pair in zip(header, row) for name, value in _numbers(*pair)}
        for heading, header, rows in tables_of(blocks)
        for row in rows
    ]
    text = io.StringIO()
    names = list(dict.fromkeys(name for record in records for name in record))
    writer = csv.DictWriter(text, names, lineterminator="\n")
    writer.writeheader()
    writer.writerows(records)
    return text.getvalue()


def _numbers(name: str, cell: str) -> Iterator[tuple[str, str]]:
    """A cell's columns: "81.4 ± 1.2" under F1 is F1 and F1 sd; "80 / 73" under P / R is P and R."""
    name = name.replace("`", "").replace("−", "minus") or "Row"
    if not _FIGURES.fullmatch(cell):
        yield name, cell.replace("`", "")
        return
    values = [v.replace(",", "").lstrip("+") for v in re.split(" ± | / | to ", cell)]
    if " / " in cell:
        first, *others = name.split(" / ")
        stem = first[: first.rfind(" ") + 1]
        names = [first, *(part if " " in part else stem + part for part in others)]
        if len(names) != len(values):
            names, values = [name], [cell]
    else:
        names = [f"{name} from", f"{name} to"] if " to " in cell else [name, f"{name} sd"]
    yield from ((name, value) for name, value in zip(names, values) if value != "–")


def as_latex(blocks: Sequence[str]) -> str:
    title, lines = blocks[0].lstrip("# "), [r"% Needs \usepackage{booktabs,adjustbox}"]
    for heading, header, rows in tables_of(blocks):
        numeric = (all(map(_FIGURES.fullmatch, column)) for column in zip(*rows))
        lines += [
            "",
            r"\begin{table}",
            r"\centering",
            rf"\caption{{{_latex(title if heading == title else f'{title}. {heading}')}}}",
            r"\begin{adjustbox}{max width=\linewidth}",
            rf"\begin{{tabular}}{{{''.join('r' if right else 'l' for right in numeric)}}}",
            r"\toprule",
            _latex_row(header),
            r"\midrule",
            *map(_latex_row, rows),
            r"\bottomrule",
            r"\end{tabular}",
            r"\end{adjustbox}",
            r"\end{table}",
        ]
    return "\n".join(lines) + "\n"


def _latex_row(cells: Sequence[str]) -> str:
    return " & ".join(map(_latex, cells)) + r" \\"


def _latex(text: str) -> str:
    return re.sub(r"(?<![\w-])-(?=\d)", "−", text).translate(str.maketrans(_LATEX))
