"""Every stage, from raw text: ours beside spaCy's NER with gilda and negspacy, on the same text."""

from collections.abc import Iterable
from typing import Any

from experiments.assertion.corpora import maccrobat
from experiments.bench import raw_text
from experiments.bench.timing import in_new_process
from rnnner import read
from rnnner.concepts.ids import concept_ids
from rnnner.concepts.vocabulary import bundled_vocabulary
from rnnner.datasets.fetch import fetch
from rnnner.text.document import Document, Mention

SIDES = "ours in full", "assembled"
LINKED = "ncbi:test", "bc5cdr-disease:test"


def measure() -> dict[str, Any]:
    sides = {side: raw_text.load(side) for side in SIDES}
    concepts: dict[str, dict[str, float]] = {side: {} for side in SIDES}
    for name in LINKED:
        gold = list(read(name))
        for side, run in sides.items():
            concepts[side][name] = _f1(_concepts(gold), _concepts(run(_bare(gold))))
    reports = list(maccrobat(fetch("negation/maccrobat-dev.jsonl")))
    count, negated = negation_f1(
        reports, {side: run(_bare(reports)) for side, run in sides.items()}
    )
    megabytes = {side: in_new_process(raw_text.__name__, f"memory({side!r})") for side in SIDES}
    figures = {"concepts": concepts, "negated": negated, "negated_count": count}
    return raw_text.speeds(sides) | figures | {"megabytes": megabytes}


def negation_f1(
    gold: list[Document], found: dict[str, list[Document]]
) -> tuple[int, dict[str, float]]:
    """How many negated mentions every side found, and each side's F1 on all that they all found."""
    labels = {(d, m): m.assertion for d, own in enumerate(gold) for m in own.mentions}
    answers = {
        side: {(d, m): own.assertion for d, m in labels if (own := _overlap(m, documents[d]))}
        for side, documents in found.items()
    }
    shared = set(labels).intersection(*answers.values())

    def negated(assertions: dict[Any, str | None]) -> set[Any]:
        return {key for key in shared if assertions[key] == "negated"}

    return len(negated(labels)), {s: _f1(negated(labels), negated(a)) for s, a in answers.items()}


def _overlap(mention: Mention, document: Document) -> Mention | None:
    return next(
        (m for m in document.mentions if m.start < mention.end and mention.start < m.end), None
    )


def _concepts(documents: Iterable[Document]) -> set[tuple[int, str]]:
    main_id = bundled_vocabulary().main_id
    mentions = ((d, m) for d, document in enumerate(documents) for m in document.mentions)
    return {(d, id) for d, mention in mentions for id in concept_ids(mention, main_id)}


def _bare(documents: list[Document]) -> list[Document]:
    return [Document(d.id, d.text, title_end=d.title_end) for d in documents]


def _f1(gold: set[Any], found: set[Any]) -> float:
    return 200 * len(gold & found) / max(len(gold) + len(found), 1)
