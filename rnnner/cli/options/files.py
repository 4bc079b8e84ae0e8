"""The options that commands share."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import asdict, fields
from functools import wraps
from itertools import chain, filterfalse, groupby
from pathlib import Path
from typing import Any

import click

from rnnner import formats
from rnnner.cli.streams import outlive_reader
from rnnner.datasets import inputs
from rnnner.files import is_descriptor
from rnnner.formats import READABLE, WRITABLE, ReadOptions
from rnnner.formats.writing.ledger import replacing_file
from rnnner.text.document import Document

Command = Callable[..., Any]

_INPUT = (
    click.option(
        "--from",
        "format",
        type=click.Choice(READABLE, case_sensitive=False),
        metavar="FORMAT",
        help=f"Input format, if detection is wrong: {', '.join(READABLE)}.",
    ),
    click.option("--encoding", metavar="NAME", help="Input encoding, if detection is wrong."),
    click.option("--skip-errors", is_flag=True, help="List each bad record and go on."),
    click.option(
        "--one-per-line",
        is_flag=True,
        help="Make a document of each line of plain text, or each sentence of CoNLL.",
    ),
    click.option("--id-column", metavar="NAME", help="Column, JSON key or dotted path of the id."),
    click.option("--title-column", metavar="NAME", help="Likewise, of the title."),
    click.option("--text-column", metavar="NAME", help="Likewise, of the text or abstract."),
)


def input_options(command: Command) -> Command:
    """Add --from, --encoding and the rest; the command gets them as `read_options`."""

    @wraps(command)
    def gathered(*arguments: Any, **values: Any) -> Any:
        names = [field.name for field in fields(ReadOptions) if field.name in values]
        options = ReadOptions(**{name: values.pop(name) for name in names})
        return command(*arguments, read_options=options, **values)

    decorated: Command = gathered
    for option in reversed(_INPUT):
        decorated = option(decorated)
    return decorated


def output_options(command: Command) -> Command:
    """Add --to and -o; the command gets `to` (None if absent) and `output` ("-" if absent)."""
    to = click.option(
        "--to",
        type=click.Choice(WRITABLE, case_sensitive=False),
        metavar="FORMAT",
        help=f"Output format: {', '.join(WRITABLE)}.  [default: by the suffix of -o, else jsonl]",
    )
    output = click.option(
        "-o",
        "--output",
        default="-",
        metavar="PATH",
        help="Write here, not to standard output. A name ending in .gz is compressed.",
    )
    return to(output(overwrite_option(command)))


overwrite_option = click.option(
    "--overwrite",
    is_flag=True,
    expose_value=False,
    callback=lambda context, option, value: context.meta.update({"rnnner.overwrite": value}),
    help="Replace an edited output, or files in an output folder that rnnner did not write.",
)


def may_overwrite() -> bool:
    return bool(click.get_current_context().meta.get("rnnner.overwrite"))


def claim_outputs(*paths: str | Path | None, named: bool = True) -> None:
    """Refuse to replace the user's work, and note what the command writes when it ends.

    Files are `named` by the user, or else by us within the user's folder.
    """
    files = [path for path in paths if path and path != "-"]
    for file in filterfalse(is_descriptor, files):
        click.get_current_context().with_resource(replacing_file(file, named, may_overwrite()))
    if files and "-" not in paths and not any(map(is_descriptor, files)):
        outlive_reader("stdout")  # what it prints is then only a report


def read_inputs(
    sources: Sequence[str], options: ReadOptions, output: str | None = None
) -> Iterator[Document]:
    """The documents of datasets, files, folders and "-", in turn.

    A missing input, or an `output` that would replace one, is refused before anything is read.
    """
    readers = []
    for are_paths, run in groupby(sources, inputs.is_path):
        if are_paths:
            files = formats.input_files(run, options)
            if output is not None:
                formats.protect_inputs(output, files)
            readers.append(formats.read_files(files, options))
        else:
            readers += [inputs.read(name, **asdict(options)) for name in run]
    return chain.from_iterable(readers)
