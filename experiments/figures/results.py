"""Pictures of the figures in experiments/results."""

import json
from statistics import fmean
from typing import Any

import matplotlib.pyplot as plt
from matplotlib.figure import Figure

from experiments.tables.report import RESULTS
from experiments.tables.rows import MEASURE_NAMES

BIOBERT_F1 = 89.71  # published, on NCBI's test set
_POINTS = {  # each one's label, and where that stands
    "ours": ("rnnner", (7, 3), "left"),
    "dictionary": ("Aho-Corasick", (-7, 3), "right"),
    "spacy": ("spaCy's NER", (7, 3), "left"),
    "bert": ("BERT-base,\nfloat32", (0, -28), "center"),
    "bert int8": ("BERT-base, int8", (7, 3), "left"),
}


def _read(name: str) -> Any:
    return json.loads((RESULTS / f"{name}.json").read_text("utf-8"))


def against_paper() -> Figure:
    scored = _read("table3")["rows"] + _read("table4")["rows"]
    frozen = [row | {"model": f"{row['model']}, frozen"} for row in _read("table5")["rows"]]
    panels = [
        ("Tables 3 and 4, task A", "test", [row for row in scored if row["task"] == "A"]),
        ("Tables 3 and 4, task B", "test", [row for row in scored if row["task"] == "B"]),
        ("Tables 5 and 6, task A", "dev", frozen + _read("table6")["rows"]),
    ]
    figure, panes = plt.subplots(1, 3, figsize=(12, 4.6))
    for axes, (title, split, rows) in zip(panes, panels):
        measure = rows[0]["paper_measure"]
        for y, row in enumerate(rows):
            f1 = [run[split][measure] for run in row["runs"]]
            axes.plot(f1, [y] * len(f1), "|-", color="C0", label="each seed")
            axes.plot(fmean(f1), y, "o", color="C0", label="our mean")
            axes.plot(row["paper"][split]["f1"], y, "D", color="C1", label="published")
            if measure != "f1":
                micro = fmean(run[split]["f1"] for run in row["runs"])
                axes.plot(micro, y, "o", color="0.5", fillstyle="none", label="our micro F1")
        axes.set_yticks(range(len(rows)), [row["model"] for row in rows])
        scored_on = "test" if split == "test" else "validation"
        inferred = " (inferred to be the paper's)" * (measure != "f1")
        axes.set(title=title, xlabel=f"{scored_on} {MEASURE_NAMES[measure]}{inferred}")
        axes.invert_yaxis()
        axes.grid(alpha=0.25)
    figure.legend(handles=panes[1].lines[:4], loc="outside lower center", ncols=4)
    return figure


def learning_curves() -> Figure:
    figure, (left, right) = plt.subplots(1, 2, figsize=(9, 3.6))
    rows = [r for r in _read("table4")["rows"] if r["task"] == "A" and r["model"].endswith("+WE")]
    for k, row in enumerate(rows):
        for run in row["runs"]:
            epochs = [point["epoch"] for point in run["curve"]]
            style: Any = {"color": f"C{k}", "label": None if run["seed"] else row["model"], "lw": 1}
            left.semilogy(epochs, [point["loss"] for point in run["curve"]], **style)
            right.plot(epochs, [point["dev_f1"] for point in run["curve"]], **style)
            right.plot(run["epoch"], run["dev"]["f1"], "o", color=f"C{k}", markersize=4)
    left.set(xlabel="epoch", ylabel="training loss a sentence", title="Task A, a line a seed")
    right.set(xlabel="epoch", ylabel="validation F1", title="A dot marks the epoch kept")
    left.legend()
    return figure


def accuracy_and_speed() -> Figure:
    measured = _read("bench")["raw_text"]
    figure, axes = plt.subplots(figsize=(8, 4.4))
    for side, (name, shift, align) in _POINTS.items():
        x = measured["words_per_second"][side]
        is_scored = side in measured["f1"]
        y = measured["f1"][side]["ncbi:test"] if is_scored else BIOBERT_F1
        axes.plot(x, y, "o" if is_scored else "D", color="C0" if is_scored else "C1")
        axes.annotate(name, (x, y), shift, textcoords="offset points", ha=align)
    axes.set(xscale="log", xlim=(50, 2e7), ylabel="F1 on NCBI's test set")
    axes.set_xlabel("words a second on one core")
    axes.margins(y=0.12)
    labels = ["both measured", "speed measured; F1 as published for BioBERT"]
    axes.legend([axes.lines[0], axes.lines[-1]], labels, loc="lower left", frameon=True)
    return figure
