"""Precision, recall and F1 over exact spans, as conlleval counts them."""

from collections import Counter
from collections.abc import Container, Iterable
from dataclasses import dataclass, replace
from statistics import fmean, harmonic_mean
from typing import Any

from rnnner.formats.reading.records import UNTYPED
from rnnner.scoring.pairing import Pair, pair_documents
from rnnner.text.document import Document, Mention, Span
from rnnner.text.given import given_documents

Place = tuple[Span, ...]


@dataclass(frozen=True)
class Counts:
    """Numbers of mentions, and the percentages that follow from them."""

    gold: int
    predicted: int
    correct: int

    @property
    def precision(self) -> float:
        return percent(self.correct, self.predicted)

    @property
    def recall(self) -> float:
        return percent(self.correct, self.gold)

    @property
    def f1(self) -> float:
        return percent(2 * self.correct, self.gold + self.predicted)

    def as_dict(self) -> dict[str, Any]:
        names = ("precision", "recall", "f1", "gold", "predicted", "correct")
        return {name: getattr(self, name) for name in names}


@dataclass(frozen=True)
class Scores(Counts):
    """Micro-averaged figures, and those of each type."""

    by_type: dict[str, Counts]

    @property
    def macro_f1(self) -> float:
        """The mean F1 of the types that are in the gold or the predictions."""
        return self._mean_over_types("f1")

    @property
    def macro_precision(self) -> float:
        return self._mean_over_types("precision")

    @property
    def macro_recall(self) -> float:
        return self._mean_over_types("recall")

    @property
    def f1_of_means(self) -> float:
        """2PR / (P + R) of macro precision and recall, which is never less than `macro_f1`."""
        return float(harmonic_mean([self.macro_precision, self.macro_recall]))

    def as_dict(self) -> dict[str, Any]:
        names = ("macro_f1", "macro_precision", "macro_recall", "f1_of_means")
        by_type = {name: counts.as_dict() for name, counts in self.by_type.items()}
        return {**super().as_dict(), **{n: getattr(self, n) for n in names}, "by_type": by_type}

    def _mean_over_types(self, name: str) -> float:
        return fmean([getattr(counts, name) for counts in self.by_type.values()] or [0.0])


def evaluate(
    gold: Iterable[Document], predicted: Iterable[Document], *, untyped: bool = False
) -> Scores:
    """Score predictions. One is correct if its span and, unless `untyped`, its type are gold's.

    Both sides must hold the same documents, in any order: see `pair_documents`.
    """
    gold, predicted = (given_documents(side, "evaluate") for side in (gold, predicted))
    pairs = pair_documents(gold, predicted)
    return score_pairs(untyped_pairs(pairs) if untyped else pairs)


def score_pairs(pairs: Iterable[Pair]) -> Scores:
    gold: Counter[str] = Counter()
    predicted: Counter[str] = Counter()
    correct: Counter[str] = Counter()
    for pair in pairs:
        wanted, found = map(by_label, pair)
        gold.update(name for _, name in wanted)
        predicted.update(name for _, name in found)
        correct.update(name for _, name in wanted.keys() & found.keys())
    by_type = {t: Counts(gold[t], predicted[t], correct[t]) for t in sorted(gold | predicted)}
    return Scores(gold.total(), predicted.total(), correct.total(), by_type)


def by_label(document: Document) -> dict[tuple[Place, str], Mention]:
    """The mentions by place and type. One that is listed twice counts once."""
    return {(place(mention), mention.type): mention for mention in document.mentions}


def place(mention: Mention) -> Place:
    return mention.fragments or ((mention.start, mention.end),)


def without_types(document: Document) -> Document:
    return replace(document, mentions=tuple(replace(m, type=UNTYPED) for m in document.mentions))


def untyped_pairs(pairs: Iterable[Pair]) -> list[Pair]:
    return [(without_types(gold), without_types(predicted)) for gold, predicted in pairs]


def only_types(document: Document, types: Container[str]) -> Document:
    return replace(document, mentions=tuple(m for m in document.mentions if m.type in types))


def percent(part: float, whole: float) -> float:
    return 100 * part / whole if whole else 0.0
