"""The head of a summary, as tables."""

import click

from rnnner.cli.display.reports import echo_table, printable
from rnnner.summary.counts import Counts
from rnnner.summary.numbers import caveats

_NAME_WIDTH = 32


def echo_summary(counts: Counts, tagged_already: int, limit: int) -> None:
    totals = counts.totals
    already = f" ({tagged_already:,} tagged already)" if tagged_already else ""
    click.echo(
        f"Documents: {counts.documents:,}{already}, "
        f"with a disease: {totals['documents_with_disease']:,}\n"
        f"Diseases: {totals['concept_count']:,}, unlinked names: {totals['unlinked_count']:,}, "
        f"pairs: {totals['pair_count']:,}"
    )
    if counts.years:
        click.echo(f"Years: {min(counts.years)} to {max(counts.years)}")
    diseases = [
        [_cut(d.name), _cut(d.concept or "unlinked"), d.documents, d.mentions, d.negated_documents]
        for d in counts.diseases(limit)
    ]
    if diseases:
        click.echo()
        echo_table(("disease", "concept", "documents", "mentions", "only negated"), diseases)
    for title, pairs in (
        ("commonest pairs", counts.pairs(limit)),
        ("most associated pairs", counts.associated_pairs(limit)),
    ):
        rows = [
            [_cut(p.first.name), _cut(p.second.name), p.documents, p.association] for p in pairs
        ]
        if rows:
            click.echo()
            echo_table((title, "", "documents", "association"), rows)
    for caveat in caveats(counts):
        click.echo(f"\n{printable(caveat)}")


def _cut(name: str) -> str:
    return name if len(name) <= _NAME_WIDTH else name[: _NAME_WIDTH - 3] + "..."
