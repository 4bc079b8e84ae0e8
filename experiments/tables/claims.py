"""What the runs of Tables 3 to 6 say about the paper."""

from collections.abc import Mapping, Sequence
from typing import Any

from experiments.tables import contrasts, failures, leakage
from experiments.tables.networks import VECTORS_NOTE, method_note
from experiments.tables.report import Report, signed, table
from experiments.tables.rows import Row

UNDER, OVER = 1.5, 3.0  # F1 points from the paper


def outliers(tables: Mapping[int, Sequence[Row]]) -> list[dict[str, Any]]:
    return [
        {"table": number, "task": row.task, "model": row.model, "split": split, "lead": lead}
        for number, rows in tables.items()
        for row in rows
        for split in row.paper
        if (lead := row.lead(split)) is not None and not -UNDER <= lead <= OVER
    ]


def cut_short(tables: Mapping[int, Sequence[Row]]) -> list[dict[str, Any]]:
    """The runs that met the epoch limit before their patience ran out."""
    return [
        {"table": number, "task": row.task, "model": row.model, "seed": run["seed"]}
        | {"epoch": run["epoch"]}
        for number, rows in tables.items()
        for row in rows
        for run in row.runs
        if len(run["curve"]) - run["epoch"] < run["config"]["patience"]
    ]


def report(tables: Mapping[int, Sequence[Row]]) -> Report:
    far = outliers(tables)
    data: dict[str, Any] = {
        "claims": contrasts.evidence(tables),
        "under": [row for row in far if row["lead"] < 0],
        "over": [row for row in far if row["lead"] > 0],
        "cut_short": cut_short(tables),
        "leakage": leakage.evidence(tables),
        "failures": failures.evidence(tables),
    }
    blocks = [
        "# The evidence on the paper's claims",
        f"Written by `make claims`. {method_note(len(tables[4][0].runs))} {VECTORS_NOTE}",
        *contrasts.blocks(data["claims"]),
        f"## Rows more than {UNDER:g} F1 under the paper",
        _listing(data["under"], "Split", "F1 − published"),
        f"## Rows more than {OVER:g} F1 over the paper",
        _listing(data["over"], "Split", "F1 − published"),
        "## Runs that the epoch limit stopped",
        _listing(data["cut_short"], "Seed", "Epoch chosen"),
        *leakage.blocks(data["leakage"]),
        *failures.blocks(data["failures"]),
    ]
    return Report("claims", blocks, data)


def _listing(rows: list[dict[str, Any]], *columns: str) -> str:
    lines = [[signed(v) if k == "lead" else v for k, v in row.items()] for row in rows]
    return table(["Table", "Task", "Model", *columns], lines) if rows else "None."
