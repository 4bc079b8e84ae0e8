"""`rnnner summary`"""

import logging
import os
import sys
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from dataclasses import replace
from functools import partial
from itertools import groupby

import click
from click.core import ParameterSource

from rnnner import formats
from rnnner.cli.display.progress import Progress
from rnnner.cli.display.reports import json_option
from rnnner.cli.display.summary import echo_summary
from rnnner.cli.options import stages
from rnnner.cli.options.files import claim_outputs, input_options, overwrite_option, read_inputs
from rnnner.datasets.inputs import is_dataset
from rnnner.files import refuse_overwrite
from rnnner.jobs.stream import run_stages
from rnnner.jobs.workers import Workers
from rnnner.pipeline import plan, vocabulary_of
from rnnner.summary.completion import Completion
from rnnner.summary.counting import count
from rnnner.summary.counts import ALL
from rnnner.summary.duplicates import distinct_papers
from rnnner.summary.notes import Reading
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
@click.option(
    "--papers",
    multiple=True,
    metavar="FILE",
    help="Write a row for each document and disease (.csv, .tsv).",
)
@overwrite_option
@json_option
@click.option(
    "--limit",
    type=click.IntRange(min=0),
    metavar="N",
    help="List only the first N diseases and pairs.  [default: 10 on the terminal, else all]",
)
@stages.under_option
@stages.codes_option
@click.option("--keep-duplicates", is_flag=True, help="Count every record, even of the same paper.")
@click.option("--retag", is_flag=True, help="Tag every document, ignoring the input's mentions.")
@click.option("--relink", is_flag=True, help="Link every mention, ignoring the input's ids.")
@stages.model_option
@stages.min_score_option
@stages.min_link_score_option
@stages.corrections_options
@stages.vocabulary_option
@stages.jobs_option
@input_options
def command(
    inputs: tuple[str, ...],
    outputs: tuple[str, ...],
    pairs: tuple[str, ...],
    papers: tuple[str, ...],
    as_json: bool,
    limit: int | None,
    under: tuple[str, ...],
    codes: tuple[str, ...],
    keep_duplicates: bool,
    retag: bool,
    relink: bool,
    model: str,
    min_score: float,
    min_link_score: float,
    always: str | None,
    never: str | None,
    vocabulary: str | None,
    jobs: int,
    read_options: formats.ReadOptions,
) -> None:
    """Count the diseases in documents, their families, and the pairs that occur together.

    What is not yet tagged and linked is tagged and linked. A paper counts once, synonyms and
    abbreviations count as one disease, and negations and exclusions are counted apart.

    \b
    Examples:
      rnnner summary search.ris
      rnnner summary search.ris -o report.html -o diseases.csv --pairs pairs.csv
      rnnner summary search.ris --under "liver diseases" --papers papers.csv
    """
    planned = plan(
        model,
        min_score=min_score,
        always=always,
        never=never,
        link=True,
        vocabulary=vocabulary,
        assertions=True,
        codes=codes,
        under=under,
        main=True,
    )
    named = {stage.name: stage for stage in planned}
    wanted = [Output(path) for path in outputs if path != "-"]
    wanted += [Output(path, "pairs") for path in pairs] + [Output(p, "papers") for p in papers]
    paths = [output.path for output in wanted]
    if len(set(map(os.path.realpath, paths))) < len(paths):
        raise click.UsageError("two outputs name the same file")
    for path in paths:
        refuse_overwrite(path, [file for stage in planned for file in stage.files])
    files = _read_apart(inputs, replace(read_options, deletions=True), paths)
    claim_outputs(*paths, *["-"] * as_json)
    concepts = vocabulary_of(named["linker"])
    completion = Completion(named, concepts, retag, relink, min_link_score, bool(codes))

    with ExitStack() as stack:
        distinct = stack.enter_context(distinct_papers(keep_duplicates))
        with Progress("records") as bar:
            for number, name, document in bar.counting(files):
                completion.observe(document, number, name)
                distinct.add(document, number)
        with Workers(jobs) as workers, Progress("documents") as bar:
            documents = bar.counting(completion(distinct, partial(run_stages, workers=workers)))
            for_page = any(output.is_page for output in wanted)
            counting = count(documents, concepts, codes, for_page, completion.has_textless)
            counts = stack.enter_context(counting)
        _warn_of_unused_options(completion.kept)
        reading = Reading(
            # A page is passed on, so it names no folder above its inputs.
            sources=[os.path.basename(os.path.abspath(name)) for name in inputs if name != "-"],
            duplicates=distinct.merged,
            deleted=distinct.deleted,
            under=[c.name for id in planned[-1].settings if (c := concepts.find(id))],
            passed_over=len(distinct) - counts.documents,
            other_types=completion.other_types,
        )
        listed = ALL if limit is None else limit
        for output in wanted:
            output.write(counts, reading, listed)
        if as_json:
            sys.stdout.writelines(json_text(counts, reading, listed))
        else:
            echo_summary(counts, reading, completion.kept, 10 if limit is None else limit)


def _read_apart(
    inputs: Sequence[str], options: formats.ReadOptions, outputs: Sequence[str]
) -> Iterator[tuple[int, str, Document]]:
    """Each document, with the number and name of its file. The files of a brat corpus are one."""
    names: list[str] = []
    for are_paths, run in groupby(inputs, lambda n: os.path.exists(n) and not is_dataset(n)):
        given = list(run)
        names += formats.input_files(given, options) if are_paths else given
    for output in ["-", *outputs]:
        read_inputs(names, options, output)  # refuses a missing input, or one that is an output
    corpora = groupby(names, lambda name: name.endswith((".ann", ".ann.gz")) or object())
    return (
        (number, own[0], document)
        for number, own in enumerate(list(run) for _, run in corpora)
        for document in _documents(own, options)
    )


def _documents(names: list[str], options: formats.ReadOptions) -> Iterator[Document]:
    if is_dataset(names[0]):  # whose annotators have read even the documents with no mention
        return (replace(document, state="checked") for document in read_inputs(names, options))
    return read_inputs(names, options)


def _warn_of_unused_options(kept: int) -> None:
    source = click.get_current_context().get_parameter_source
    for name in "model", "min_score":
        if kept and source(name) is not ParameterSource.DEFAULT:
            message = "--%s does not apply to documents that are tagged already (%d); see --retag"
            logging.getLogger("rnnner").warning(message, name.replace("_", "-"), kept)
