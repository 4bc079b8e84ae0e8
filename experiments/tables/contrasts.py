"""The paper's claims, each as differences between rows, judged against the spread over seeds."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from statistics import fmean, variance
from typing import Any, NamedTuple

import numpy as np
from scipy import stats

from experiments.tables.report import signed, table
from experiments.tables.rows import Row

RNNS = ("Bi-RNN", "Bi-GRU", "Bi-LSTM")
NETWORKS = ("NN", *RNNS)
INPUTS = ("CE", "WE", "WE+CE")
VERDICTS = ("for", "against", "undecided")


class Contrast(NamedTuple):
    """The paper holds that `better` beats `worse`."""

    claim: str
    better: Row
    worse: Row

    @property
    def split(self) -> str:
        return self.better.main_split


def contrasts(tables: Mapping[int, Sequence[Row]]) -> Iterator[Contrast]:
    main = {(row.task, row.model): row for row in (*tables[3], *tables[4])}

    def between(claim: str, pairs: list[tuple[str, str]]) -> Iterator[Contrast]:
        return (Contrast(claim, main[t, a], main[t, b]) for t in "AB" for a, b in pairs)

    yield from between(
        "RNNs beat the window network",
        [(f"{rnn}+{inputs}", f"NN+{inputs}") for inputs in INPUTS for rnn in RNNS],
    )
    for rival in NETWORKS[:-1]:  # to be best is to beat each, not their mean
        pairs = [(f"Bi-LSTM+{inputs}", f"{rival}+{inputs}") for inputs in INPUTS]
        yield from between(f"Bi-LSTM is best: it beats {rival}", pairs)
    yield from between("WE alone beats WE+CE", [(f"{n}+WE", f"{n}+WE+CE") for n in NETWORKS])
    frozen = {row.model.partition("+")[0]: row for row in tables[5]}
    for row in tables[6]:
        claim = "Updating the vectors matters more than pre-training them"
        yield Contrast(claim, row, frozen[row.model.partition("+")[0]])


def difference(a: Sequence[float], b: Sequence[float]) -> dict[str, Any]:
    """mean(a) - mean(b), with Welch's 95% interval. One seed gives no interval."""
    mean = fmean(a) - fmean(b)
    if min(len(a), len(b)) < 2:
        return {"difference": mean, "interval": None, "verdict": "undecided"}
    va, vb = variance(a) / len(a), variance(b) / len(b)
    half = 0.0
    if va + vb:
        freedom = (va + vb) ** 2 / (va**2 / (len(a) - 1) + vb**2 / (len(b) - 1))
        half = float(stats.t.ppf(0.975, freedom) * (va + vb) ** 0.5)
    verdict = "for" if mean > half else "against" if mean < -half else "undecided"
    return {"difference": mean, "interval": [mean - half, mean + half], "verdict": verdict}


def evidence(tables: Mapping[int, Sequence[Row]]) -> list[dict[str, Any]]:
    """For each claim and task: every contrast, and their mean, taken seed by seed."""
    groups: dict[tuple[str, str], list[Contrast]] = {}
    for contrast in contrasts(tables):
        groups.setdefault((contrast.claim, contrast.better.task), []).append(contrast)
    found = []
    for (claim, task), group in groups.items():
        each = [
            {
                "better": c.better.model,
                "worse": c.worse.model + (" frozen" if c.worse in tables[5] else ""),
                **_judge([c]),
            }
            for c in group
        ]
        found.append({"claim": claim, "task": task, "mean": _judge(group), "contrasts": each})
    return found


def _judge(group: Sequence[Contrast]) -> dict[str, Any]:
    """The mean difference in micro F1 and, under `like_for_like`, on the paper's measure."""

    def on(measure: str) -> dict[str, Any]:
        better = np.mean([c.better.scores(c.split, measure) for c in group], axis=0)
        worse = np.mean([c.worse.scores(c.split, measure) for c in group], axis=0)
        return difference(better.tolist(), worse.tolist())

    published = fmean(c.better.paper[c.split][2] - c.worse.paper[c.split][2] for c in group)
    return {"published": published, **on("f1"), "like_for_like": on(group[0].better.paper_measure)}


def blocks(found: list[dict[str, Any]]) -> list[str]:
    header = ["Published", "Ours", "95% interval", "Evidence", "Micro F1"]
    summary = []
    details: dict[str, list] = {}
    for group in found:
        claim, task, each = group["claim"], group["task"], group["contrasts"]
        tally = Counter(contrast["like_for_like"]["verdict"] for contrast in each)
        counts = " / ".join(str(tally[verdict]) for verdict in VERDICTS)
        summary.append([claim, task, *_cells(group["mean"]), counts])
        lines = [[task, f"{c['better']} − {c['worse']}", *_cells(c)] for c in each]
        details.setdefault(claim, []).extend(lines)
    result = [
        "## The claims",
        "Each figure is a difference between two rows, signed so that the claim predicts a "
        "positive one: on the test set, or on validation for the last claim. *Ours* is on the "
        "paper's measure, which is micro F1 on task A and the F of means on task B. *Micro F1* "
        "repeats the difference and the evidence in micro F1. Intervals are Welch's, over seeds; "
        "they leave out the choice of test set, and are not corrected for their number. The first "
        "table averages each claim's contrasts, seed by seed.",
        table(["Claim", "Task", *header, "Contrasts " + " / ".join(VERDICTS)], summary),
    ]
    for claim, lines in details.items():
        result += [f"### {claim}", table(["Task", "Contrast", *header], lines)]
    return result


def interval(found: Mapping[str, Any]) -> str | None:
    return found["interval"] and " to ".join(map(signed, found["interval"]))


def _cells(c: Mapping[str, Any]) -> list[str | None]:
    ours, micro = c["like_for_like"], f"{signed(c['difference'])}, {c['verdict']}"
    return [
        signed(c["published"]),
        signed(ours["difference"]),
        interval(ours),
        ours["verdict"],
        micro,
    ]
