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
from rnnner.cli.options.files import (
    claim_outputs,
    input_options,
    may_overwrite,
    overwrite_option,
    read_inputs,
)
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
    help="Write each fold's predictions into this folder.",
)
@click.option(
    "--to",
    type=click.Choice(formats.WRITABLE, case_sensitive=False),
    metavar="FORMAT",
    help="The format of those predictions.  [default: jsonl]",
)
@overwrite_option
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
    arguments = recipe.arguments(documents, None)
    documents, _ = arguments.pop("documents"), arguments.pop("dev")
    suffix, width = formats.output_suffix(to or "jsonl"), len(str(folds))
    paths = [output / f"fold-{n:0{width}}{suffix}" for n in range(1, folds + 1)] if output else []
    if output:
        _prepare(output, paths)
        for path in paths:
            formats.protect_inputs(str(path), filter(os.path.isfile, inputs))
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
                predicted = (document for _, document in pairs)
                formats.write(predicted, paths[number - 1], to, overwrite=may_overwrite())

    f1 = [fold["f1"] for fold in scores]
    report = score_pairs(pooled).as_dict()
    if as_json:
        echo_json({**report, "mean_f1": fmean(f1), "f1_deviation": stdev(f1), "folds": scores})
    else:
        echo_scores(
            "fold", [*((str(n), fold) for n, fold in enumerate(scores, 1)), ("all", report)]
        )
        click.echo(f"Mean F1 of the folds: {fmean(f1):.2f}, deviation {stdev(f1):.2f}")


def _prepare(folder: Path, paths: list[Path]) -> None:
    """Fail now, not after a fold's training; and never mix two runs' folds."""
    folder.mkdir(parents=True, exist_ok=True)
    if not os.access(folder, os.W_OK):
        raise RnnnerError(f"{folder}: is not a folder that can be written to")
    for other in sorted(set(folder.glob("fold-*")) - set(paths)):
        raise RnnnerError(f"{other}: is a fold of another run; remove it, or choose another folder")
    claim_outputs(*(path for path in paths if path.suffix), named=False)  # brat claims its own
