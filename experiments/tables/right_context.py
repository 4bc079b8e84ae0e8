"""How much of our lead over the paper goes when a network sees no words to the right.

The authors' released RNN reverses its input's features, not its words, so both passes run forwards.
"""

from collections.abc import Sequence
from dataclasses import replace

from experiments.tables import networks
from experiments.tables.contrasts import difference, interval
from experiments.tables.left_only import train_left_only
from experiments.tables.report import Report, signed, spread, table
from experiments.tables.rows import MEASURE_NAMES, SPLITS, Row

MODELS = ("Bi-RNN+CE", "Bi-RNN+WE", "Bi-LSTM+WE", "Bi-RNN+WE+CE")
LEFT_ONLY = ", left only"
NOTE = (
    "*Both ways* is the row of Table 3 or 4. *Left only* is the same network with its "
    "right-to-left pass silenced, which imitates the authors' released RNN: that reverses the "
    "features of each word instead of the order of the words. It has two forward passes of 100 "
    "units, where this has one. The interval is Welch's, over seeds."
)


def rows(seeds: int, vectors: str) -> list[Row]:
    """Each row of the tables, followed by its twin with no right context."""
    tables = networks.rows(3, seeds, vectors) + networks.rows(4, seeds, vectors)
    chosen = sorted((row for row in tables if row.model in MODELS), key=lambda row: row.task)
    return [each for row in chosen for each in (row, _left_only(row))]


def report(measured: Sequence[Row], vectors: str) -> Report:
    notes = [NOTE, *networks.method_notes(measured, vectors)]
    header = ["Task", "Model", "Measure", "Published", "Both ways", "Left only"]
    header += ["Both − published", "Left − published", "Left − both", "95% interval"]
    header += ["Micro F1, both ways", "Micro F1, left only"]
    blocks = [
        "# The recurrent networks without right context",
        " ".join([networks.written_by("right-context", vectors), *notes]),
    ]
    for split, title in SPLITS.items():
        lines = [_line(both, left, split) for both, left in zip(measured[::2], measured[1::2])]
        blocks += [f"## {title}", table(header, lines)]
    return Report(
        "right-context", blocks, {"notes": notes, "rows": [r.as_dict() for r in measured]}
    )


def _left_only(row: Row) -> Row:
    jobs = [replace(j, name=j.name + LEFT_ONLY, function=train_left_only) for j in row.jobs]
    return replace(row, model=row.model + LEFT_ONLY, jobs=jobs)


def _line(both: Row, left: Row, split: str) -> list[object]:
    measure = both.paper_measure
    change = difference(left.scores(split, measure), both.scores(split, measure))
    return [
        *(both.task, both.model, MEASURE_NAMES[measure], both.paper[split][2]),
        *(spread(row.scores(split, measure)) for row in (both, left)),
        *(signed(row.lead(split, measure)) for row in (both, left)),
        *(signed(change["difference"]), interval(change)),
        *(spread(row.scores(split)) for row in (both, left)),
    ]
