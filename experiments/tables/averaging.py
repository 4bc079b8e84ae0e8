"""Which average the paper's task B figures are. It does not say, so three checks infer it."""

from collections.abc import Iterable, Sequence
from statistics import fmean, harmonic_mean
from typing import Any

from experiments.tables.published import SAHU_ANAND
from experiments.tables.report import Report, figures, table
from experiments.tables.rows import MEANS, METRICS
from rnnner.datasets.fetch import fetch
from rnnner.formats import ReadOptions
from rnnner.scoring.conlleval import read_conlleval
from rnnner.scoring.metrics import score_pairs

Pair = tuple[float, float]  # precision and recall, in percent

OUTPUTS = {
    "A": ["sahu-anand/results/nn_test_res_100d_cbow_wu_4"],
    "B": [f"sahu-anand/multi_results/rnn_test_res_100d_cbow_wu_{n}" for n in range(1, 5)],
}
TEST_MENTIONS = {"A": 954, "B": 956}  # in the authors' files
ANY_COUNT = range(300, 2601)
SAMPLED_COUNT = range(850, 1001)  # their task B script scores a new sample of sentences each time


def published(task: str, splits: slice = slice(1, 2)) -> list[tuple[Any, ...]]:
    """The distinct figures of Tables 3 and 4; by default, those for the test set."""
    rows = (SAHU_ANAND[3] | SAHU_ANAND[4]).items()
    return sorted({each for (t, _), both in rows if t == task for each in both[splits]})


def rounds_to(part: int, whole: int, percent: float) -> bool:
    return abs(100 * part / whole - percent) <= 0.005 + 1e-9


def recall_fits(recall: float, gold: int) -> bool:
    """Whether some whole number of correct mentions, out of `gold`, gives this recall."""
    return rounds_to(round(recall * gold / 100), gold, recall)


def pair_fits(pair: Pair, golds: Iterable[int]) -> bool:
    """Whether one number of correct mentions gives both figures, for any count in `golds`."""
    precision, recall = pair
    corrects = (round(recall * gold / 100) for gold in golds if recall_fits(recall, gold))
    return any(rounds_to(n, round(100 * n / precision), precision) for n in corrects)


def chance(pairs: Sequence[Pair], golds: Sequence[int]) -> float:
    """How many of the pairs fit on average once both figures are moved by up to a point."""
    moves = [(dp / 100, dr / 100) for dp in range(-99, 100, 22) for dr in range(-95, 100, 10)]
    return fmean(sum(pair_fits((p + dp, r + dr), golds) for p, r in pairs) for dp, dr in moves)


def whole_numbers(task: str) -> dict[str, Any]:
    pairs = [(precision, recall) for precision, recall, _ in published(task)]
    recalls = {recall for _, recall in pairs}
    fitting = {gold: sum(recall_fits(recall, gold) for recall in recalls) for gold in ANY_COUNT}
    best = max(fitting, key=fitting.__getitem__)
    return {
        "recalls": len(recalls),
        "test_mentions": TEST_MENTIONS[task],
        "fit_test_mentions": fitting[TEST_MENTIONS[task]],
        "fit_by_chance": len(recalls) * TEST_MENTIONS[task] / 10_000,
        "best_count": best,
        "fit_best_count": fitting[best],
        "pairs": len(pairs),
        "pairs_fit": sum(pair_fits(pair, SAMPLED_COUNT) for pair in pairs),
        "pairs_fit_by_chance": chance(pairs, SAMPLED_COUNT),
    }


def score_output(file: str) -> dict[str, Any]:
    return score_pairs(zip(*read_conlleval(fetch(file), ReadOptions()))).as_dict()


def evidence() -> dict[str, Any]:
    return {
        "outputs": [
            {"task": task, "file": file, **score_output(file)}
            for task, files in OUTPUTS.items()
            for file in files
        ],
        "whole_numbers": {task: whole_numbers(task) for task in OUTPUTS},
        "largest_departure_from_2pr": max(
            abs(f - harmonic_mean([p, r])) for p, r, f in published("B", slice(None))
        ),
    }


def report() -> Report:
    found = evidence()
    blocks = [
        "# Which average the paper's task B figures are",
        "Written by `make averaging`, which trains nothing. The paper does not say how it averages "
        "over the four categories. These checks ask whether its figures can be micro averages, or "
        "are the *F of means*: 2PR / (P + R), where P and R are each the mean over categories.",
        *_output_blocks(found["outputs"]),
        *_whole_number_blocks(found["whole_numbers"]),
        "## F follows from P and R",
        "The largest difference between a published task B F and 2PR / (P + R) of the P and R "
        f"beside it is {found['largest_departure_from_2pr']:.3f}. The mean of the categories' F1 "
        "(macro F1, in the first table) is under no such constraint.",
    ]
    return Report("averaging", blocks, found)


def _output_blocks(outputs: list[dict[str, Any]]) -> list[str]:
    lines = [
        [o["task"], f"`{o['file'].rpartition('/')[2]}`", o["gold"], figures(o[m] for m in METRICS)]
        + ([figures(o[m] for m in MEANS), o["macro_f1"]] if o["task"] == "B" else [None, None])
        for o in outputs
    ]
    header = ["Task", "File", "Gold mentions", "Micro P / R / F1", "Mean P / mean R / F of means"]
    rows = [(task, f"{network}+WE") for task in OUTPUTS for network in ("NN", "Bi-RNN")]
    return [
        "## The authors' own output, scored both ways",
        "These are test predictions from the authors' repository. The files' names say that they "
        "used 100-d CBOW vectors, so they are not the runs in the paper.",
        table([*header, "Macro F1"], lines),
        "The paper's test figures for the two networks that the released code has:",
        table(
            ["Task", "Model", "Published P / R / F"],
            [[*row, figures(SAHU_ANAND[4][row][1])] for row in rows],
        ),
    ]


def _whole_number_blocks(by_task: dict[str, dict[str, Any]]) -> list[str]:
    def row(label: str, pattern: str) -> list[str]:
        return [label, *(pattern.format(**found) for found in by_task.values())]

    header = ["", *(f"Task {task}" for task in by_task)]
    return [
        "## Whole numbers",
        "A micro recall is a whole number divided by the count of gold mentions; it *fits* a count "
        "if some whole number gives it to two decimals. Task A has one category, so it is the "
        "control. The figures are the distinct test recalls of Tables 3 and 4.",
        table(
            header,
            [
                row("Mentions in the authors' test file", "{test_mentions}"),
                row("Recalls that fit that count", "{fit_test_mentions} of {recalls}"),
                row("Expected by chance", "{fit_by_chance:.1f}"),
                row(
                    f"Most that fit any count from {ANY_COUNT[0]} to {ANY_COUNT[-1]:,}",
                    "{fit_best_count}, at {best_count:,}",
                ),
            ],
        ),
        "That check assumes one count for all rows, but the task B outputs above each have their "
        "own: the authors' script scores a new random sample of the test sentences each time. So "
        f"the next check lets each row have any count from {SAMPLED_COUNT[0]} to "
        f"{SAMPLED_COUNT[-1]:,}, and asks for one number of correct mentions that gives both its "
        "precision and its recall. Every micro average with such a count passes, but so do most "
        "arbitrary figures.",
        table(
            header,
            [
                row("Rows that fit", "{pairs_fit} of {pairs}"),
                row("Expected by chance", "{pairs_fit_by_chance:.1f}"),
            ],
        ),
    ]
