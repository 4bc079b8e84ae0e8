"""`rnnner assertions`"""

from typing import Any

import click

from rnnner.cli.options import stages
from rnnner.cli.options.files import input_options, output_options
from rnnner.cli.running import run
from rnnner.pipeline import plan


@click.command("assertions")
@click.argument("inputs", metavar="INPUT...", nargs=-1, required=True)
@output_options
@stages.run_options
@input_options
def command(inputs: tuple[str, ...], **run_options: Any) -> None:
    """Mark the mentions in a file as affirmed, negated or uncertain.

    A mention may also get a context: family, past, resolved or exclusion. To find mentions and
    mark them, use `rnnner tag --assertions`, whose inputs and outputs are the same.

    \b
    Example:
      rnnner assertions mentions.jsonl -o marked.csv
    """
    run(plan(None, assertions=True), inputs, **run_options)
