"""`rnnner summary`"""

import logging
import os
import sys
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack
from functools import partial
from itertools import groupby

import click
from click.core import ParameterSource

from rnnner import formats
from rnnner.cli.display.progress import Progress
from rnnner.cli.display.reports import json_option
from rnnner.cli.display.summary import echo_summary
from rnnner.cli.options import stages
from rnnner.cli.options.files import input_options, read_inputs
from rnnner.datasets.inputs import is_dataset
from rnnner.files import refuse_overwrite
from rnnner.jobs.stream import run_stages
from rnnner.jobs.workers import Workers
from rnnner.pipeline import plan
from rnnner.summary.completion import Completion
from rnnner.summary.counting import count
from rnnner.summary.counts import ALL
from rnnner.summary.numbers import json_text
from rnnner.summary.outputs import Output
from rnnner.text.document import Document


@click.command("summary")
@click.argument("inputs", metavar="INPUT...", nargs=-1, required=True)
@click.option(
    "-o",
    "--output",
    "outputs",
    multiple=True,
    metavar="FILE",
    help="Write a page (.html), the diseases (.csv, .tsv) or all numbers (.json). Repeatable.",
)
@click.option("--pairs", multiple=True, metavar="FILE", help="Write the pairs (.csv, .tsv).")
@json_option
@click.option(
    "--limit",
    type=click.IntRange(min=0),
    metavar="N",
    help="List only the first N diseases and pairs.  [default: 10 on the terminal, else all]",
)
@click.option("--retag", is_flag=True, help="Tag every document, ignoring the input's mentions.")
@click.option("--relink", is_flag=True, help="Link every mention, ignoring the input's ids.")
@stages.model_option
@stages.min_score_option
@stages.corrections_options
@stages.vocabulary_option
@stages.jobs_option
@input_options
def command(
    inputs: tuple[str, ...],
    outputs: tuple[str, ...],
    pairs: tuple[str, ...],
    as_json: bool,
    limit: int | None,
    retag: bool,
    relink: bool,
    model: str,
    min_score: float,
    always: str | None,
    never: str | None,
    vocabulary: str | None,
    jobs: int,
    read_options: formats.ReadOptions,
) -> None:
    """Count the diseases in documents, and the pairs that occur together.

    What is not yet tagged and linked is tagged and linked. Synonyms and abbreviations count as one
    disease, and negated mentions are counted apart.

    \b
    Examples:
      rnnner summary search.ris
      rnnner summary search.ris -o report.html -o diseases.csv --pairs pairs.csv
    """
    tagging = plan(model, min_score=min_score, always=always, never=never)
    linker, marker = plan(None, link=True, vocabulary=vocabulary, assertions=True)
    completion = Completion(tagging, linker, marker, retag, relink or vocabulary is not None)
    wanted = [Output(path) for path in outputs if path != "-"]
    wanted += [Output(path, of_pairs=True) for path in pairs]
    paths = [output.path for output in wanted]
    if len(set(map(os.path.realpath, paths))) < len(paths):
        raise click.UsageError("two outputs name the same file")
    for path in paths:
        refuse_overwrite(path, [file for stage in (*tagging, linker) for file in stage.files])
    files = _read_apart(inputs, read_options, paths)

    tally: Counter[str] = Counter()
    with ExitStack() as stack:
        with Workers(jobs) as workers, Progress("documents") as bar:
            documents = bar.counting(completion(files, partial(run_stages, workers=workers), tally))
            counts = stack.enter_context(count(documents, any(o.is_page for o in wanted)))
        _warn_of_unused_options(tally["kept"])
        listed = ALL if limit is None else limit
        for output in wanted:
            output.write(counts, listed, inputs)
        if as_json:
            sys.stdout.writelines(json_text(counts, listed))
        else:
            echo_summary(counts, tally["kept"], 10 if limit is None else limit)


def _read_apart(
    inputs: Sequence[str], options: formats.ReadOptions, outputs: Sequence[str]
) -> Iterator[Iterable[Document]]:
    """The documents of each file or dataset. The files of a brat corpus go together."""
    names: list[str] = []
    for are_paths, run in groupby(inputs, lambda n: os.path.exists(n) and not is_dataset(n)):
        given = list(run)
        names += formats.input_files(given, options) if are_paths else given
    for output in ["-", *outputs]:
        read_inputs(names, options, output)  # refuses a missing input, or one that is an output
    corpora = groupby(names, lambda name: name.endswith((".ann", ".ann.gz")) or object())
    return (read_inputs(list(run), options) for _, run in corpora)


def _warn_of_unused_options(kept: int) -> None:
    source = click.get_current_context().get_parameter_source
    for name in "model", "min_score", "always", "never":
        if kept and source(name) is not ParameterSource.DEFAULT:
            message = "--%s does not apply to documents that are tagged already (%d); see --retag"
            logging.getLogger("rnnner").warning(message, name.replace("_", "-"), kept)
