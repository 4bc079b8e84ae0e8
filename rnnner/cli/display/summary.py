"""The head of a summary, as tables."""

from collections.abc import Sequence
from itertools import islice

import click

from rnnner.cli.display.reports import echo_table, printable
from rnnner.summary.counts import Counts, Disease
from rnnner.summary.notes import Reading, notes

_NAME_WIDTH = 32


def echo_summary(counts: Counts, reading: Reading, tagged_already: int, limit: int) -> None:
    totals = counts.totals
    already = (
        f" ({tagged_already:,} tagged already)" if tagged_already and not reading.under else ""
    )
    click.echo(
        f"Documents: {counts.documents:,}{already}, "
        f"with a disease: {totals['documents_with_disease']:,}\n"
        f"Diseases: {totals['concept_count']:,}, unlinked names: {totals['unlinked_count']:,}, "
        f"pairs: {totals['pair_count']:,}"
    )
    if counts.years:
        click.echo(f"Years: {min(counts.years)} to {max(counts.years)}")
    _echo_diseases(counts, list(counts.diseases(limit)))
    roots = (family for family in counts.families() if _is_root(counts, family))
    _echo_rows(
        ("family, with subtypes", "concept", "documents", "main"),
        [
            [*_named(family), family.documents_with_subtypes, family.main_documents_with_subtypes]
            for family in islice(roots, limit)
        ],
    )
    for title, pairs in (
        ("commonest pairs", counts.common_pairs(limit)),
        ("most associated pairs", counts.associated_pairs(limit)),
    ):
        header = (title, "", "documents", "association")[: 3 if counts.is_partial else 4]
        rows = ([_cut(a.name), _cut(b.name), *numbers] for a, b, *numbers in pairs)
        _echo_rows(header, [row[: len(header)] for row in rows])
    for note in notes(counts, reading):
        click.echo(f"\n{printable(note)}")


def _echo_diseases(counts: Counts, diseases: list[Disease]) -> None:
    columns = {
        "documents": "documents",
        "mentions": "mentions",
        "only negated": "negated_documents",
        "with subtypes": "documents_with_subtypes",
        "main": "main_documents",
    }
    if any(disease.excluded_documents for disease in diseases):
        columns["excluded"] = "excluded_documents"
    rows = [
        [
            *_named(disease),
            *(getattr(disease, field) for field in columns.values()),
            *(_cut("; ".join(codes)) for codes in counts.codes(disease).values()),
        ]
        for disease in diseases
    ]
    _echo_rows(("disease", "concept", *columns, *counts.code_kinds), rows)


def _is_root(counts: Counts, family: Disease) -> bool:
    concept = counts.concept_of(family)
    return concept is not None and not concept.parents


def _echo_rows(header: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
    if rows:
        click.echo()
        echo_table(header, rows)


def _named(disease: Disease) -> tuple[str, str]:
    return _cut(disease.name), _cut(disease.concept or "unlinked")


def _cut(name: str) -> str:
    return name if len(name) <= _NAME_WIDTH else name[: _NAME_WIDTH - 3] + "..."
