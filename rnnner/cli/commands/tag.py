"""`rnnner tag`"""

import sys
from typing import Any

import click

from rnnner.cli.options import stages
from rnnner.cli.options.files import input_options, output_options
from rnnner.cli.running import run
from rnnner.pipeline import plan


@click.command("tag")
@click.argument("inputs", metavar="[INPUT]...", nargs=-1)
@click.option("--text", help="Tag this text.")
@stages.model_option
@stages.min_score_option
@stages.corrections_options
@click.option("--link", is_flag=True, help="Give each mention its MeSH, OMIM or Mondo concept.")
@stages.vocabulary_option
@stages.codes_option
@stages.under_option
@click.option(
    "--assertions", is_flag=True, help="Mark each mention as affirmed, negated or uncertain."
)
@output_options
@stages.run_options
@input_options
def command(
    inputs: tuple[str, ...],
    text: str | None,
    model: str,
    min_score: float,
    always: str | None,
    never: str | None,
    link: bool,
    vocabulary: str | None,
    codes: tuple[str, ...],
    under: tuple[str, ...],
    assertions: bool,
    **run_options: Any,
) -> None:
    """Find the disease names in text.

    An INPUT is a file (perhaps gzipped), a folder, - for standard input, or a dataset such as
    ncbi:test. On a terminal the mentions are coloured in the text, unless --to is given.

    If -o names a folder, each input file gets an output file there, and a rerun skips those that
    are finished.

    \b
    Examples:
      rnnner tag --text "Wilson disease is rare." --link
      rnnner tag abstracts.nbib --min-score 0.8 -o mentions.csv
      rnnner tag papers.csv --link --assertions --per-document -o screened.csv
      rnnner tag papers.csv --under cancer --assertions --per-document -o cancer.csv
      rnnner tag baseline/ -o tagged/ --jobs 8
    """
    if text is not None and inputs:
        raise click.UsageError("give INPUT or --text, not both")
    if text is None and not inputs and sys.stdin.isatty():
        raise click.UsageError("nothing to tag: give INPUT or --text")
    planned = plan(
        model,
        min_score=min_score,
        always=always,
        never=never,
        link=link,
        vocabulary=vocabulary,
        assertions=assertions,
        codes=codes,
        under=under,
        main=run_options["per_document"],
    )
    run(planned, inputs, text, codes=codes, **run_options)
