"""Section 5's claim that acronyms and nested names dominate Bi-LSTM+WE's errors."""

from collections.abc import Mapping, Sequence
from statistics import fmean
from typing import Any

from experiments.tables.leakage import documents
from experiments.tables.predictions import unpack
from experiments.tables.report import spread, table
from experiments.tables.rows import Row
from rnnner.scoring.analysis import analyse
from rnnner.scoring.metrics import percent


def evidence(tables: Mapping[int, Sequence[Row]]) -> dict[str, list[dict[str, Any]]]:
    """By task, the analysis of each seed's test predictions."""
    found: dict[str, list[dict[str, Any]]] = {}
    for row in tables[4]:
        if row.model == "Bi-LSTM+WE":
            gold = documents(row.task, "test")
            for run in row.runs:
                pairs = list(zip(gold, unpack(run["predictions"]["test"], gold)))
                analysis = analyse(pairs, training=documents(row.task, "train")).as_dict()
                del analysis["errors"]  # they quote the corpus
                found.setdefault(row.task, []).append({"seed": run["seed"], **analysis})
    return found


def blocks(found: Mapping[str, list[dict[str, Any]]]) -> list[str]:
    tasks = [f"Task {task}" for task in found]
    first = next(iter(found.values()))[0]

    def shares(part: str) -> list[list[str]]:
        return [
            [
                name,
                *(
                    spread([percent(r[part][name], r["total"]) for r in runs])
                    for runs in found.values()
                ),
            ]
            for name in first[part]
        ]

    def recall(group: str, runs: list[dict[str, Any]]) -> str | None:
        gold = runs[0]["recall"][group]["gold"]
        return f"{spread([r['recall'][group]['recall'] for r in runs])} of {gold}" if gold else None

    totals = " and ".join(
        f"{fmean(run['total'] for run in runs):.0f} on task {task}" for task, runs in found.items()
    )
    return [
        "## Failure analysis",
        f"Bi-LSTM+WE on the test set. The mean number of errors is {totals}. A nested name is a "
        "prediction strictly inside or around the gold mention. Shares of the errors, in percent:",
        table(["Involves", *tasks], shares("causes")),
        table(["Kind", *tasks], shares("kinds")),
        "Recall by group of gold mentions, in percent, and the size of the group:",
        table(
            ["Mentions", *tasks],
            [[g, *(recall(g, runs) for runs in found.values())] for g in first["recall"]],
        ),
    ]
