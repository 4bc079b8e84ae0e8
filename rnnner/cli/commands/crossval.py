"""`rnnner corpus crossval`"""

import logging
import os
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from rnnner import formats
from rnnner.cli.display.progress import Progress
from rnnner.cli.display.reports import echo_json, echo_scores, json_option
from rnnner.cli.options.files import input_options, read_inputs
from rnnner.cli.options.recipe import Recipe, recipe_options
from rnnner.errors import RnnnerError
from rnnner.scoring.metrics import score_pairs

if TYPE_CHECKING:
    from rnnner.training.loop import Epoch

log = logging.getLogger("rnnner")


@click.command()
@click.argument("inputs", metavar="INPUT...", nargs=-1, required=True)
@click.option(
    "--folds", type=click.IntRange(min=2), default=10, show_default=True, help="How many parts."
)
@click.option(
    "-o",
    "--output",
    type=click.Path(file_okay=False, path_type=Path),
    metavar="FOLDER",
    help="Write each fold's predictions into this new or empty folder.",
)
@click.option(
    "--to",
    type=click.Choice(formats.WRITABLE, case_sensitive=False),
    metavar="FORMAT",
    help="The format of those predictions.  [default: jsonl]",
)
@json_option
@recipe_options
@input_options
def crossval(
    inputs: tuple[str, ...],
    folds: int,
    output: Path | None,
    to: str | None,
    as_json: bool,
    recipe: Recipe,
    read_options: formats.ReadOptions,
) -> None:
    """Cross-validate a recipe, with folds by document.

    Each fold is tagged by a model trained on the others, less a tenth that chooses the epoch.

    \b
    Examples:
      rnnner corpus crossval ncbi-2012 --untyped --recipe paper --vectors paper
      rnnner corpus crossval mine.pubtator --folds 5 -o preannotated --to html
    """
    from statistics import fmean, stdev

    from rnnner.training.crossval import cross_validate

    if to and not output:
        raise click.UsageError("--to needs -o")
    documents = list(read_inputs(inputs, read_options))
    if not any(document.mentions for document in documents):
        raise RnnnerError(f"{', '.join(inputs)}: holds no annotated mentions")
    arguments = recipe.arguments(documents)
    if output:
        _prepare(output)
    recipe.warn_if_seen(inputs)
    if recipe.init:
        log.warning("the scores are too high if %s was trained on these documents", recipe.init)

    pooled = []
    scores: list[dict[str, Any]] = []
    with Progress("epochs") as bar:

        def on_epoch(epoch: "Epoch") -> None:
            bar.update(next(epochs), len(scores) / folds, f"loss {epoch.loss:.3f}")

        epochs = count(1)
        results = cross_validate(documents, folds, **arguments, on_epoch=on_epoch)
        for number, pairs in enumerate(results, 1):
            pooled += pairs
            scores.append({"documents": len(pairs), **score_pairs(pairs).as_dict()})
            log.info("fold %d of %d: F1 %.2f", number, folds, scores[-1]["f1"])
            if output:
                name = f"fold-{number:0{len(str(folds))}}{formats.output_suffix(to or 'jsonl')}"
                formats.write((predicted for _, predicted in pairs), output / name, to)

    f1 = [fold["f1"] for fold in scores]
    report = score_pairs(pooled).as_dict()
    if as_json:
        echo_json({**report, "mean_f1": fmean(f1), "f1_deviation": stdev(f1), "folds": scores})
    else:
        echo_scores(
            "fold", [*((str(n), fold) for n, fold in enumerate(scores, 1)), ("all", report)]
        )
        click.echo(f"Mean F1 of the folds: {fmean(f1):.2f}, deviation {stdev(f1):.2f}")


def _prepare(folder: Path) -> None:
    """Fail now, not after a fold's training; and never mix two runs' folds."""
    folder.mkdir(parents=True, exist_ok=True)
    if any(folder.iterdir()) or not os.access(folder, os.W_OK):
        raise RnnnerError(f"{folder}: must be an empty folder that can be written to")
