"""Sahu & Anand's Tables 3 to 6: the four networks on each kind of input."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from experiments.fingerprint import data_digest
from experiments.runner import Job
from experiments.tables.neural import train_and_score
from experiments.tables.published import SAHU_ANAND
from experiments.tables.report import Report
from experiments.tables.rows import Row, score_tables
from rnnner.datasets.inputs import read
from rnnner.datasets.vectors import load_vectors

CORPORA = {"A": "paper-a", "B": "paper-b"}
ENCODERS = {"NN": "nn", "Bi-RNN": "rnn", "Bi-GRU": "gru", "Bi-LSTM": "lstm"}
INPUTS: dict[str, dict[str, Any]] = {
    "CE": {"features": "ce", "patience": 10},
    "WE": {"features": "we"},
    "WE+CE": {"features": "we+ce"},
    "RV": {"features": "we", "word_init": "random"},
    "ZV": {"features": "we", "word_init": "zero"},
}
COSTS = {"nn": 10, "rnn": 15, "gru": 30, "lstm": 40}  # roughly, in seconds

TITLES = {
    3: "character-level embeddings (CE)",
    4: "word vectors (WE), alone and with character-level embeddings",
    5: "word vectors that are not updated",
    6: "word vectors that start random (RV) or zero (ZV)",
}
MEASURE_NOTE = (
    "On task B the paper stands beside the *F of means*: 2PR / (P + R), where P and R are each "
    "the mean over the four categories. That the paper uses this measure is an inference, which "
    "`make averaging` checks. Micro figures count all mentions together, and macro F1 is the mean "
    "of the categories' F1."
)
DEFAULT_VECTORS = "paper"
VECTORS_NOTES = {
    "paper": "WE is the authors' 25-d skip-gram and 25-d CBOW vectors side by side, not the 50-d "
    "skip-gram vectors of the paper, which `VECTORS=paper-50d` selects.",
    "paper-50d": "WE is the authors' 50-d skip-gram vectors.",
}
NOTES = {
    3: [],
    4: [
        "The paper prints the same validation and test figures for NN+WE+CE on task B, "
        "probably by mistake.",
    ],
    5: ["The paper gives validation figures only."],
    6: [
        "The paper's caption says random vectors and its text says zero vectors, so both stand "
        "beside the same published figures. It gives validation figures only."
    ],
}


def rows(number: int, seeds: int, vectors: str = DEFAULT_VECTORS) -> list[Row]:
    published = dict(SAHU_ANAND[number])
    if number == 6:
        published |= {(t, m.replace("RV", "ZV")): values for (t, m), values in published.items()}
    return [
        Row(
            task,
            model,
            dict(zip(("dev", "test"), values)),
            [_job(task, model, seed, vectors, frozen=number == 5) for seed in range(seeds)],
        )
        for (task, model), values in published.items()
    ]


def report(number: int, measured: list[Row], vectors: str) -> Report:
    notes = [*method_notes(measured, vectors), *NOTES[number]]
    blocks = [
        f"# Table {number}: {TITLES[number]}",
        " ".join([written_by(f"table{number}", vectors), *notes]),
        *score_tables(measured),
    ]
    return Report(
        f"table{number}", blocks, {"notes": notes, "rows": [r.as_dict() for r in measured]}
    )


def written_by(target: str, vectors: str, default: str = DEFAULT_VECTORS) -> str:
    return f"Written by `make {target}{f' VECTORS={vectors}' * (vectors != default)}`."


def method_notes(measured: Sequence[Row], vectors: str) -> list[str]:
    seeds = over(len(measured[0].runs))
    notes = [
        "Task A finds mentions; task B also gives their category. Exact match, in percent. "
        f"Networks: the authors' splits, the epoch chosen on validation micro F1, {seeds}."
    ]
    if any(row.task == "B" for row in measured):
        notes.append(MEASURE_NOTE)
    if any("WE" in row.model for row in measured):
        notes.append(vectors_note(vectors))
    return notes


def vectors_note(vectors: str) -> str:
    return VECTORS_NOTES.get(vectors, f"WE is the vectors of `{vectors}`.")


def over(seeds: int) -> str:
    return f"mean ± sample standard deviation over {seeds} seeds" if seeds > 1 else "one seed"


def settings_of(model: str) -> dict[str, Any]:
    """The changes to `Config.paper()` that a row's name stands for."""
    network, _, inputs = model.partition("+")
    return {"encoder": ENCODERS[network], **INPUTS[inputs]}


def cost_of(model: str) -> int:
    return COSTS[settings_of(model)["encoder"]] + 20 * model.endswith("CE")


def _job(task: str, model: str, seed: int, vectors: str, frozen: bool) -> Job:
    settings = {"corpus": CORPORA[task], **settings_of(model), "seed": seed}
    settings |= {"freeze_words": True} if frozen else {}
    settings |= {"vectors": vectors} if "+WE" in model else {}
    name = f"{model}{' frozen' * frozen}, task {task}, seed {seed}"
    data = _data(CORPORA[task], settings.get("vectors"))
    return Job(name, train_and_score, settings, data, cost_of(model))


@cache
def _data(corpus: str, vectors: str | None) -> str:
    return data_digest(read(corpus), *(load_vectors(vectors) if vectors else ()))
