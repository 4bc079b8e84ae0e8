"""`rnnner explain`"""

import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING

import click

from rnnner.cli.display.reports import echo_table, json_option, printable
from rnnner.cli.options.stages import model_option
from rnnner.errors import RnnnerError
from rnnner.files import atomic_write, refuse_overwrite
from rnnner.model.bundle import model_path

if TYPE_CHECKING:
    from rnnner.model.explanation import Explanation


@click.command("explain")
@click.option("--text", required=True, help="A sentence, or a few.")
@model_option
@click.option(
    "-o",
    "--output",
    metavar="FILE",
    help="Write a page (.html, or - for standard output) or all the numbers (.json).",
)
@json_option
def command(text: str, model: str, output: str | None, as_json: bool) -> None:
    """Show what a model computes as it tags a sentence.

    Prints each token's tag and the best paths. The page adds the character n-grams, the gates, the
    tag scores, the transitions and the lattice.

    \b
    Examples:
      rnnner explain --text "Wilson disease is rare."
      rnnner explain --text "Wilson disease is rare." --model ncbi -o page.html
    """
    suffix = Path(output or "").suffix.lower()
    if suffix not in ("", ".html", ".htm", ".json"):
        raise RnnnerError(f"{output}: explain writes a page (.html) or its numbers (.json)")
    if as_json and suffix.startswith(".htm"):
        raise click.UsageError(
            f"--json does not make a page, but the output is {printable(suffix)}"
        )
    refuse_overwrite(output or "-", [model_path(model)])

    from rnnner.model.tagger import load

    explanation = load(model).explain(text)
    if as_json or suffix == ".json":
        _write(json.dumps(explanation.to_dict()) + "\n", output or "-")
    elif output:
        _write(explanation.to_html(), output)
    else:
        _echo(explanation)


def _write(content: str, output: str) -> None:
    if output == "-":
        sys.stdout.buffer.write(content.encode())
    else:
        with atomic_write(output) as file:
            file.write(content.encode())


def _echo(found: "Explanation") -> None:
    rows = []
    for n, (token, tag) in enumerate(zip(found.tokens, found.path)):
        word = "-" if found.unknown is None else "unknown" if found.unknown[n] else "known"
        rows.append((token, word, tag, float(found.marginals[n, found.tags.index(tag)])))
    echo_table(("token", "word", "tag", "marginal"), rows)
    click.echo()
    one_type = len({tag[2:] for tag in found.tags[1:]}) == 1  # then a letter says it all
    paths = [
        (f"{p:.4f}", " ".join(t[0] if one_type else t for t in tags)) for tags, p in found.paths
    ]
    echo_table(("probability", "path"), paths)
    for change in found.changes:
        click.echo(printable(str(change)))
