"""How the bundled models are made.

    text ─ vectors ─ teachers (with lexicons) ─ labels ─ student ┬ fine-tuned on both: general
                                                                 └ fine-tuned on NCBI: ncbi

The recipe runs twice: in DEVELOPMENT, which holds gold data out to make choices on, and in FINAL.
"""

from typing import Any, NamedTuple

from experiments.models.choose import choose
from experiments.models.embed import learn_vectors
from experiments.models.enrich import enrich
from experiments.models.fit import fit
from experiments.models.label import label
from experiments.models.steps import Step, step


class Split(NamedTuple):
    name: str
    ncbi: list[str]  # the gold data to train on
    bc5cdr: list[str]
    dev: list[str]
    teachers: int


DEVELOPMENT = Split(
    "development", ["ncbi:kept"], ["bc5cdr-disease:train"], ["ncbi:held", "bc5cdr-disease:dev"], 1
)
FINAL = Split(
    "final", ["ncbi:train", "ncbi:dev"], ["bc5cdr-disease:train", "bc5cdr-disease:dev"], [], 4
)
TEST = {"general": ["ncbi:test", "bc5cdr-disease:test"], "ncbi": ["ncbi:test"]}
HIDDEN = 80  # of the student: the most that leaves it 1,000 times as fast as BERT
_GOLD_REPEATS = 3  # among the model-labelled text


def model(name: str, split: Split, **settings: Any) -> Step:
    """Unless told otherwise: one type, both corpora, and eight epochs."""
    usual = {"corpora": split.ncbi + split.bc5cdr, "dev": split.dev, "untyped": True, "epochs": 8}
    return step(f"{split.name} {name}", ".rnnner", fit, **usual | settings)


def skipgram(positional: bool) -> Step:
    return step("skip-gram", ".bin", learn_vectors, min_count=4, epochs=3, positional=positional)


def vectors(positional: bool = True, counts: bool = True) -> Step:
    settings = {"corpora": DEVELOPMENT.ncbi + DEVELOPMENT.bc5cdr, "counts": counts}
    return step("vectors", ".bin", enrich, vectors=skipgram(positional), **settings)


def gold_only(name: str, split: Split, **settings: Any) -> Step:
    usual = {"vectors": vectors(), "genres": [split.ncbi, split.bc5cdr], "hidden": HIDDEN}
    return model(name, split, **usual | settings)


def teacher(split: Split, seed: int) -> Step:
    """The fourth has other vectors, so that it makes other mistakes."""
    own = vectors(positional=seed != 3)
    return gold_only(f"teacher {seed}", split, vectors=own, lexicon=True, hidden=120, seed=seed)


def labelled(split: Split) -> Step:
    held_out = DEVELOPMENT.dev + TEST["general"]
    text = step("excerpts", ".jsonl", choose, teacher=teacher(DEVELOPMENT, 0), held_out=held_out)
    teachers = [teacher(split, seed) for seed in range(split.teachers)]
    return step(f"{split.name} labels", ".jsonl", label, text=text, teachers=teachers)


def student(split: Split, seed: int) -> Step:
    """One pass over the teachers' labels. The word vectors learn too, as a place to keep names.

    It starts from an epoch on gold, which fixes the vocabulary: a new model would give a vector
    to every word of the text, and then meet no unknown word until it was put to use.
    """
    return model(
        f"student {seed}",
        split,
        init=gold_only(f"start {seed}", split, epochs=1, seed=seed),
        corpora=[labelled(split), *_GOLD_REPEATS * (split.ncbi + split.bc5cdr)],
        epochs=1,
        batch_size=32,
        dropout=0.2,
        freeze_words=False,
        word_rate=8.0,  # on a batch's mean loss
        average=0.3,
        seed=seed,
    )


def tuned(kind: str, split: Split, seed: int) -> Step:
    """The student, fine-tuned on gold alone."""
    settings: dict[str, Any] = {"epochs": 3, "rate": 0.001}
    if kind == "ncbi":
        settings = {"corpora": split.ncbi, "dev": split.dev[:1], "untyped": False, "genre": 1}
        settings |= {"epochs": 5, "rate": 0.003}
    return model(f"{kind} {seed}", split, init=student(split, seed), seed=seed, **settings)
