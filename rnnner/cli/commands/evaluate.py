"""`rnnner evaluate`"""

from typing import Any

import click

from rnnner.cli.display.reports import echo_json, echo_scores, json_option
from rnnner.cli.options.comparison import comparison_options, load_systems
from rnnner.formats import ReadOptions
from rnnner.scoring.metrics import score_pairs, untyped_pairs


@click.command("evaluate")
@click.option("--against", metavar="OTHER", help="Test the difference from a second system.")
@json_option
@comparison_options
def command(
    gold: str,
    predicted: str | None,
    against: str | None,
    untyped: bool,
    types: str | None,
    as_json: bool,
    read_options: ReadOptions,
) -> None:
    """Score predicted mentions by exact match.

    GOLD and PREDICTED hold the same documents, in any format and order. A single input is a
    conlleval file: a token a line, then its gold and its predicted tag.

    \b
    Examples:
      rnnner tag ncbi:test | rnnner evaluate ncbi:test - --untyped
      rnnner evaluate gold.pubtator new.jsonl --against old.jsonl
      rnnner evaluate output.conlleval --json
    """
    from rnnner.scoring.bootstrap import f1_interval, paired_test

    systems = load_systems(gold, predicted, against, types, untyped, read_options)
    pairs, *rivals = map(untyped_pairs, systems) if untyped else systems
    if rivals and len(pairs) < 2:
        raise click.ClickException(f"{gold}: --against needs two documents or more")
    report = score_pairs(pairs).as_dict()
    report.update(documents=len(pairs), f1_interval=f1_interval(pairs) if len(pairs) > 1 else None)
    for rival in rivals:
        report["against"] = {"f1": score_pairs(rival).f1, **paired_test(pairs, rival)._asdict()}
    if as_json:
        echo_json(report)
    else:
        _echo_report(report, against)


def _echo_report(report: dict[str, Any], against: str | None) -> None:
    several = len(report["by_type"]) > 1
    rows = [*(report["by_type"].items() if several else ()), ("all", report)]
    echo_scores("type", rows)
    if several:
        click.echo(f"Macro F1: {report['macro_f1']:.2f}")
    if report["f1_interval"]:
        low, high = report["f1_interval"]
        click.echo(f"95% interval of F1: {low:.2f} to {high:.2f} ({report['documents']} documents)")
    if test := report.get("against"):
        low, high = test["interval"]
        click.echo(
            f"Against {against} (F1 {test['f1']:.2f}): {test['difference']:+.2f}, "
            f"95% interval {low:+.2f} to {high:+.2f}, p = {test['p_value']:.4f}"
        )
