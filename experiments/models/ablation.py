"""What each step of the recipe adds, on development data."""

import json

from experiments.models import recipes
from experiments.models.calibration import best_temperature, cooled
from experiments.models.data import documents
from experiments.models.fit import in_eight_bits, scores_on
from experiments.models.recipes import DEVELOPMENT, LEAST_SCORE, from_scratch
from experiments.models.steps import Step, build
from experiments.pages import fill
from experiments.tables.report import RESULTS, table

COLUMNS = dict(zip(DEVELOPMENT.dev, ("NCBI", "BC5CDR", "BioRED", "BioCreative VIII")))
_GENERAL = "The student, fine-tuned as `general`"


def rows() -> dict[str, Step]:
    return {
        "The corpora alone": from_scratch("bare", DEVELOPMENT, lexicon=None, epochs=7),
        "A teacher: with the lexicon, and its names in the sentences": recipes.teacher(
            DEVELOPMENT, 0
        ),
        "The student of four teachers": recipes.student(DEVELOPMENT, 0),
        "The student, fine-tuned as `ncbi`": recipes.tuned("ncbi", DEVELOPMENT, 0),
        _GENERAL: recipes.tuned("general", DEVELOPMENT, 0),
    }


def run(processes: int | None) -> str:
    steps = rows()
    scores = {name: r["dev"] for name, r in zip(steps, build(list(steps.values()), processes))}
    rounded, least = in_eight_bits(steps[_GENERAL].file), LEAST_SCORE["general"]
    temperature = best_temperature(rounded, documents(*DEVELOPMENT.dev))
    shipped = cooled(in_eight_bits(steps[_GENERAL].file, least), temperature)
    scores["The same with 8-bit products"] = scores_on(DEVELOPMENT.dev, rounded)
    scores[f"The same without scores under {least}"] = scores_on(DEVELOPMENT.dev, shipped)
    lines = [
        [name, *(f"{f1[column]:.2f}" if column in f1 else None for column in COLUMNS)]
        for name, f1 in scores.items()
    ]
    (RESULTS / "ablation.json").write_text(json.dumps(scores, indent=1) + "\n")
    text = table(["Untyped F1", *COLUMNS.values()], lines)
    fill("models.md", {"ablation": text})
    return text
