"""Scoring links: accuracy on gold spans, F1 over each document's concepts, and calibration."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from rnnner.concepts.ids import MainId, concept_ids, is_disease_type, standard_id
from rnnner.scoring.metrics import Counts, percent, place
from rnnner.scoring.pairing import Pair
from rnnner.text.document import Document, Mention

BINS = 10


def diseases_of(document: Document) -> Document:
    return replace(
        document, mentions=tuple(m for m in document.mentions if is_disease_type(m.type))
    )


@dataclass(frozen=True)
class ConceptScores:
    mentions: int  # gold mentions that have an id
    found: int  # those whose span is among the predictions
    right: int  # those that also have just the gold set of ids
    documents: Counts  # of (document, concept) pairs
    calibration_error: float | None  # None if no link has a score

    @property
    def accuracy(self) -> float:
        """On gold spans: a span that was not predicted counts as wrong."""
        return percent(self.right, self.mentions)

    def as_dict(self) -> dict[str, Any]:
        return {
            "accuracy": self.accuracy,
            "accuracy_on_found_spans": percent(self.right, self.found),
            "mentions": self.mentions,
            "found": self.found,
            "right": self.right,
            "calibration_error": self.calibration_error,
            "document": self.documents.as_dict(),
        }


def score_concepts(pairs: Sequence[Pair], main_id: MainId = standard_id) -> ConceptScores:
    judged = list(outcomes(pairs, main_id))
    scored = [(m.concept_score, ok) for _, m, ok in judged if m and m.concept_score is not None]
    sets = [[_document_concepts(document, main_id) for document in pair] for pair in pairs]
    return ConceptScores(
        len(judged),
        sum(found is not None for _, found, _ in judged),
        sum(right for _, _, right in judged),
        Counts(
            sum(len(gold) for gold, _ in sets),
            sum(len(predicted) for _, predicted in sets),
            sum(len(gold & predicted) for gold, predicted in sets),
        ),
        calibration_error(scored) if scored else None,
    )


def outcomes(
    pairs: Iterable[Pair], main_id: MainId = standard_id
) -> Iterator[tuple[Mention, Mention | None, bool]]:
    """Each gold mention with an id, the prediction at its place, and whether their ids agree."""
    for gold, predicted in pairs:
        by_place = {place(mention): mention for mention in predicted.mentions}
        for mention in gold.mentions:
            if wanted := concept_ids(mention, main_id):
                found = by_place.get(place(mention))
                yield mention, found, found is not None and concept_ids(found, main_id) == wanted


def calibration_error(scored: Sequence[tuple[float, bool]]) -> float:
    """Over ten equal bins of the score: the mean gap between score and share right, by size."""
    gaps = [0.0] * BINS
    for score, right in scored:
        gaps[max(0, min(int(score * BINS), BINS - 1))] += score - right
    return sum(map(abs, gaps)) / len(scored)


def _document_concepts(document: Document, main_id: MainId) -> set[str]:
    return {id for mention in document.mentions for id in concept_ids(mention, main_id)}
