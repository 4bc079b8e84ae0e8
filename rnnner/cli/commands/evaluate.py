"""`rnnner evaluate`"""

import logging
from typing import Any

import click

from rnnner.cli.display.reports import echo_json, echo_scores, json_option
from rnnner.cli.options.comparison import comparison_options, load_systems
from rnnner.cli.options.stages import vocabulary_option
from rnnner.formats import ReadOptions
from rnnner.scoring.concepts import diseases_of, score_concepts
from rnnner.scoring.metrics import score_pairs, untyped_pairs
from rnnner.scoring.pairing import Pair


@click.command("evaluate")
@click.option("--against", metavar="OTHER", help="Test the difference from a second system.")
@click.option("--concepts", is_flag=True, help="Score the links too. Implies --untyped.")
@vocabulary_option
@json_option
@comparison_options
def command(
    gold: str,
    predicted: str | None,
    against: str | None,
    concepts: bool,
    vocabulary: str | None,
    untyped: bool,
    types: str | None,
    as_json: bool,
    read_options: ReadOptions,
) -> None:
    """Score predicted mentions by exact match.

    GOLD and PREDICTED hold the same documents, in any format and order. A single input is a
    conlleval file: a token a line, then its gold and its predicted tag.

    With --concepts, the MeSH, OMIM and Mondo ids of one concept count as the same, and mentions of
    chemicals, genes and the like are left out.

    \b
    Examples:
      rnnner tag ncbi:test | rnnner evaluate ncbi:test - --untyped
      rnnner evaluate gold.pubtator new.jsonl --against old.jsonl
      rnnner link ncbi:test | rnnner evaluate ncbi:test - --concepts
      rnnner evaluate output.conlleval --json
    """
    from rnnner.scoring.bootstrap import f1_interval, paired_test

    if vocabulary is not None and not concepts:
        raise click.UsageError("--vocabulary needs --concepts")
    untyped = untyped or concepts
    systems = load_systems(gold, predicted, against, types, untyped, read_options)
    if concepts and types is None and vocabulary in (None, "medic"):
        systems = [[(diseases_of(a), diseases_of(b)) for a, b in pairs] for pairs in systems]
    pairs, *rivals = map(untyped_pairs, systems) if untyped else systems
    if rivals and len(pairs) < 2:
        raise click.ClickException(f"{gold}: --against needs two documents or more")
    report = score_pairs(pairs).as_dict()
    report.update(documents=len(pairs), f1_interval=f1_interval(pairs) if len(pairs) > 1 else None)
    for rival in rivals:
        report["against"] = {"f1": score_pairs(rival).f1, **paired_test(pairs, rival)._asdict()}
    if concepts:
        report["concepts"], *others = _concept_reports(systems, (gold, predicted), vocabulary)
        for other in others:
            report["against"]["concepts"] = other
    if as_json:
        echo_json(report)
    else:
        _echo_report(report, against)


def _concept_reports(
    systems: list[list[Pair]], names: tuple[str, str | None], vocabulary: str | None
) -> list[dict[str, Any]]:
    from rnnner.linking.lookup import load_vocabulary

    main_id = load_vocabulary(vocabulary).main_id
    scores = [score_concepts(pairs, main_id) for pairs in systems]
    if not scores[0].mentions:
        raise click.ClickException(f"{names[0]}: no gold mention has a concept id")
    if not scores[0].documents.predicted:
        log = logging.getLogger("rnnner")
        log.warning("%s: no mention has a concept id; use `tag --link` or `link`", names[1])
    return [own.as_dict() for own in scores]


def _echo_concepts(report: dict[str, Any], title: str) -> None:
    click.echo()
    echo_scores(title, [("by document", report["document"])])
    right, mentions, found = report["right"], report["mentions"], report["found"]
    click.echo(f"Accuracy on gold spans: {report['accuracy']:.2f} ({right} of {mentions})")
    if found < mentions:
        click.echo(f"On the {found} that were found: {report['accuracy_on_found_spans']:.2f}")
    if report["calibration_error"] is not None:
        click.echo(f"Calibration error of the link scores: {report['calibration_error']:.3f}")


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
    for title, own in ("concepts", report), (f"concepts of {against}", report.get("against", {})):
        if "concepts" in own:
            _echo_concepts(own["concepts"], title)
