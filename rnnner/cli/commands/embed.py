"""`rnnner embed`"""

import logging
from dataclasses import asdict
from pathlib import Path
from typing import Any

import click

from rnnner.cli.display.progress import Progress
from rnnner.cli.options.files import input_options
from rnnner.errors import RnnnerError
from rnnner.formats import ReadOptions, input_files, protect_inputs


def _count(name: str, default: int, help: str) -> Any:
    kind = click.IntRange(min=1)
    return click.option(name, type=kind, default=default, show_default=True, metavar="N", help=help)


@click.command()
@click.argument("sources", nargs=-1, required=True, metavar="TEXT...")
@click.option(
    "-o",
    "--output",
    required=True,
    type=click.Path(dir_okay=False),
    metavar="VECTORS",
    help="A word2vec file: binary if named .bin, else text; .gz compresses.",
)
@_count("--dimensions", 100, "Numbers in a vector.")
@_count("--window", 5, "Most words of context on each side.")
@_count("--min-count", 5, "Leave out rarer words.")
@_count("--negatives", 5, "Negative samples for each word.")
@_count("--epochs", 5, "Passes over the text.")
@click.option(
    "--sample",
    default=1e-3,
    show_default=True,
    metavar="SHARE",
    help="Thin out words with a larger share of the text; 0 keeps all.",
)
@click.option(
    "--positional",
    is_flag=True,
    help="Tell the words just before and after from the rest: slower, and better for tagging.",
)
@click.option("--threads", type=int, metavar="N", help="[default: one for each core]")
@click.option("--seed", default=0, metavar="N", help="With --threads 1, fixes the result.")
@input_options
def command(
    sources: tuple[str, ...], output: str, read_options: ReadOptions, **settings: Any
) -> None:
    """Learn skip-gram word vectors from unlabelled text.

    TEXT is a file in any format that `tag` reads, a folder, "-" or a dataset name. Plain text
    is read a line at a time.

    \b
    Example:
      rnnner embed pubmed25n0001.xml.gz notes/ -o vectors.bin
    """
    from rnnner.datasets.inputs import is_dataset
    from rnnner.formats.vectors import write_vectors
    from rnnner.word2vec.learning import Settings, embed

    # Faults that would otherwise show only after the training.
    protect_inputs(output, input_files([s for s in sources if not is_dataset(s)], read_options))
    if output == "-" or not Path(output).absolute().parent.is_dir():
        raise RnnnerError(f"{output}: -o needs a file name in a folder that exists")

    with Progress("words") as bar:
        vectors = embed(
            *sources,
            settings=Settings(**settings),
            on_progress=bar.update,
            **asdict(read_options),
        )
    write_vectors(vectors, output, binary=output.lower().removesuffix(".gz").endswith(".bin"))
    logging.getLogger("rnnner").info("%s: %d words, %d dimensions", output, *vectors.matrix.shape)
