"""Choose what the page shows, within a fixed size."""

from collections.abc import Iterable, Sequence
from itertools import chain, islice
from typing import Any

from rnnner.pages.assembly import inert_json
from rnnner.pages.summary.page import summary_page
from rnnner.summary.counts import Counts, Disease, Example, Pair
from rnnner.summary.numbers import caveats

# The bytes of JSON at which each part stops. With the page's own code they stay under 5 MB.
DETAILS_UNTIL = 2_200_000  # of the commonest diseases
NAMES_UNTIL = 3_100_000  # of the next
PAIR_EXAMPLES_UNTIL = 4_100_000
PAIRS_UNTIL = 4_700_000
_MAPPED = 16  # diseases in the map
_LISTED = 50  # pairs in each ranking
_PARTNERS, _WORDINGS, _EXAMPLES = 6, 12, 3  # of one disease
_LONGEST = 200  # characters of a name or an id


def report(counts: Counts, sources: Sequence[str]) -> str:
    """The page. `counts` must have been made with examples."""
    chosen = _Selection(counts)
    detailed = chosen.add_diseases()
    mapped = list(islice((d for d in detailed if d.concept and d.documents), _MAPPED))
    commonest = chosen.add_pairs(counts.pairs(_LISTED))
    associated = chosen.add_pairs(counts.associated_pairs(_LISTED))
    chosen.add_pairs(counts.pairs_up_to(mapped[-1]) if mapped else ())
    for disease in detailed:
        partners = chosen.add_pairs(counts.pairs_of(disease, _PARTNERS))
        chosen.diseases[disease.rank]["partners"] = partners
    notes = caveats(counts)
    total = counts.totals["concept_count"] + counts.totals["unlinked_count"]
    if len(detailed) < total or chosen.size > PAIR_EXAMPLES_UNTIL:
        notes.append(
            f"To stay small, this page lists {len(chosen.diseases):,} of {total:,} diseases, with "
            f"details for the commonest {len(detailed):,}, and {len(chosen.pairs):,} of "
            f"{counts.totals['pair_count']:,} pairs. The CSV and JSON outputs have them all."
        )
    data = {
        "totals": counts.totals,
        "sources": [_cut(source) for source in sources[:3]],
        "moreSources": len(sources[3:]),
        "years": counts.years,
        "diseases": list(chosen.diseases.values()),
        "pairs": chosen.pairs,
        "mapped": [disease.rank for disease in mapped],
        "commonest": commonest,
        "associated": associated,
        "notes": [note[:1000] for note in notes],
    }
    return summary_page(data)


class _Selection:
    """Diseases by rank, and pairs by their two ranks, as the page's scripts read them."""

    def __init__(self, counts: Counts) -> None:
        self._counts = counts
        self.diseases: dict[int, dict[str, Any]] = {}
        self.pairs: dict[str, dict[str, Any]] = {}
        self.size = 0

    def add_diseases(self) -> list[Disease]:
        """Returns those that have details."""
        detailed = []
        for disease in self._counts.diseases():
            if self.size > NAMES_UNTIL:
                break
            record = self._add(disease)
            if self.size < DETAILS_UNTIL:
                record |= self._weighed(self._details(disease))
                detailed.append(disease)
        return detailed

    def add_pairs(self, pairs: Iterable[Pair]) -> list[str]:
        """Returns the keys of those that there was room for."""
        keys = []
        for pair in pairs:
            key = f"{pair.first.rank}-{pair.second.rank}"
            if key not in self.pairs:
                if self.size > PAIRS_UNTIL:
                    break
                self._add(pair.first)
                self._add(pair.second)
                room = self.size < PAIR_EXAMPLES_UNTIL
                shared = self._counts.shared_examples(pair, 2) if room else []
                record = {"documents": pair.documents, "association": pair.association}
                details = {"lift": pair.lift, "examples": [_examples(both) for both in shared]}
                self.pairs[key] = self._weighed(record | details)
                self.size += 3 * len(key) + 10  # as a key, and in each disease's partners
            keys.append(key)
        return keys

    def _add(self, disease: Disease) -> dict[str, Any]:
        if disease.rank not in self.diseases:
            record = {
                "rank": disease.rank,
                "concept": disease.concept and _cut(disease.concept),
                "name": _cut(disease.name),
                "documents": disease.documents,
                "mentions": disease.mentions,
                "negated": disease.negated_documents,
            }
            self.diseases[disease.rank] = self._weighed(record)
        return self.diseases[disease.rank]

    def _details(self, disease: Disease) -> dict[str, Any]:
        counts = self._counts
        examples = counts.examples(disease, _EXAMPLES), counts.examples(disease, 1, negated=True)
        return {
            "uncertain": disease.uncertain_documents,
            "wordings": [[_cut(w), n] for w, n in counts.wordings(disease, _WORDINGS).items()],
            "years": counts.years_of(disease),
            "examples": _examples(chain(*examples)),
            "partners": [],
        }

    def _weighed(self, record: dict[str, Any]) -> dict[str, Any]:
        self.size += len(inert_json(record).encode()) + 1
        return record


def _examples(examples: Iterable[Example]) -> list[Example]:
    return [e._replace(document=_cut(e.document), mention=_cut(e.mention)) for e in examples]


def _cut(text: str) -> str:
    return text if len(text) <= _LONGEST else text[:_LONGEST] + "…"
