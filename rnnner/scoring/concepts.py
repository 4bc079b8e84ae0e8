"""Scoring links: accuracy on gold spans, F1 over each document's concepts, and calibration."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from rnnner.scoring.metrics import Counts, percent, place
from rnnner.scoring.pairing import Pair
from rnnner.text.document import Document, Mention

BINS = 10
MainId = Callable[[str], str]  # from any id of a concept to the one that stands for it

_SEPARATOR = re.compile(r"[|+,;]")
_NO_ID = "", "-", "-1", "MESH:-1", "NONE", "CUI-LESS"
_BARE_MESH = re.compile(r"[CD]\d{6}(\d{3})?")
_OTHER_PREFIX = re.compile(r"^(?:HTTPS?://\S*/)?([A-Z]+)_(?=\d+$)")  # as in OBO's addresses
_PREFIXES = {"MSH": "MESH", "MIM": "OMIM"}
_ID = re.compile(r"[A-Z]\w*:[A-Z]*\d+")
_NOT_A_DISEASE = re.compile(
    r"chem|drug|gene|protein|[dr]na\b|species|organism|taxon|cell.?(line|type)|variant|mutation|snp",
    re.IGNORECASE,
)
_A_DISEASE = re.compile(r"dis(ease|order)|syndrome|symptom|effect|reaction|general", re.IGNORECASE)


def standard_id(id: str) -> str:
    """`d006527` and `mesh:D006527` are `MESH:D006527`; six bare digits are an OMIM number."""
    id = id.strip().upper()
    if ":" not in id and _BARE_MESH.fullmatch(id):
        return f"MESH:{id}"
    if len(id) == 6 and id.isdigit():
        return f"OMIM:{id}"
    prefix, colon, rest = (_OTHER_PREFIX.sub(r"\1:", id) if "_" in id else id).partition(":")
    return _PREFIXES.get(prefix, prefix) + colon + rest.strip()


def is_id(text: str) -> bool:
    """Whether it has the shape of an id, such as `D006527` or `HP:0001250`, and so is no name."""
    return bool(_ID.fullmatch(standard_id(text)))


def is_disease_type(type: str) -> bool:
    """False for the types of chemicals, genes, species and the like. Unknown types are diseases."""
    return not _NOT_A_DISEASE.search(type) or bool(_A_DISEASE.search(type))


def diseases_of(document: Document) -> Document:
    return replace(
        document, mentions=tuple(m for m in document.mentions if is_disease_type(m.type))
    )


def concept_ids(mention: Mention, main_id: MainId = standard_id) -> frozenset[str]:
    """The mention's concepts. The corpora join ids by `|`, `+` or `,`, and write -1 for none."""
    ids = _SEPARATOR.split(mention.concept or "")
    return frozenset(main_id(id) for id in ids if id.strip().upper() not in _NO_ID)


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
