"""`rnnner convert`"""

from dataclasses import replace

import click

from rnnner import formats
from rnnner.cli.options.files import (
    claim_outputs,
    input_options,
    may_overwrite,
    output_options,
    read_inputs,
)


@click.command("convert")
@click.argument("inputs", metavar="INPUT...", nargs=-1, required=True)
@output_options
@input_options
def command(
    inputs: tuple[str, ...], to: str | None, output: str, read_options: formats.ReadOptions
) -> None:
    """Rewrite documents and their mentions in another format.

    An INPUT is a file (perhaps gzipped), a folder, - for standard input, or a dataset such as
    ncbi:train. Whatever the new format cannot hold is counted in a warning.

    \b
    Examples:
      rnnner convert corpus.pubtator --to conll
      rnnner convert ncbi:test --to brat -o annotations
    """
    documents = read_inputs(inputs, replace(read_options, rows=False), output)
    claim_outputs(output)
    formats.write(documents, output, to, overwrite=may_overwrite())
