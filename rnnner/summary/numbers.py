"""The counts as JSON and as tables. All of it streams, since there may be millions of pairs."""

import json
from collections.abc import Iterable, Iterator
from typing import Any

from rnnner.summary.counts import ALL, MOST_PAIRED, Counts, Disease, Pair

Table = tuple[list[str], Iterable[list[object]]]  # the names of the columns, and the rows

_NUMBERS = Disease._fields[Disease._fields.index("documents") :]
_WORDINGS_IN_CELL = 20


def caveats(counts: Counts) -> list[str]:
    """What the counts leave out, or count twice."""
    found = []
    if repeated := counts.repeated_documents:
        found.append(f"Documents that repeat another's text, and are counted again: {repeated:,}.")
    if counts.other_types:
        types = ", ".join(f"{type} ({n:,})" for type, n in counts.other_types.most_common(10))
        found.append(f"Mentions of other types are not counted: {types}.")
    if counts.crowded_documents:
        found.append(
            f"Documents with over {MOST_PAIRED} diseases, of which only the {MOST_PAIRED} most "
            f"mentioned are paired: {counts.crowded_documents:,}."
        )
    if counts.years and (undated := counts.documents - sum(counts.years.values())):
        found.append(f"Documents without a year, which the years leave out: {undated:,}.")
    return found


def json_text(counts: Counts, limit: int = ALL) -> Iterator[str]:
    """One object, in pieces, with a line for each disease and each pair."""
    head = counts.totals | {"years": counts.years, "notes": caveats(counts)}
    yield json.dumps(head, indent=2).removesuffix("\n}")
    yield from _array("concepts", (_disease(counts, d) for d in counts.diseases(limit)))
    yield from _array("pairs", map(_pair, counts.pairs(limit)))
    yield "\n}\n"


def _array(name: str, items: Iterable[object]) -> Iterator[str]:
    yield f',\n  "{name}": ['
    for i, item in enumerate(items):
        yield f"{',' * bool(i)}\n    {json.dumps(item)}"
    yield "\n  ]"


def _disease(counts: Counts, disease: Disease) -> dict[str, Any]:
    record = {field: getattr(disease, field) for field in ("concept", "name", *_NUMBERS)}
    return record | {"wordings": counts.wordings(disease), "years": counts.years_of(disease)}


def _pair(pair: Pair) -> dict[str, Any]:
    return {
        "concepts": [pair.first.concept, pair.second.concept],
        "names": [pair.first.name, pair.second.name],
        "documents": pair.documents,
        "association": pair.association,
        "lift": pair.lift,
    }


def disease_table(counts: Counts, limit: int = ALL) -> Table:
    """A row for each disease, which ends with its documents in each year."""

    def row(disease: Disease) -> list[object]:
        years = counts.years_of(disease)
        return [
            disease.concept,
            disease.name,
            *(getattr(disease, field) for field in _NUMBERS),
            "; ".join(counts.wordings(disease, _WORDINGS_IN_CELL)),
            *(years.get(year, 0) for year in counts.years),
        ]

    names = ["concept", "name", *_NUMBERS, "wordings", *map(str, counts.years)]
    return names, map(row, counts.diseases(limit))


def pair_table(counts: Counts, limit: int = ALL) -> Table:
    names = ["concept_1", "name_1", "concept_2", "name_2", "documents", "association", "lift"]
    return names, ([a.concept, a.name, b.concept, b.name, *n] for a, b, *n in counts.pairs(limit))
