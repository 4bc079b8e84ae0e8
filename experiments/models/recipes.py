"""How the bundled models are made.

    text ─ vectors ┬ teachers ─ labels ┬ a narrow student, tuned on all the gold: general
    names ─ swaps ─┤                   └ a wider one, tuned on NCBI: ncbi
    gold ─ our convention

Only the last step of a shipped model reads the development data, so every choice can be made on it.
"""

from collections.abc import Sequence
from typing import Any

from experiments import wider
from experiments.models.choose import choose
from experiments.models.convention import conform
from experiments.models.embed import learn_vectors
from experiments.models.enrich import enrich
from experiments.models.fit import fit
from experiments.models.label import label
from experiments.models.misleading import misleading
from experiments.models.names import list_names
from experiments.models.reminders import reminders
from experiments.models.steps import Step, step
from experiments.models.swaps import swap
from experiments.models.vetting import vet

BC8 = "bc8:dev"
TRAINING = ["ncbi:kept", "bc5cdr-disease:train", "biored:own-train"]
DEVELOPMENT = ["ncbi:held", "bc5cdr-disease:dev", "biored:own-dev", BC8]
TEST = {
    "general": ["ncbi:test", "bc5cdr-disease:test", "biored:unseen-test"],
    "ncbi": ["ncbi:test"],
}
HIDDEN, NARROW = 80, 64  # units; `general` loses nothing with fewer, but `ncbi` does
SHIPPED: dict[str, Any] = {"eight_bit": True, "agreement": 0.0}  # settings for tagging
# What each mention adds to a path's score. The corpora are scored on exact spans, but a user is
# better served by a name with a doubtful edge than by none.
BONUS = {"general": 0.5, "ncbi": 0.0}
_WIDER = "chia", "gutbrainie", "medmentions", "neurotrialner"
# With neither the lexicon nor a word's vector to lean on, a network learns to read its spelling.
_UNLISTED = {"word_dropout": 0.15, "lexicon_dropout": 0.25}
_LOWER_CASE = 0.08  # of the student's documents


def model(name: str, **settings: Any) -> Step:
    return step(name, ".rnnner", fit, **{"dev": DEVELOPMENT, "untyped": True} | settings)


def from_scratch(name: str, **settings: Any) -> Step:
    usual = {"vectors": vectors(names()), "lexicon": names(), "hidden": HIDDEN, "epochs": 7}
    return model(name, **usual | {"references": True, "definitions": True} | settings)


def skipgram() -> Step:
    return step("skip-gram", ".bin", learn_vectors, min_count=8, positional=True, threads=1)


def vectors(lexicon: Step) -> Step:
    return step("vectors", ".bin", enrich, vectors=skipgram(), lexicon=lexicon, corpora=TRAINING)


def names() -> Step:
    """The judge has met many listed names, but has no lexicon to lean on."""
    listed = step("listed names", ".json", list_names)
    met = step("swaps", ".jsonl", swap, corpora=TRAINING, lexicon=listed, count=4000, seed=0)
    corpora = [*TRAINING, met, "gutbrainie:kept", "neurotrialner:kept"]
    settings = {"hidden": HIDDEN, "references": True, "epochs": 3, "average": 1.0}
    judge = model("judge", ours=corpora, vectors=vectors(listed), **settings)
    return step("names", ".json", vet, listed=listed, judge=judge, corpora=TRAINING)


def conformed(*corpora: str) -> Step:
    return step("conformed", ".jsonl", conform, corpora=list(corpora), lexicon=names())


def other_conventions() -> dict[str, list[Step]]:
    return {name: [conformed(f"{name}:kept")] for name in _WIDER}


def swaps(count: int, seed: int) -> Step:
    frames = [conformed(*TRAINING), *(conformed(f"{n}:kept") for n in _WIDER if n != "medmentions")]
    return step("swaps", ".jsonl", swap, corpora=frames, lexicon=names(), count=count, seed=seed)


def teacher(seed: int) -> Step:
    """Those of odd seed read the wider sets too. They find more in trials, and less exactly.

    The last two also differ in tuning their word vectors, which no student inherits.
    """
    settings: dict[str, Any] = other_conventions() if seed % 2 else {}
    settings |= {"freeze_words": False, "word_rate": 0.5} if seed > 1 else {}
    ours = [conformed(*TRAINING), swaps(1200, seed)]
    return from_scratch(f"teacher {seed}", ours=ours, epochs=10, seed=seed, **_UNLISTED, **settings)


def excerpts() -> Step:
    held_out = [*DEVELOPMENT, "ncbi:test", "bc5cdr-disease:test", "biored-disease:test"]
    held_out += [f"{name}:held" for name in wider.SETS]
    abstracts = ["indexed-cancer:kept", "indexed-pubmedqa:kept"]
    settings = {"teacher": teacher(1), "lexicon": names(), "abstracts": abstracts}
    return step("excerpts", ".jsonl", choose, held_out=held_out, **settings)


def labelled() -> Step:
    settings = {"teachers": list(map(teacher, range(4))), "lexicon": names(), "corpora": TRAINING}
    return step("labels", ".jsonl", label, text=excerpts(), **settings)


def traps() -> Step:
    return step(
        "traps", ".jsonl", misleading, labels=labelled(), lexicon=names(), symbols=4000, lists=1200
    )


def student(seed: int, hidden: int = NARROW) -> Step:
    """One pass over the teachers' labels. The word vectors stay as they are, and learn no label."""
    return from_scratch(
        f"student {seed}",
        hidden=hidden,
        ours=[labelled(), traps(), swaps(40_000, seed), *3 * [conformed(*TRAINING)]],
        ncbi=2 * ["ncbi:kept"],
        **other_conventions(),
        lower_case=_LOWER_CASE,
        epochs=1,
        batch_size=32,
        dropout=0.15,
        word_dropout=0.08,
        lexicon_dropout=0.1,
        average=0.3,
        seed=seed,
    )


def general(seed: int, more_gold: Sequence[str] = ()) -> Step:
    """The student, fine-tuned on gold. Some model-labelled text keeps what only that shows."""
    counts = {"short_forms": 800, "others": 600, "commas": 1500, "joined": 600}
    reminded = step("reminders", ".jsonl", reminders, labels=labelled(), lexicon=names(), **counts)
    gold = [conformed(*TRAINING), *map(conformed, more_gold)]
    return model(
        f"general {seed}",
        init=student(seed),
        ours=[reminded, traps(), swaps(4000, 9), *4 * gold],
        chia=[conformed("chia:kept")],
        neurotrialner=[conformed("neurotrialner:kept")],
        dev=[name for name in DEVELOPMENT if name not in more_gold],
        lower_case=_LOWER_CASE,
        epochs=1,
        rate=0.002,
        batch_size=32,
        dropout=0.3,
        average=0.3,
        lexicon_dropout=0.1,
        seed=seed,
    )


def ncbi(seed: int, more_gold: Sequence[str] = ()) -> Step:
    """The student, fine-tuned on that corpus as it was labelled."""
    return model(
        f"ncbi {seed}",
        init=student(seed, HIDDEN),
        ncbi=[TRAINING[0], *more_gold],
        dev=[] if more_gold else DEVELOPMENT[:1],
        untyped=False,
        definitions=False,
        lower_case=_LOWER_CASE,
        epochs=10,
        rate=0.003,
        lexicon_dropout=0.15,
        seed=seed,
    )
