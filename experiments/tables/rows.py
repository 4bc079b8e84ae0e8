"""A row of a table of scores: one system on one task, over its seeds."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from statistics import fmean
from typing import Any

from experiments.runner import Job, Result
from experiments.tables.published import Figures
from experiments.tables.report import figures, signed, spread, table

METRICS = ("precision", "recall", "f1")
SPLITS = {"test": "Test set", "dev": "Validation set"}


@dataclass(frozen=True)
class Row:
    task: str
    model: str
    paper: Mapping[str, Figures]  # by split
    jobs: Sequence[Job] = ()
    runs: Sequence[Result] = field(default=(), repr=False)

    @property
    def main_split(self) -> str:
        """Where the paper compares this row with others."""
        return "test" if "test" in self.paper else "dev"

    def scores(self, split: str, metric: str = "f1") -> list[float]:
        return [run[split][metric] for run in self.runs]

    def lead(self, split: str) -> float | None:
        """Our mean F1 less the paper's."""
        if split in self.paper and self.runs:
            return fmean(self.scores(split)) - self.paper[split][2]
        return None

    def as_dict(self) -> dict[str, Any]:
        return {
            "task": self.task,
            "model": self.model,
            "paper": {split: dict(zip(METRICS, values)) for split, values in self.paper.items()},
            "runs": [{k: v for k, v in run.items() if k != "predictions"} for run in self.runs],
        }


def with_runs(rows: Sequence[Row], results: Mapping[str, Result]) -> list[Row]:
    """`results` is by job key."""
    return [replace(row, runs=[results[job.key] for job in row.jobs]) for row in rows]


def score_tables(rows: Sequence[Row]) -> list[str]:
    """A heading and a table for each split."""
    header = ["Task", "Model", "P", "R", "F1", "Published P / R / F1", "F1 − published"]
    with_macro = any(row.task == "B" for row in rows)
    blocks = []
    for split, title in SPLITS.items():
        lines = []
        for row in rows:
            ours = [spread(row.scores(split, m)) if row.runs else None for m in METRICS]
            paper = figures(row.paper[split]) if split in row.paper else None
            line = [row.task, row.model, *ours, paper, signed(row.lead(split))]
            if with_macro:
                typed = row.task == "B" and row.runs
                line.append(spread(row.scores(split, "macro_f1")) if typed else None)
            lines.append(line)
        blocks += [f"## {title}", table(header + ["Macro F1"] * with_macro, lines)]
    return blocks
