"""`rnnner errors`"""

import click

from rnnner.cli.display.reports import echo_json, echo_table, json_option, limit_option
from rnnner.cli.options.comparison import comparison_options, load_systems
from rnnner.cli.options.files import read_inputs
from rnnner.formats import ReadOptions
from rnnner.scoring.analysis import Analysis, analyse
from rnnner.scoring.metrics import percent


@click.command("errors")
@click.option(
    "--train",
    multiple=True,
    metavar="INPUT",
    help="The training data, to give recall on unseen mentions. May be repeated.",
)
@limit_option
@json_option
@comparison_options
def command(
    gold: str,
    predicted: str | None,
    train: tuple[str, ...],
    limit: int | None,
    untyped: bool,
    types: str | None,
    as_json: bool,
    read_options: ReadOptions,
) -> None:
    """List a system's errors, and sort them into kinds.

    The inputs are those of `rnnner evaluate`. In the list, gold is in [brackets] and the
    prediction in {braces}.

    \b
    Example:
      rnnner errors ncbi:test predicted.jsonl --untyped --train ncbi:train
    """
    (pairs,) = load_systems(gold, predicted, None, types, untyped, read_options)
    training = read_inputs(train, read_options) if train else None
    analysis = analyse(pairs, untyped=untyped, training=training)
    if as_json:
        report = analysis.as_dict()
        echo_json({**report, "errors": report["errors"][:limit]})
        return
    if listed := analysis.failures[:limit]:
        rows = ([f.document.id, f.start, f.kind, f.types, f.context] for f in listed)
        echo_table(("document", "offset", "error", "type", "[gold] {predicted}"), rows)
        click.echo()
    _echo_summary(analysis)


def _echo_summary(analysis: Analysis) -> None:
    total = len(analysis.failures)
    for title, counts in (("error", {**analysis.kinds, "all": total}), ("cause", analysis.causes)):
        echo_table((title, "count", "%"), ([k, n, percent(n, total)] for k, n in counts.items()))
        click.echo()
    columns = next(iter(analysis.confusion.values()))
    cells = ([name, *row.values()] for name, row in analysis.confusion.items())
    echo_table(("gold \\ predicted", *columns), cells)
    click.echo()
    groups = ([name, *r, r.recall if r.gold else "-"] for name, r in analysis.recall.items())
    echo_table(("mentions", "gold", "found", "recall"), groups)
