"""Agreement between annotators: equation 1 of Doğan & Lu (2012).

    agreement = 100 x 2 x agreed / (A's mentions + B's mentions)

That is the F1 of either annotator against the other, on the documents that both have.
"""

import logging
from collections.abc import Sequence
from itertools import combinations
from statistics import fmean, stdev
from typing import Any, NamedTuple

from rnnner.errors import RnnnerError
from rnnner.scoring.failures import Failure, find_failures
from rnnner.scoring.metrics import Counts, score_pairs, untyped_pairs
from rnnner.scoring.pairing import aligned, match_documents
from rnnner.text.document import Document

LEVELS = ("span", "span_and_category")
_DIFFERENCES = {"missed": "only first", "spurious": "only second", "wrong category": "category"}

log = logging.getLogger("rnnner")


class Agreement(NamedTuple):
    first: str
    second: str
    documents: int
    unaligned: list[str]  # ids that both have, with texts that differ in more than spacing
    levels: dict[str, Counts]  # `gold` counts the first's mentions, `predicted` the second's
    differences: list[Failure]

    def as_dict(self) -> dict[str, Any]:
        return {
            "first": self.first,
            "second": self.second,
            "documents": self.documents,
            "unaligned": self.unaligned,
            **{
                level: {
                    "agreement": c.f1,
                    "agreed": c.correct,
                    "first": c.gold,
                    "second": c.predicted,
                }
                for level, c in self.levels.items()
            },
            "differences": [
                {"kind": difference_kind(difference), **difference.as_dict(("first", "second"))}
                for difference in self.differences
            ],
        }


def agree(annotators: Sequence[tuple[str, Sequence[Document]]]) -> list[Agreement]:
    """The agreement of each pair of (name, documents) whose shared documents hold a mention."""
    agreements = []
    for (first, ours), (second, theirs) in combinations(annotators, 2):
        matched, only_ours, only_theirs = match_documents(ours, theirs)
        their_ids = {document.id for document in only_theirs}
        unaligned = [document.id for document in only_ours if document.id in their_ids]
        if only_ours or only_theirs:
            log.warning(
                "%s and %s: left out %d documents whose texts differ%s and %d that only one has",
                first,
                second,
                len(unaligned),
                f" (the first is {unaligned[0]})" if unaligned else "",
                len(only_ours) + len(only_theirs) - 2 * len(unaligned),
            )
        pairs = [aligned(*pair) for pair in matched]
        if any(a.mentions or b.mentions for a, b in pairs):  # else equation 1 is 0 / 0
            spans = score_pairs(untyped_pairs(pairs))
            levels: dict[str, Counts] = dict(zip(LEVELS, (spans, score_pairs(pairs))))
            differences = list(find_failures(pairs))
            agreements.append(Agreement(first, second, len(pairs), unaligned, levels, differences))
    if not agreements:
        names = ", ".join(name for name, _ in annotators)
        raise RnnnerError(f"{names}: no two share a document that has a mention")
    return agreements


def summarise(agreements: Sequence[Agreement]) -> dict[str, dict[str, Any]]:
    """By level, the mean over pairs and its sample deviation (None for one pair)."""
    scores = {level: [pair.levels[level].f1 for pair in agreements] for level in LEVELS}
    return {
        level: {"mean": fmean(values), "deviation": stdev(values) if len(values) > 1 else None}
        for level, values in scores.items()
    }


def difference_kind(difference: Failure) -> str:
    """Neither annotator is right, so "missed" or "too short" would not be fair words."""
    return _DIFFERENCES.get(difference.kind, "span")
