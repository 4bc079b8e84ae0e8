"""Fresh figures beside the committed ones, to show at once whether they reproduce."""

import json
import subprocess
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from statistics import fmean, variance
from typing import Any, NamedTuple

from scipy import stats

from experiments.tables.report import Report, signed, spread, table
from experiments.tables.rows import MEASURE_NAMES, from_dict

SAME, WITHIN, OUTSIDE = "identical", "within the seeds' spread", "OUTSIDE the seeds' spread"
_ROUNDING = 1e-9


class Line(NamedTuple):
    task: str
    model: str
    split: str
    measure: str


class Earlier(NamedTuple):
    label: str
    data: dict[str, Any]


def earlier(path: Path) -> Earlier | None:
    """A result file as git's HEAD has it, so that a second quick look has the same reference."""
    with suppress(OSError, subprocess.CalledProcessError):
        command = ["git", "show", f"HEAD:./{path.name}"]
        shown = subprocess.run(command, cwd=path.parent, capture_output=True, check=True)
        return Earlier("Committed", json.loads(shown.stdout))
    return Earlier("Previous", json.loads(path.read_bytes())) if path.is_file() else None


def beside(report: Report, old: Earlier) -> list[str]:
    """A Markdown section that compares the report's main figures with the earlier ones."""
    name, label = report.name, old.label.lower()
    fresh, before = _scores(report.data), _scores(old.data)
    if not (shared := [line for line in fresh if line in before]):
        same = json.loads(json.dumps(report.data)) == old.data
        return [f"The fresh {name}.json {'equals' if same else 'differs from'} the {label} one."]
    lines = []
    for line in shared:
        new, kept = fresh[line], before[line]
        peers = [runs for other, runs in before.items() if other.measure == line.measure]
        figures = [_with_count(new), _with_count(kept), signed(fmean(new) - fmean(kept))]
        lines.append([*line[:3], MEASURE_NAMES[line.measure], *figures, verdict(new, kept, peers)])
    header = ["Task", "Model", "Split", "Measure", "Fresh", old.label, "Difference", "Verdict"]
    blocks = [
        f"## Fresh figures beside the {label} {name}.json",
        table(header, lines),
        f"*{SAME.capitalize()}* means that each seed in both gave the same score. The spread is a "
        "95% interval, so about one figure in twenty falls outside it by chance.",
    ]
    return blocks


def verdict(new: list[float], kept: list[float], peers: list[list[float]]) -> str | None:
    """A t test. Three seeds say little of a row's variance, so it is pooled over `peers`."""
    if all(abs(a - b) < _ROUNDING for a, b in zip(new, kept)):
        return SAME
    if len(kept) < 2:
        return None
    seeded = [runs for runs in peers if len(runs) > 1]
    freedom = sum(len(runs) - 1 for runs in seeded)
    pooled = sum((len(runs) - 1) * variance(runs) for runs in seeded) / freedom
    half = stats.t.ppf(0.975, freedom) * (pooled * (1 / len(new) + 1 / len(kept))) ** 0.5
    return WITHIN if abs(fmean(new) - fmean(kept)) <= half else OUTSIDE


def _scores(data: Mapping[str, Any]) -> dict[Line, list[float]]:
    """Each seed's score, on the split where the paper compares the row."""
    found = {}
    for each in data.get("rows", ()):
        if "runs" in each:
            row = from_dict(each)
            split = row.main_split
            for measure in dict.fromkeys([row.paper_measure, "f1"]):
                found[Line(row.task, row.model, split, measure)] = row.scores(split, measure)
    for each in data.get("cross_validation", ()):
        if "pooled" in each:
            line = Line("A", f"CRF, order {each['order']}", f"folds of {each['corpus']}", "f1")
            found[line] = [each["pooled"]["f1"]]
    return found


def _with_count(scores: list[float]) -> str:
    return f"{spread(scores)} ({len(scores)} run{'s' * (len(scores) > 1)})"
