"""What `tag`, `link` and `assertions` share: from inputs, through stages, to an output."""

import os
import stat
import sys
from collections.abc import Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

import click

from rnnner import formats
from rnnner.cli.display.progress import Progress
from rnnner.cli.display.terminal import show
from rnnner.cli.options.files import claim_outputs, may_overwrite, read_inputs
from rnnner.datasets.inputs import is_dataset
from rnnner.files import refuse_overwrite
from rnnner.jobs.output import fit_for, write_results
from rnnner.jobs.stream import run_stages
from rnnner.jobs.workers import Workers
from rnnner.pipeline import LazyStage
from rnnner.text.document import Document


def run(
    stages: Sequence[LazyStage],
    inputs: Sequence[str],
    text: str | None = None,
    *,
    to: str | None,
    output: str,
    per_document: bool,
    jobs: int,
    scheduler: str | None,
    read_options: formats.ReadOptions,
    codes: Sequence[str] = (),
) -> None:
    """Run the stages on `text` if there is one, else on the inputs, else on standard input."""
    into_folder = to != "brat" and _is_folder(output, inputs)  # brat has a file a document anyway
    if into_folder and (not inputs or any(map(is_dataset, inputs))):
        raise click.UsageError("only files can be tagged into a folder; name a file with -o")
    if scheduler is not None and (not into_folder or jobs > 1):
        raise click.UsageError("--scheduler needs -o FOLDER/, and takes no --jobs or --to brat")
    used = [file for stage in stages for file in stage.files]
    refuse_overwrite(output, used)
    read_options = replace(read_options, rows=per_document)
    format = formats.output_format(to, "-" if into_folder else output, per_document)
    options = _write_options(stages, format, per_document, codes)

    if into_folder:
        from rnnner.jobs.file_job import FileJob
        from rnnner.jobs.folder import run_jobs
        from rnnner.jobs.naming import name_outputs

        outputs = name_outputs(inputs, output, formats.output_suffix(format), read_options)
        for path in outputs.values():
            refuse_overwrite(path, used)
        file_jobs = [
            FileJob(*paths, format, read_options, stages, options, may_overwrite())
            for paths in outputs.items()
        ]
        with Progress("documents") as bar:
            run_jobs(file_jobs, Path(output), jobs, scheduler, bar.update)
        return

    documents: Iterable[Document]
    if text is None:
        inputs = inputs or ["-"]
        documents = read_inputs(inputs, read_options, output)
    else:
        documents = [Document("text", text)]
    claim_outputs(output)
    live = output == "-" and not per_document and any(map(_may_stall, inputs))
    to_terminal = output == "-" and sys.stdout.isatty()
    with Workers(jobs) as workers, Progress("documents", hidden=to_terminal) as bar:
        if to_terminal and to is None and not per_document:
            show(run_stages(fit_for(stages, documents), stages, workers, live), text is None)
        else:
            options["overwrite"] = may_overwrite()
            write_results(documents, stages, workers, output, format, options, bar.update, live)


def _write_options(
    stages: Sequence[LazyStage], format: str, per_document: bool, codes: Sequence[str]
) -> dict[str, Any]:
    """A table has the columns of every stage, even if no mention needs them."""
    named = {stage.name: stage for stage in stages}
    options: dict[str, Any] = {"per_document": per_document}
    if per_document:
        options |= {"concepts": "linker" in named, "assertions": "assertions" in named}
    if named.keys() & {"model", "linker"}:  # else the input's own codes remain
        options["codes"] = list(codes)
    if format == "html" and "linker" in named and (vocabulary := named["linker"].sources[0]):
        options["vocabulary"] = str(vocabulary)
    return options


def _is_folder(output: str, inputs: Sequence[str]) -> bool:
    """A folder, a name that ends in a slash, or for many files a new name with no suffix."""
    if output == "-":
        return False
    if os.path.exists(output):
        return os.path.isdir(output)
    many = len(inputs) > 1 or any(map(os.path.isdir, inputs))
    many = many and not any(name == "-" or is_dataset(name) for name in inputs)
    return output.endswith(("/", os.sep)) or (many and not os.path.splitext(output)[1])


def _may_stall(name: str) -> bool:
    """Whether an input is a pipe, a socket or a terminal."""
    try:
        mode = os.stat(sys.stdin.fileno() if name == "-" else name).st_mode
    except OSError:
        return False
    return not (stat.S_ISREG(mode) or stat.S_ISDIR(mode))
