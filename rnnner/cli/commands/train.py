"""`rnnner train`."""

import logging
import os
from typing import TYPE_CHECKING

import click

from rnnner.cli.display.progress import Progress
from rnnner.cli.options.files import claim_outputs, input_options, overwrite_option, read_inputs
from rnnner.cli.options.recipe import Recipe, recipe_options
from rnnner.errors import RnnnerError
from rnnner.formats import ReadOptions, protect_inputs

if TYPE_CHECKING:
    from rnnner.training.loop import Epoch

_log = logging.getLogger("rnnner")


@click.command("train")
@click.argument("corpora", metavar="TRAIN...", nargs=-1, required=True)
@click.option(
    "--dev",
    multiple=True,
    metavar="DEV",
    help="Keep the epoch that is best on this. May be repeated. Without it, the last is kept.",
)
@click.option(
    "-o", "--output", required=True, type=click.Path(dir_okay=False), help="The model file."
)
@overwrite_option
@click.option(
    "--genres",
    is_flag=True,
    help="Learn to tell which TRAIN a document reads like, and label it as that corpus would.",
)
@recipe_options
@input_options
def command(
    corpora: tuple[str, ...],
    dev: tuple[str, ...],
    output: str,
    genres: bool,
    recipe: Recipe,
    read_options: ReadOptions,
) -> None:
    """Train a tagger on annotated files or named datasets.

    Ctrl-C or SIGTERM stops, and saves the best model so far; --init goes on from it.

    \b
    Examples:
      rnnner train train.pubtator --dev dev.pubtator -o my.rnnner
      rnnner train ncbi:train --dev ncbi:dev --recipe paper --vectors paper -o paper.rnnner
      rnnner train drugs.conll --dev held.conll --init general -o drugs.rnnner
    """
    from rnnner.training.loop import TrainingInterrupted, TrainingTerminated, train

    folder = os.path.dirname(output) or "."
    if not os.path.isdir(folder) or not os.access(folder, os.W_OK):
        raise RnnnerError(f"{output}: {folder} is not a folder that can be written to")
    others = [recipe.vectors, recipe.lexicon, recipe.init]
    protect_inputs(output, [name for name in others if name and os.path.isfile(name)])
    claim_outputs(output)
    groups = [[name] for name in corpora] if genres else [list(corpora)]
    parts = [list(read_inputs(group, read_options, output)) for group in groups]
    documents = [document for part in parts for document in part]
    held_out = list(read_inputs(dev, read_options, output)) if dev else None
    for names, found in (corpora, documents), (dev, held_out):
        if found is not None and not any(document.mentions for document in found):
            raise RnnnerError(f"{', '.join(names)}: holds no annotated mentions")
    recipe.warn_if_seen(dev)
    arguments = recipe.arguments(documents, held_out)
    try:
        with Progress("updates") as bar:
            report = _Report(bar)
            tagger = train(
                **arguments,
                genres=parts if genres else None,
                on_epoch=report.epoch,
                on_step=report.step,
            )
    except (TrainingInterrupted, TrainingTerminated) as interrupted:
        interrupted.tagger.save(output)
        _log.info("saved the best model so far as %s; to go on, give it to --init", output)
        raise
    tagger.save(output)
    _log.info("saved epoch %d as %s", report.best, output)


class _Report:
    def __init__(self, bar: Progress) -> None:
        self._bar, self._done, self._dev, self.best = bar, 0, "", 0

    def step(self, step: int, steps: int, loss: float) -> None:
        note = f"epoch {self._done + 1}  loss {loss:.3f}{self._dev}"
        self._bar.update(self._done * steps + step, step / steps, note)

    def epoch(self, epoch: "Epoch") -> None:
        self._done, self.best = epoch.number, epoch.number if epoch.best else self.best
        self._dev = f"  dev F1 {epoch.dev.f1:.2f}" if epoch.dev else ""
        best = "  (best)" if epoch.best and epoch.dev else ""
        _log.info("epoch %d  loss %.3f%s%s", epoch.number, epoch.loss, self._dev, best)
