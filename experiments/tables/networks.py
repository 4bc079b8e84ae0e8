"""Sahu & Anand's Tables 3 to 6: the four networks on each kind of input."""

from functools import cache
from typing import Any

from experiments.fingerprint import data_digest
from experiments.runner import Job
from experiments.tables.neural import VECTORS, train_and_score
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
VECTORS_NOTE = (
    "The authors' 50-d skip-gram vectors are not available. WE here is their 25-d skip-gram and "
    "25-d CBOW vectors side by side, from the same PubMed text."
)
NOTES = {
    3: [],
    4: [
        VECTORS_NOTE,
        "The paper prints the same validation and test figures for NN+WE+CE on task B, "
        "probably by mistake.",
    ],
    5: [VECTORS_NOTE, "The paper gives validation figures only."],
    6: [
        "The paper's caption says random vectors and its text says zero vectors, so both stand "
        "beside the same published figures. It gives validation figures only."
    ],
}


def rows(number: int, seeds: int) -> list[Row]:
    published = dict(SAHU_ANAND[number])
    if number == 6:
        published |= {(t, m.replace("RV", "ZV")): values for (t, m), values in published.items()}
    return [
        Row(
            task,
            model,
            dict(zip(("dev", "test"), values)),
            [_job(task, model, seed, frozen=number == 5) for seed in range(seeds)],
        )
        for (task, model), values in published.items()
    ]


def report(number: int, measured: list[Row]) -> Report:
    notes = [method_note(len(measured[0].runs)), *NOTES[number]]
    blocks = [
        f"# Table {number}: {TITLES[number]}",
        f"Written by `make table{number}`. {' '.join(notes)}",
        *score_tables(measured),
    ]
    return Report(
        f"table{number}", blocks, {"notes": notes, "rows": [r.as_dict() for r in measured]}
    )


def method_note(seeds: int) -> str:
    over = f"mean ± sample standard deviation over {seeds} seeds" if seeds > 1 else "one seed"
    return (
        "Task A finds mentions; task B also gives their category. Exact match, micro-averaged, in "
        f"percent. Networks: the authors' splits, the epoch chosen on validation, {over}."
    )


def _job(task: str, model: str, seed: int, frozen: bool) -> Job:
    network, _, inputs = model.partition("+")
    settings = {"corpus": CORPORA[task], "encoder": ENCODERS[network], "seed": seed}
    settings |= INPUTS[inputs] | ({"freeze_words": True} if frozen else {})
    name = f"{model}{' frozen' * frozen}, task {task}, seed {seed}"
    cost = COSTS[ENCODERS[network]] + 20 * inputs.endswith("CE")
    return Job(name, train_and_score, settings, _data(CORPORA[task]), cost)


@cache
def _data(corpus: str) -> str:
    return data_digest(read(corpus), *load_vectors(VECTORS))
