"""Pictures of the figures in experiments/results."""

import json
from statistics import fmean
from typing import Any

import matplotlib.pyplot as plt
from matplotlib.figure import Figure

from experiments.tables.report import RESULTS
from experiments.tables.rows import MEASURE_NAMES

BIOBERT_F1 = 89.71  # published, on NCBI's test set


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
    bench, general = _read("bench"), _read("models")["models"]["general"]["scores"][0]
    (row,) = (r for r in _read("table4")["rows"] if (r["task"], r["model"]) == ("A", "Bi-LSTM+WE"))
    paper_f1 = fmean(run["test"]["f1"] for run in row["runs"])
    from_text = bench["transformer"]["words_per_second"]
    from_ids = bench["inference"]["tokens_per_second"]
    figure, axes = plt.subplots(figsize=(7.5, 4.2))
    axes.plot(from_text["bert"], BIOBERT_F1, "D", color="C1", label="published F1, measured speed")
    axes.plot(from_text["ours"], general["f1"], "o", color="C0", label="measured, from raw text")
    axes.plot(list(from_ids.values()), [paper_f1] * 3, "s", color="C2", label="measured, from ids")
    for text, x, y, shift in [
        ("BioBERT\n(timed as BERT-base)", from_text["bert"], BIOBERT_F1, (8, -12)),
        ("rnnner general", from_text["ours"], general["f1"], (-35, 9)),
        ("Bi-LSTM+WE in PyTorch, ONNX Runtime", from_ids["pytorch"], paper_f1, (-215, -3)),
        ("in rnnner", from_ids["ours"], paper_f1, (8, -3)),
    ]:
        axes.annotate(text, (x, y), shift, textcoords="offset points")
    axes.set(xscale="log", xlim=(50, 3e6), ylim=(78, 91), ylabel="F1 on NCBI's test set")
    axes.set_xlabel("words a second on one core")
    axes.legend(loc="center left", frameon=True)
    return figure
