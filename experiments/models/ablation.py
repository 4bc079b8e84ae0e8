"""What each part of the recipes adds, on development data."""

import json
from statistics import fmean

from experiments.models import recipes
from experiments.models.embed import learn_vectors
from experiments.models.gensim_vectors import learn_with_gensim
from experiments.models.steps import Step, build, step
from experiments.pages import fill
from experiments.tables.report import RESULTS, table

COLUMNS = {"ncbi:dev": "NCBI dev", "bc5cdr-disease:dev-100": "BC5CDR dev, last 100"}


def rows() -> dict[str, list[Step]]:
    def plain(label: str, **changes: object) -> list[Step]:
        settings = {"vectors": recipes.vectors(), "untyped": True, "epochs": 10} | changes
        return [recipes.model("ablation", "ncbi", label, **settings)]

    one_epoch = {"min_count": 4, "epochs": 1, "threads": 1}
    ours = step("vectors of one epoch", ".bin", learn_vectors, **one_epoch)
    theirs = step("gensim vectors", ".bin", learn_with_gensim, **one_epoch)
    (base,) = plain("base")
    alone = {"vectors": recipes.vectors(), "hidden": recipes.HIDDEN["general"], "epochs": 8}
    found = {
        "`--recipe modern` on NCBI": [base],
        "the same without long forms": plain("short", abbreviations=False),
        "the same without agreement": plain(
            "apart", vectors=None, init=base, agreement=0, rate=0, epochs=1
        ),
        "the same on one-epoch vectors from `rnnner embed`": plain("ours", vectors=ours),
        "the same on one-epoch vectors from gensim": plain("gensim", vectors=theirs),
        "`general`: gold data alone": [recipes.model("ablation", "general", "gold", **alone)],
    }
    for kind in recipes.TRAIN:
        found |= {
            f"`{kind}`: a teacher": [recipes.teacher(kind, s) for s in range(recipes.TEACHERS)],
            f"`{kind}`: the teachers' vote": [recipes.labelled(kind)],
            f"`{kind}`: the student": [recipes.student(kind, 0)],
            f"`{kind}`: the student, fine-tuned": [recipes.tuned(kind, 0, with_dev=False)],
        }
    return found


def run(processes: int | None) -> str:
    steps = rows()
    results = iter(build([one for group in steps.values() for one in group], processes))
    scores = {name: [next(results)["dev"] for _ in group] for name, group in steps.items()}
    lines = [
        [name, *(f"{fmean(r[c] for r in runs):.1f}" if c in runs[0] else None for c in COLUMNS)]
        for name, runs in scores.items()
    ]
    (RESULTS / "ablation.json").write_text(json.dumps(scores, indent=1) + "\n")
    text = table(["Untyped F1", *COLUMNS.values()], lines)
    fill("models.md", {"ablation": text})
    return text
