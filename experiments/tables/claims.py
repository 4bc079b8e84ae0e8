"""What the runs of Tables 3 to 6 say about the paper."""

from collections.abc import Mapping, Sequence
from typing import Any

from experiments.tables import contrasts, failures, leakage
from experiments.tables.networks import method_notes, written_by
from experiments.tables.report import Report, signed, table
from experiments.tables.rows import Row
from rnnner.errors import RnnnerError

UNDER, OVER = 1.5, 3.0  # F1 points from the paper


def outliers(tables: Mapping[int, Sequence[Row]], like_for_like: bool) -> dict[str, list[dict]]:
    """The rows far `under` and `over` the paper, on its own measure or else in micro F1."""
    found: dict[str, list[dict]] = {"under": [], "over": []}
    for number, row in ((n, each) for n, rows in tables.items() for each in rows):
        for split in row.paper:
            lead = row.lead(split, row.paper_measure if like_for_like else "f1")
            if lead is not None and not -UNDER <= lead <= OVER:
                place = {"table": number, "task": row.task, "model": row.model, "split": split}
                micro = {"micro_lead": row.lead(split)} if like_for_like else {}
                found["under" if lead < 0 else "over"].append({**place, "lead": lead, **micro})
    return found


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


def from_predictions(tables: Mapping[int, Sequence[Row]]) -> dict[str, Any]:
    """The evidence that needs each run's predictions, which the result files do not hold."""
    return {"leakage": leakage.evidence(tables), "failures": failures.evidence(tables)}


def check_same_runs(tables: Mapping[int, Sequence[Row]], analyses: Mapping[str, Any]) -> None:
    """Recorded analyses may stand only beside the runs that they were made from."""
    leads = {
        (number, row.task, row.model): row.lead(row.main_split)
        for number, rows in tables.items()
        for row in rows
    }
    for r in analyses["leakage"]["rows"]:
        if leads[r["table"], r["task"], r["model"]] != r["lead"]:
            raise RnnnerError(
                f"table{r['table']}.json holds other runs than claims.json was made from; "
                "restore it, or run `make claims`"
            )


def report(
    tables: Mapping[int, Sequence[Row]], analyses: Mapping[str, Any], vectors: str
) -> Report:
    """`analyses` holds what `from_predictions` returns."""
    far = outliers(tables, like_for_like=True)
    data: dict[str, Any] = {
        "claims": contrasts.evidence(tables),
        **outliers(tables, like_for_like=False),
        "like_for_like": far,
        "cut_short": cut_short(tables),
        "leakage": analyses["leakage"],
        "failures": analyses["failures"],
    }
    blocks = [
        "# The evidence on the paper's claims",
        " ".join([written_by("claims", vectors), *method_notes(tables[4], vectors)]),
        *contrasts.blocks(data["claims"]),
        f"## Rows more than {UNDER:g} under the paper, on its measure",
        _listing(far["under"], "Split", *leakage.LEADS),
        f"## Rows more than {OVER:g} over the paper, on its measure",
        _listing(far["over"], "Split", *leakage.LEADS),
        "## Runs that the epoch limit stopped",
        _listing(data["cut_short"], "Seed", "Epoch chosen"),
        *leakage.blocks(data["leakage"], tables),
        *failures.blocks(data["failures"]),
    ]
    return Report("claims", blocks, data)


def _listing(rows: list[dict[str, Any]], *columns: str) -> str:
    lines = [[signed(v) if k.endswith("lead") else v for k, v in row.items()] for row in rows]
    return table(["Table", "Task", "Model", *columns], lines) if rows else "None."
