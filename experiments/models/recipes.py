"""How the bundled models are made.

    unlabelled text ─ vectors ─ teachers (with lexicons) ─ labels ─ student ─ fine-tuned on gold

The teachers know MEDIC and the Disease Ontology; a student knows only what their labels show it.
"""

from typing import Any

from experiments.models.choose import choose
from experiments.models.embed import learn_vectors
from experiments.models.fit import fit
from experiments.models.label import label
from experiments.models.steps import Step, step

TRAIN = {
    "general": ["ncbi:train", "bc5cdr-disease:train", "bc5cdr-disease:dev-400"],
    "ncbi": ["ncbi:train"],
}
DEV = {"general": ["ncbi:dev", "bc5cdr-disease:dev-100"], "ncbi": ["ncbi:dev"]}
TEST = {"general": ["ncbi:test", "bc5cdr-disease:test"], "ncbi": ["ncbi:test"]}
LEXICONS = ["medic", "disease-ontology"]
TEACHERS = 3
HIDDEN = {"general": 80, "ncbi": 96}  # the default model is the one that must be fastest
STUDENT: dict[str, Any] = {
    "epochs": 2,
    "batch_size": 32,
    "dropout": 0.2,
    "freeze_words": False,
    "word_rate": 8.0,  # on a batch's mean loss
    "average": 0.3,
}
TUNING: dict[str, Any] = {"epochs": 3, "rate": 0.001}


def model(name: str, kind: str, label: str, **settings: Any) -> Step:
    given = {"corpora": TRAIN[kind], "dev": DEV[kind], "untyped": kind == "general"} | settings
    return step(f"{kind} {name} {label}", ".rnnner", fit, **given)


def vectors() -> Step:
    return step("vectors", ".bin", learn_vectors, min_count=4)


def teacher(kind: str, seed: int) -> Step:
    if kind == "general":
        start = {"vectors": vectors(), "lexicons": LEXICONS, "hidden": 128, "epochs": 8}
    else:
        start = {"init": teacher("general", seed), "rate": 0.003, "epochs": 5}
    return model("teacher", kind, str(seed), seed=seed, **start)


def labelled(kind: str) -> Step:
    held_out = DEV["general"] + TEST["general"]
    first = teacher("general", 0)
    text = step("excerpts", ".jsonl", choose, teacher=first, held_out=held_out, words=3_000_000)
    teachers = [teacher(kind, seed) for seed in range(TEACHERS)]
    return step(f"{kind} labels", ".jsonl", label, text=text, teachers=teachers, dev=DEV[kind])


def student(kind: str, seed: int) -> Step:
    """Trained on the teachers' labels. Its word vectors learn too, as a place to keep names."""
    corpora = [labelled(kind), *TRAIN[kind]]
    settings = STUDENT | {"hidden": HIDDEN[kind], "vectors": vectors(), "corpora": corpora}
    return model("student", kind, str(seed), seed=seed, **settings)


def tuned(kind: str, seed: int, with_dev: bool) -> Step:
    """The student, fine-tuned on gold. With dev, this is the final model."""
    settings = TUNING | {"init": student(kind, seed)}
    if with_dev:
        settings |= {"corpora": TRAIN[kind] + DEV[kind], "dev": []}
    return model("final" if with_dev else "tuned", kind, str(seed), seed=seed, **settings)
