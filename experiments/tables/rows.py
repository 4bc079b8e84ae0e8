"""A row of a table of scores: one system on one task, over its seeds."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from statistics import fmean
from typing import Any

from experiments.runner import Job, Result
from experiments.tables.published import Figures
from experiments.tables.report import figures, signed, spread, table

METRICS = ("precision", "recall", "f1")  # micro averages
MEANS = ("macro_precision", "macro_recall", "f1_of_means")
MEASURE_NAMES = {"f1": "micro F1", "f1_of_means": "F of means"}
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
        return "dev" if self.paper and "test" not in self.paper else "test"

    @property
    def paper_measure(self) -> str:
        """Task B's is inferred: see averaging.py."""
        return "f1_of_means" if self.task == "B" else "f1"

    def scores(self, split: str, metric: str = "f1") -> list[float]:
        return [run[split][metric] for run in self.runs]

    def lead(self, split: str, measure: str = "f1") -> float | None:
        """Our mean less the paper's F."""
        if split in self.paper and self.runs:
            return fmean(self.scores(split, measure)) - self.paper[split][2]
        return None

    def as_dict(self) -> dict[str, Any]:
        return {
            "task": self.task,
            "model": self.model,
            "paper": {split: dict(zip(METRICS, values)) for split, values in self.paper.items()},
            "paper_measure": self.paper_measure,
            "runs": [{k: v for k, v in run.items() if k != "predictions"} for run in self.runs],
        }


def with_runs(rows: Sequence[Row], results: Mapping[str, Result]) -> list[Row]:
    """`results` is by job key."""
    return [replace(row, runs=[results[job.key] for job in row.jobs]) for row in rows]


def with_recorded_runs(rows: Sequence[Row], recorded: Iterable[Mapping[str, Any]]) -> list[Row]:
    """`recorded` is the rows of a result file."""
    runs = {(row["task"], row["model"]): row["runs"] for row in recorded}
    return [replace(row, runs=runs.get((row.task, row.model), ())) for row in rows]


def from_dict(recorded: Mapping[str, Any]) -> Row:
    """The reverse of `Row.as_dict`."""
    paper = {split: tuple(by.values()) for split, by in recorded["paper"].items()}
    return Row(recorded["task"], recorded["model"], paper, runs=recorded["runs"])


def score_tables(rows: Sequence[Row]) -> list[str]:
    """A heading and a table for each split and task, and then task B's other averages."""
    blocks = []
    for split, title in SPLITS.items():
        for task, header in _HEADERS.items():
            if lines := [_beside_paper(row, split) for row in rows if row.task == task]:
                blocks += [f"## {title}, task {task}", table(["Task", "Model", *header], lines)]
    header = ["Task", "Model", "Micro P", "Micro R", "Micro F1", "Macro F1"]
    for split, title in SPLITS.items():
        measured = [row for row in rows if row.task == "B" and row.runs]
        if lines := [_ours(row, split, *METRICS, "macro_f1") for row in measured]:
            blocks += [f"## {title}, task B's other averages", table(header, lines)]
    return blocks


_HEADERS = {
    "A": ["P", "R", "F1", "Published P / R / F1", "F1 − published"],
    "B": ["Mean P", "Mean R", "F of means", "Published P / R / F", "F of means − published"],
}


def _ours(row: Row, split: str, *metrics: str) -> list[str | None]:
    scores = [spread(row.scores(split, metric)) if row.runs else None for metric in metrics]
    return [row.task, row.model, *scores]


def _beside_paper(row: Row, split: str) -> list[str | None]:
    paper = figures(row.paper[split]) if split in row.paper else None
    lead = signed(row.lead(split, row.paper_measure))
    return [*_ours(row, split, *(METRICS if row.task == "A" else MEANS)), paper, lead]
