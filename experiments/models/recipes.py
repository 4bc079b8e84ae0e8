"""How the bundled models are made.

    text ─ vectors ┬ teachers ─ labels ─ student ┬ fine-tuned on all the gold: general
    names ─ swaps ─┘                             └ fine-tuned on NCBI: ncbi

The recipe runs twice: in DEVELOPMENT, which holds gold data out to make choices on, and in FINAL.
"""

from typing import Any, NamedTuple

from experiments.models.choose import choose
from experiments.models.embed import learn_vectors
from experiments.models.enrich import enrich
from experiments.models.fit import fit
from experiments.models.label import label
from experiments.models.names import gather_names
from experiments.models.reminders import reminders
from experiments.models.steps import Step, step
from experiments.models.swaps import swap


class Split(NamedTuple):
    name: str
    ncbi: list[str]  # the gold data to train on
    bc5cdr: list[str]
    biored: list[str]
    dev: list[str]

    @property
    def gold(self) -> list[str]:
        return self.ncbi + self.bc5cdr + self.biored


BC8 = "bc8:dev"  # only the last step of the shipped `general` learns from it
DEVELOPMENT = Split(
    "development",
    ["ncbi:kept"],
    ["bc5cdr-disease:train"],
    ["biored:own-train"],
    ["ncbi:held", "bc5cdr-disease:dev", "biored:own-dev", BC8],
)
FINAL = Split(
    "final",
    ["ncbi:train", "ncbi:dev"],
    ["bc5cdr-disease:train", "bc5cdr-disease:dev"],
    ["biored:own-train", "biored:own-dev"],
    [],
)
TEST = {
    "general": ["ncbi:test", "bc5cdr-disease:test", "biored:unseen-test"],
    "ncbi": ["ncbi:test"],
}
HIDDEN = 80  # of the student: 120 units are slower, and no better
# A mention raises the expected F1 only if its probability is over about half of F1. A score of
# `ncbi` also holds its doubt about the type, so dropping by it loses untyped F1.
LEAST_SCORE = {"general": 0.45, "ncbi": 0.0}
_TEACHERS = 4
_GOLD_REPEATS = 3  # among the model-labelled text
_WITHOUT_LEXICON = 0.15  # of the sentences in fine-tuning, or few unlisted names would be found
_LOWER_CASE = 0.08  # of the student's documents


def model(name: str, split: Split, **settings: Any) -> Step:
    """Unless told otherwise: one type, all the gold, and eight epochs."""
    usual = {"corpora": split.gold, "dev": split.dev, "untyped": True, "epochs": 8}
    return step(f"{split.name} {name}", ".rnnner", fit, **usual | settings)


def names() -> Step:
    return step("names", ".json", gather_names)


def skipgram() -> Step:
    return step("skip-gram", ".bin", learn_vectors, min_count=4, epochs=3, positional=True)


def vectors() -> Step:
    settings = {"vectors": skipgram(), "lexicon": names(), "corpora": DEVELOPMENT.gold}
    return step("vectors", ".bin", enrich, **settings)


def swaps(split: Split, count: int, seed: int) -> Step:
    settings = {"corpora": split.gold, "lexicon": names(), "count": count, "seed": seed}
    return step(f"{split.name} swaps", ".jsonl", swap, **settings)


def from_scratch(name: str, split: Split, **settings: Any) -> Step:
    """BioRED mixes both kinds of abstract, so it makes no genre of its own."""
    usual: dict[str, Any] = {"vectors": vectors(), "lexicon": names()}
    usual |= {"genres": [split.ncbi, split.bc5cdr]}
    usual |= {"hidden": HIDDEN, "references": True, "consistency": True}
    return model(name, split, **usual | settings)


def teacher(split: Split, seed: int) -> Step:
    """A wider one, on wider vectors, is no better; a vote of several small ones is."""
    corpora = [*split.gold, swaps(split, 600, seed)]
    return from_scratch(f"teacher {seed}", split, corpora=corpora, epochs=7, seed=seed)


def labelled(split: Split) -> Step:
    held_out = [*DEVELOPMENT.dev, "ncbi:test", "bc5cdr-disease:test", "biored-disease:test"]
    text = step("excerpts", ".jsonl", choose, teacher=teacher(DEVELOPMENT, 0), held_out=held_out)
    teachers = [teacher(split, seed) for seed in range(_TEACHERS)]
    settings = {"text": text, "teachers": teachers, "lexicon": names(), "corpora": split.gold}
    return step(f"{split.name} labels", ".jsonl", label, **settings)


def student(split: Split, seed: int) -> Step:
    """One pass over the teachers' labels. The word vectors stay as they are, and learn no label."""
    return from_scratch(
        f"student {seed}",
        split,
        corpora=[labelled(split), swaps(split, 6000, seed), *_GOLD_REPEATS * split.gold],
        lower_case=_LOWER_CASE,
        epochs=1,
        batch_size=32,
        dropout=0.15,
        average=0.3,
        seed=seed,
    )


def tuned(kind: str, split: Split, seed: int, more_gold: tuple[str, ...] = ()) -> Step:
    """The student, fine-tuned on gold."""
    settings = {"labels": labelled(split), "lexicon": names(), "count": 1000}
    kept = [step(f"{split.name} reminders", ".jsonl", reminders, **settings), swaps(split, 600, 9)]
    settings = {"corpora": [*split.gold, *more_gold, *kept], "epochs": 5, "rate": 0.002}
    if kind == "ncbi":
        settings = {"corpora": split.ncbi, "dev": split.dev[:1], "untyped": False, "genre": 1}
        settings |= {"rate": 0.003, "epochs": 5}
    settings |= {"init": student(split, seed), "lower_case": _LOWER_CASE, "seed": seed}
    settings |= {"lexicon_dropout": _WITHOUT_LEXICON}
    return model(f"{kind} {seed}", split, **settings)
