"""`rnnner tag`"""

import os
import sys
from collections.abc import Iterable
from contextlib import nullcontext

import click

from rnnner import formats
from rnnner.cli.display.progress import Progress
from rnnner.cli.display.terminal import show
from rnnner.cli.options.files import input_options, output_options, read_inputs
from rnnner.datasets.inputs import is_dataset
from rnnner.files import refuse_overwrite
from rnnner.model.bundle import BUNDLED_MODELS, DEFAULT_MODEL, model_path
from rnnner.text.document import Document


@click.command("tag")
@click.argument("inputs", metavar="[INPUT]...", nargs=-1)
@click.option("--text", help="Tag this text.")
@click.option(
    "--model",
    default=DEFAULT_MODEL,
    show_default=True,
    metavar="NAME|FILE",
    help=f"{', '.join(BUNDLED_MODELS)}, or a file made by `rnnner train`.",
)
@click.option("--min-score", default=0.0, metavar="P", help="Drop less probable mentions (0 to 1).")
@output_options
@click.option(
    "-j", "--jobs", type=click.IntRange(min=1), default=1, metavar="N", help="Processes to tag in."
)
@click.option("--scheduler", metavar="ADDRESS", help="Tag files into a folder on a Dask cluster.")
@input_options
def command(
    inputs: tuple[str, ...],
    text: str | None,
    model: str,
    min_score: float,
    to: str | None,
    output: str,
    jobs: int,
    scheduler: str | None,
    read_options: formats.ReadOptions,
) -> None:
    """Find the disease names in text.

    An INPUT is a file (perhaps gzipped), a folder, - for standard input, or a dataset such as
    ncbi:test. On a terminal the mentions are coloured in the text, unless --to is given.

    If -o names a folder, each input file gets an output file there, and a rerun skips those that
    are finished.

    \b
    Examples:
      rnnner tag --text "Wilson disease is rare."
      rnnner tag abstracts.nbib --min-score 0.8 -o mentions.csv
      rnnner tag baseline/ -o tagged/ --jobs 8
    """
    from rnnner.jobs.file_job import FileJob
    from rnnner.jobs.folder import run_jobs
    from rnnner.jobs.naming import name_outputs
    from rnnner.jobs.stream import Tagging, tag_stream
    from rnnner.jobs.workers import Workers

    into_folder = to != "brat" and _is_folder(output, inputs)  # brat has a file a document anyway
    if not 0 <= min_score <= 1:
        raise click.UsageError(f"--min-score must be from 0 to 1, not {min_score}")
    if text is not None and inputs:
        raise click.UsageError("give INPUT or --text, not both")
    if text is None and not inputs and sys.stdin.isatty():
        raise click.UsageError("nothing to tag: give INPUT or --text")
    if into_folder and (not inputs or any(map(is_dataset, inputs))):
        raise click.UsageError("only files can be tagged into a folder; name a file with -o")
    if scheduler is not None and (not into_folder or jobs > 1):
        raise click.UsageError("--scheduler needs -o FOLDER/, and takes no --jobs or --to brat")
    tagging = Tagging.of(model, min_score)
    refuse_overwrite(output, [model_path(model)])

    to_terminal = output == "-" and sys.stdout.isatty()
    with (
        Workers(jobs) if jobs > 1 else nullcontext() as workers,
        Progress("documents", hidden=to_terminal) as bar,
    ):
        if into_folder:
            format = formats.output_format(to, "-")
            outputs = name_outputs(inputs, output, formats.output_suffix(format), read_options)
            file_jobs = [FileJob(*pair, format, read_options, tagging) for pair in outputs.items()]
            run_jobs(file_jobs, workers, scheduler, bar.update)
            return
        documents: Iterable[Document]
        if text is None:
            documents = read_inputs(inputs or ["-"], read_options, output)
        else:
            documents = [Document("text", text)]
        tagged = tag_stream(documents, tagging, workers)
        if to_terminal and to is None:
            show(tagged, with_ids=text is None)
        else:
            formats.write(bar.counting(tagged), output, to)


def _is_folder(output: str, inputs: tuple[str, ...]) -> bool:
    """A folder, a name that ends in a slash, or for many files a new name with no suffix."""
    if output == "-":
        return False
    if os.path.exists(output):
        return os.path.isdir(output)
    many = len(inputs) > 1 or any(map(os.path.isdir, inputs))
    many = many and not any(name == "-" or is_dataset(name) for name in inputs)
    return output.endswith(("/", os.sep)) or (many and not os.path.splitext(output)[1])
