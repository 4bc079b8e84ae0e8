"""What each part of the recipe adds, on development data."""

import json
from typing import Any

from experiments.models import recipes
from experiments.models.embed import learn_vectors
from experiments.models.gensim_vectors import learn_with_gensim
from experiments.models.recipes import DEVELOPMENT, gold_only, skipgram, vectors
from experiments.models.steps import Step, build, step
from experiments.pages import fill
from experiments.tables.report import RESULTS, table

COLUMNS = {"ncbi:held": "NCBI", "bc5cdr-disease:dev": "BC5CDR"}


def rows() -> dict[str, Step]:
    def plain(name: str, given: Step, **changes: Any) -> Step:
        return gold_only(name, DEVELOPMENT, vectors=given, genres=[], **changes)

    one_epoch = {"min_count": 4, "epochs": 1, "threads": 1}
    ours = step("vectors of one epoch", ".bin", learn_vectors, **one_epoch)
    theirs = step("gensim vectors", ".bin", learn_with_gensim, **one_epoch)
    base = plain("base", skipgram(False))
    apart = recipes.model("apart", DEVELOPMENT, init=base, agreement=0, rate=0, epochs=1)
    return {
        "`--recipe modern`, on skip-gram vectors": base,
        "the same without long forms": plain("short", skipgram(False), abbreviations=False),
        "the same without agreement": apart,
        "the same on one-epoch vectors from `rnnner embed`": plain("ours", ours),
        "the same on one-epoch vectors from gensim": plain("gensim", theirs),
        "\\+ `--positional` vectors": plain("positional", skipgram(True)),
        "\\+ subwords": plain("subwords", vectors(counts=False)),
        "\\+ counts in the lexicons": plain("counts", vectors()),
        "\\+ `--genres`": gold_only("genres", DEVELOPMENT),
        "\\+ lexicon matches and 120 units: a teacher": recipes.teacher(DEVELOPMENT, 0),
        "its student": recipes.student(DEVELOPMENT, 0),
        "the student, fine-tuned as `general`": recipes.tuned("general", DEVELOPMENT, 0),
        "the student, fine-tuned as `ncbi`": recipes.tuned("ncbi", DEVELOPMENT, 0),
    }


def run(processes: int | None) -> str:
    steps = rows()
    scores = {name: r["dev"] for name, r in zip(steps, build(list(steps.values()), processes))}
    lines = [
        [name, *(f"{f1[column]:.1f}" if column in f1 else None for column in COLUMNS)]
        for name, f1 in scores.items()
    ]
    (RESULTS / "ablation.json").write_text(json.dumps(scores, indent=1) + "\n")
    text = table(["Untyped F1", *COLUMNS.values()], lines)
    fill("models.md", {"ablation": text})
    return text
