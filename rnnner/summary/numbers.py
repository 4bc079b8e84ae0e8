"""The counts as JSON and as tables. All of it streams, since there may be millions of pairs."""

import json
from collections.abc import Iterable, Iterator
from typing import Any

from rnnner.summary.counts import ALL, Codes, Counts, Disease, Entry, Pair
from rnnner.summary.notes import Reading, notes

Table = tuple[list[str], Iterable[list[object]]]  # the names of the columns, and the rows

# A table has its wordings and years between these two.
_FIRST, _LAST = Disease._fields[2:10], Disease._fields[10:-1]
_WORDINGS_IN_CELL = 20


def json_text(counts: Counts, reading: Reading, limit: int = ALL) -> Iterator[str]:
    """One object, in pieces, with a line for each disease and each pair."""
    head: dict[str, Any] = {**counts.totals, "years": counts.years, "notes": notes(counts, reading)}
    head |= {"duplicates": reading.duplicates, "deleted": reading.deleted}
    yield json.dumps(head, indent=2).removesuffix("\n}")
    yield from _array("concepts", (_disease(counts, d) for d in counts.diseases(limit)))
    yield from _array("pairs", map(_pair, counts.pairs(limit)))
    yield from _array("groups", (_disease(counts, d) for d in counts.groups(limit)))
    yield "\n}\n"


def _array(name: str, items: Iterable[object]) -> Iterator[str]:
    yield f',\n  "{name}": ['
    for i, item in enumerate(items):
        yield f"{',' * bool(i)}\n    {json.dumps(item)}"
    yield "\n  ]"


def _disease(counts: Counts, disease: Disease) -> dict[str, Any]:
    record = {field: getattr(disease, field) for field in _FIRST}
    record |= {"wordings": counts.wordings(disease), "years": counts.years_of(disease)}
    record |= {field: getattr(disease, field) for field in _LAST}
    record["years_with_subtypes"] = counts.years_of(disease, with_subtypes=True)
    return record | ({"codes": counts.codes(disease)} if counts.code_kinds else {})


def _pair(pair: Pair) -> dict[str, Any]:
    return {
        "concepts": [pair.first.concept, pair.second.concept],
        "names": [pair.first.name, pair.second.name],
        "documents": pair.documents,
        "association": pair.association,
        "lift": pair.lift,
    }


def disease_table(counts: Counts, limit: int = ALL) -> Table:
    """A row for each disease, with a column for its documents in each year."""

    def row(disease: Disease) -> list[object]:
        years = counts.years_of(disease)
        return [
            *(getattr(disease, field) for field in _FIRST),
            "; ".join(counts.wordings(disease, _WORDINGS_IN_CELL)),
            *(years.get(year, 0) for year in counts.years),
            *(getattr(disease, field) for field in _LAST),
            *_code_cells(counts, counts.codes(disease)),
        ]

    names = [*_FIRST, "wordings", *map(str, counts.years), *_LAST, *counts.code_kinds]
    return names, map(row, counts.diseases(limit))


def pair_table(counts: Counts, limit: int = ALL) -> Table:
    names = ["concept_1", "name_1", "concept_2", "name_2", "documents", "association", "lift"]
    return names, ([a.concept, a.name, b.concept, b.name, *n] for a, b, *n in counts.pairs(limit))


def paper_table(counts: Counts) -> Table:
    """A row for each document and each disease that counts in it."""

    def row(entry: Entry) -> list[object]:
        paper, disease = entry.paper, entry.disease
        return [
            *(paper.id, disease.concept, disease.name, entry.mentions, entry.is_main),
            *(entry.uncertain_mentions, paper.title, paper.year, paper.pmid, paper.doi),
            *_code_cells(counts, entry.codes),
        ]

    names = "id concept name mentions main uncertain_mentions title year pmid doi"
    return [*names.split(), *counts.code_kinds], map(row, counts.entries())


def _code_cells(counts: Counts, codes: Codes) -> list[str]:
    return ["; ".join(codes.get(kind, ())) for kind in counts.code_kinds]
