"""`rnnner corpus stats|agree|crossval`"""

from dataclasses import asdict
from typing import Any

import click

from rnnner.cli.commands.crossval import crossval
from rnnner.cli.display.reports import echo_json, echo_table, json_option, limit_option, printable
from rnnner.cli.options.files import claim_outputs, input_options, overwrite_option, read_inputs
from rnnner.datasets.inputs import read_splits
from rnnner.formats import ReadOptions

_SIZES = ("documents", "sentences", "sentences_with_mentions", "tokens")
_FAULTS_LISTED = 5


@click.group("corpus")
def command() -> None:
    """Corpus statistics, agreement and cross-validation.

    \b
    Examples:
      rnnner corpus stats ncbi-2012
      rnnner corpus agree first.pubtator second.pubtator
      rnnner corpus crossval mine.pubtator --folds 5
    """


command.add_command(crossval)


@command.command()
@click.argument("inputs", metavar="INPUT...", nargs=-1, required=True)
@json_option
@input_options
def stats(inputs: tuple[str, ...], as_json: bool, read_options: ReadOptions) -> None:
    """Count documents and mentions, and look for faults.

    Each input counts as a split. The faults are duplicate documents, documents shared between
    splits, and spans that cut a word.

    \b
    Examples:
      rnnner corpus stats ncbi-2012
      rnnner corpus stats train.conll test.conll --json
    """
    from rnnner.scoring.statistics import corpus_statistics

    splits = [split for name in inputs for split in read_splits(name, **asdict(read_options))]
    report = corpus_statistics(splits)
    if as_json:
        echo_json(report)
    else:
        _echo_sizes(report)
        click.echo()
        _echo_faults(report)


def _echo_sizes(report: dict[str, Any]) -> None:
    columns = [*report["splits"].items(), *([("all", report)] if len(report["splits"]) > 1 else [])]
    rows = []
    for key in (*_SIZES, "mentions", "unique_mentions"):
        rows.append([key.replace("_", " "), *(column[key] for _, column in columns)])
        for kind in report["by_type"] if key not in _SIZES else ():
            rows.append([f"  {kind}", *(c["by_type"].get(kind, {key: 0})[key] for _, c in columns)])
    echo_table(("", *(name for name, _ in columns)), rows)


def _echo_faults(report: dict[str, Any]) -> None:
    def where(entry: dict[str, Any]) -> str:
        return f"{entry['document']} in {entry['split']}"

    faults = {
        "Duplicate documents": [", ".join(map(where, g)) for g in report["duplicate_documents"]],
        "Documents shared between splits": [
            ", ".join(map(where, group)) for group in report["shared_between_splits"]
        ],
        "Ids with different texts": report["ids_with_different_texts"],
        "Spans that cut a word": [
            f"{where(span)}, {span['start']}-{span['end']}: {span['text']!r}"
            for span in report["spans_cutting_a_word"]
        ],
    }
    for title, entries in faults.items():
        click.echo(f"{title}: {len(entries)}")
        for entry in entries[:_FAULTS_LISTED]:
            click.echo(f"  {printable(entry if len(entry) < 200 else entry[:200] + '...')}")
        if len(entries) > _FAULTS_LISTED:
            click.echo("  ... (--json lists all)")


@command.command()
@click.argument("inputs", metavar="A B [C...]", nargs=-1, required=True)
@click.option(
    "-o",
    "--output",
    metavar="PAGE.html",
    help="Also write a page in which two annotators' differences are settled.",
)
@overwrite_option
@limit_option
@json_option
@input_options
def agree(
    inputs: tuple[str, ...],
    output: str | None,
    limit: int | None,
    as_json: bool,
    read_options: ReadOptions,
) -> None:
    """Measure agreement between annotators, and list their differences.

    For each pair, on the documents that both have: 100 x 2 x agreed / (A's mentions + B's
    mentions), by span, and by span and category.

    \b
    Examples:
      rnnner corpus agree first.pubtator second.jsonl third.jsonl
      rnnner corpus agree first.pubtator second.jsonl -o differences.html
    """
    from rnnner.scoring import agreement, reconciliation

    if len(inputs) < 2:
        raise click.UsageError("agreement needs two inputs or more")
    if output is not None and len(inputs) > 2:
        raise click.UsageError("-o compares two inputs: reconcile them, then add the third")
    if output is not None and not output.lower().endswith((".html", ".htm")):
        raise click.UsageError("-o writes a web page, so its name must end in .html")
    claim_outputs(output)
    annotators = [(name, list(read_inputs([name], read_options, output))) for name in inputs]
    pairs = agreement.agree(annotators)
    if output is not None:
        reconciliation.write_page(annotators[0], annotators[1], output)
    pairs = [pair._replace(differences=pair.differences[:limit]) for pair in pairs]
    summary = agreement.summarise(pairs)
    if as_json:
        echo_json({**summary, "pairs": [pair.as_dict() for pair in pairs]})
        return
    for pair in filter(lambda pair: pair.differences, pairs):
        differences = (
            [d.document.id, d.start, agreement.difference_kind(d), d.types, d.context]
            for d in pair.differences
        )
        legend = f"[{pair.first}] {{{pair.second}}}"
        echo_table(("document", "offset", "difference", "type", legend), differences)
        click.echo()
    rows = [[p.first, p.second, p.documents, *(c.f1 for c in p.levels.values())] for p in pairs]
    for key in ("mean", "deviation") if len(pairs) > 1 else ():
        rows.append([key, "", "", *(level[key] for level in summary.values())])
    echo_table(("first", "second", "documents", "span", "span and category"), rows)
