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
    yield from between(
        "Bi-LSTM is best",
        [(f"Bi-LSTM+{inputs}", f"{net}+{inputs}") for inputs in INPUTS for net in NETWORKS[:-1]],
    )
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
                "published": c.better.paper[c.split][2] - c.worse.paper[c.split][2],
                **difference(c.better.scores(c.split), c.worse.scores(c.split)),
            }
            for c in group
        ]
        better = np.mean([c.better.scores(c.split) for c in group], axis=0).tolist()
        worse = np.mean([c.worse.scores(c.split) for c in group], axis=0).tolist()
        mean = {"published": fmean(c["published"] for c in each), **difference(better, worse)}
        found.append({"claim": claim, "task": task, "mean": mean, "contrasts": each})
    return found


def blocks(found: list[dict[str, Any]]) -> list[str]:
    header = ["Published", "Ours", "95% interval", "Evidence"]
    summary = []
    details: dict[str, list] = {}
    for group in found:
        claim, task, each = group["claim"], group["task"], group["contrasts"]
        tally = Counter(contrast["verdict"] for contrast in each)
        counts = " / ".join(str(tally[verdict]) for verdict in VERDICTS)
        summary.append([claim, task, *_cells(group["mean"]), counts])
        lines = [[task, f"{c['better']} − {c['worse']}", *_cells(c)] for c in each]
        details.setdefault(claim, []).extend(lines)
    result = [
        "## The claims",
        "Differences in F1, signed so that the claim predicts a positive one: on the test set, or "
        "on validation for the last claim. Intervals are Welch's, over seeds; they leave out the "
        "choice of test set, and are not corrected for their number. The first table averages "
        "each claim's contrasts, seed by seed.",
        table(["Claim", "Task", *header, "Contrasts " + " / ".join(VERDICTS)], summary),
    ]
    for claim, lines in details.items():
        result += [f"### {claim}", table(["Task", "Contrast", *header], lines)]
    return result


def _cells(c: Mapping[str, Any]) -> list[str | None]:
    interval = c["interval"] and " to ".join(map(signed, c["interval"]))
    return [signed(c["published"]), signed(c["difference"]), interval, c["verdict"]]
