"""What a summary's counts leave out, in words."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

from rnnner.summary.counts import MOST_PAIRED, Counts


@dataclass(frozen=True)
class Reading:
    """What happened between the input and the documents that were counted."""

    sources: Sequence[str] = ()
    duplicates: int = 0
    deleted: int = 0
    under: Sequence[str] = ()  # the names of the diseases that a document must be on
    passed_over: int = 0  # documents that are on none of them
    other_types: Counter[str] = field(default_factory=Counter)


def notes(counts: Counts, reading: Reading) -> list[str]:
    found = []
    if reading.under:
        found.append(
            f"Only the documents on {' or '.join(reading.under)}, or a subtype, are counted: "
            f"{counts.documents:,} of {counts.documents + reading.passed_over:,}."
        )
    if reading.duplicates:
        found.append(
            f"Duplicate records that repeat another's paper, and were merged with it: "
            f"{reading.duplicates:,}. --keep-duplicates counts them all."
        )
    if reading.deleted:
        found.append(
            f"Records that PubMed has deleted, and that do not count: {reading.deleted:,}."
        )
    if counts.is_partial:
        found.append(
            "A table of mentions has no text, and no row for a document without a mention. The "
            "total leaves those out, so there are no shares, association or lift."
        )
    if reading.other_types:
        types = ", ".join(f"{type} ({n:,})" for type, n in reading.other_types.most_common(10))
        found.append(f"Mentions of other types are not counted: {types}.")
    if counts.crowded_documents:
        found.append(
            f"Documents with over {MOST_PAIRED} diseases, of which only the {MOST_PAIRED} most "
            f"mentioned are paired: {counts.crowded_documents:,}."
        )
    if counts.years and (undated := counts.documents - sum(counts.years.values())):
        found.append(f"Documents without a year, which the years leave out: {undated:,}.")
    return found
