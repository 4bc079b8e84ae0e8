"""`rnnner link`"""

from typing import Any

import click

from rnnner.cli.options import stages
from rnnner.cli.options.files import input_options, output_options
from rnnner.cli.running import run
from rnnner.pipeline import plan


@click.command("link")
@click.argument("inputs", metavar="INPUT...", nargs=-1, required=True)
@stages.vocabulary_option
@stages.codes_option
@stages.links_option
@output_options
@stages.run_options
@input_options
def command(
    inputs: tuple[str, ...],
    vocabulary: str | None,
    codes: tuple[str, ...],
    always: str | None,
    **run_options: Any,
) -> None:
    """Give the mentions in a file their MeSH, OMIM or Mondo concepts.

    Any ids that they had are ignored. To find mentions and link them, use `rnnner tag --link`,
    whose inputs and outputs are the same.

    \b
    Examples:
      rnnner link mentions.jsonl -o linked.jsonl --codes icd10cm,orphanet
      rnnner link ncbi:test --vocabulary medic --to pubtator
    """
    main = run_options["per_document"]
    planned = plan(None, link=True, vocabulary=vocabulary, codes=codes, always=always, main=main)
    run(planned, inputs, codes=codes, **run_options)
