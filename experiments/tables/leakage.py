"""Ways in which the authors' files could inflate a score, and the scores without them."""

import re
from collections.abc import Mapping, Sequence
from functools import cache
from statistics import fmean
from typing import Any

from experiments.tables.networks import CORPORA
from experiments.tables.predictions import unpack
from experiments.tables.report import signed, table
from experiments.tables.rows import Row
from rnnner.datasets.inputs import read
from rnnner.scoring.metrics import score_pairs
from rnnner.text.document import Document

MARKUP = re.compile(r"category=|SpecificDisease|DiseaseClass|CompositeMention")
LEADS = ("Paper's measure − published", "Micro F1 − published")
CHECKS = {
    "shared": "Without shared sentences",
    "markup": "Without markup sentences",
    "training and PubMed": "Training and PubMed words",
    "training": "Training words",
}


@cache
def documents(task: str, split: str) -> list[Document]:
    return list(read(f"{CORPORA[task]}:{split}"))


def suspects(held_out: Sequence[Document], training: Sequence[Document]) -> dict[str, set[int]]:
    """The sentences that training also has, case aside, and those with the corpus's markup."""
    seen = {document.text.lower() for document in training}
    return {
        "shared": {i for i, document in enumerate(held_out) if document.text.lower() in seen},
        "markup": {i for i, document in enumerate(held_out) if MARKUP.search(document.text)},
    }


def changes(
    row: Row, split: str, gold: Sequence[Document], dropped: Mapping[str, set[int]]
) -> dict[str, float]:
    """How far each check moves the row's mean F1."""

    def change(name: str, without: set[int]) -> float:
        runs = (zip(gold, unpack(run["predictions"][name], gold)) for run in row.runs)
        kept = ([pair for i, pair in enumerate(pairs) if i not in without] for pairs in runs)
        return fmean(score_pairs(pairs).f1 for pairs in kept) - fmean(row.scores(split))

    found = {check: change(split, sentences) for check, sentences in dropped.items()}
    for check in CHECKS:
        if f"{split}, {check}" in row.runs[0]["predictions"]:
            found[check] = change(f"{split}, {check}", set())
    return found


def evidence(tables: Mapping[int, Sequence[Row]]) -> dict[str, Any]:
    dropped = {
        (task, split): suspects(documents(task, split), documents(task, "train"))
        for task in CORPORA
        for split in ("dev", "test")
    }
    sentences = [
        {
            "task": task,
            "split": split,
            "check": check,
            "sentences": len(indices),
            "mentions": sum(len(documents(task, split)[i].mentions) for i in indices),
        }
        for (task, split), checks in dropped.items()
        for check, indices in checks.items()
    ]
    rows = []
    for number, measured in tables.items():
        for row in measured:
            split = row.main_split
            moved = changes(row, split, documents(row.task, split), dropped[row.task, split])
            rows.append(
                {"table": number, "task": row.task, "model": row.model, "split": split}
                | {"lead": row.lead(split), "changes": moved}
            )
    return {"sentences": sentences, "rows": rows}


def blocks(found: Mapping[str, Any], tables: Mapping[int, Sequence[Row]]) -> list[str]:
    rows = {(number, row.task, row.model): row for number in tables for row in tables[number]}
    lines = []
    for r in found["rows"]:
        row, split = rows[r["table"], r["task"], r["model"]], r["split"]
        figures = [row.lead(split, row.paper_measure), row.lead(split)]
        figures += [r["changes"].get(check) for check in CHECKS]
        lines.append([r["table"], row.task, row.model, split, *map(signed, figures)])
    return [
        "## Leakage",
        "A *shared* sentence is also in the training file, case aside. A *markup* sentence holds "
        "remains of the corpus's `<category=…>` tags, which can give away a mention.",
        table(
            ["Task", "Split", "Check", "Sentences", "Their mentions"],
            [list(line.values()) for line in found["sentences"]],
        ),
        "The last four columns are the change in mean micro F1 under each check. The authors' "
        "vocabulary covers all three splits of task A; the last two checks read each word outside "
        "a smaller one as unknown. "
        "*Training and PubMed words* leaves out the words that have a row only because a held-out "
        "set holds them, which is the leak. *Training words* also gives up the fair gain from "
        "pre-training, so it is a bound. Both apply to models on pre-trained words alone.",
        table(["Table", "Task", "Model", "Split", *LEADS, *CHECKS.values()], lines),
    ]
