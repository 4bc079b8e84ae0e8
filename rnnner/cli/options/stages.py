"""The options that choose the stages, and say where they run."""

import logging

import click

from rnnner.cli.options.files import Command
from rnnner.errors import RnnnerError
from rnnner.model.arguments import checked_min_score
from rnnner.model.bundle import BUNDLED_MODELS, DEFAULT_MODEL
from rnnner.pipeline import code_kinds
from rnnner.text.document import CODE_KINDS


def last_given(context: click.Context, option: click.Parameter, values: tuple[str, ...]) -> object:
    """The callback of a `multiple` option that takes one value, and warns of any others."""
    if len(values) > 1:
        if option.name in ("always", "never"):
            raise click.BadParameter("it is given twice; join the lists into one file")
        log = logging.getLogger("rnnner")
        log.warning("%s is repeated; only the last is used: %s", option.opts[0], values[-1])
    return values[-1] if values else None


def _probability(context: click.Context, option: click.Parameter, value: float) -> float:
    try:
        return checked_min_score(value)
    except RnnnerError as error:
        raise click.BadParameter(str(error)) from None


def _kinds(context: click.Context, option: click.Parameter, values: tuple[str, ...]) -> object:
    try:
        return code_kinds(values)
    except RnnnerError as error:
        raise click.BadParameter(str(error)) from None


def _link_score(context: click.Context, option: click.Parameter, value: float) -> float:
    if not 0 <= value <= 1:
        raise click.BadParameter(f"a link's score is from 0 to 1, not {value}")
    return value


def _one(name: str, metavar: str, help: str) -> Command:
    return click.option(name, multiple=True, callback=last_given, metavar=metavar, help=help)


model_option = click.option(
    "--model",
    multiple=True,
    callback=last_given,
    default=[DEFAULT_MODEL],
    show_default=True,
    metavar="NAME|FILE",
    help=f"{', '.join(BUNDLED_MODELS)}, or a file made by `rnnner train`.",
)
min_score_option = click.option(
    "--min-score",
    default=0.0,
    callback=_probability,
    metavar="P",
    help="Drop less probable mentions (0 to 1).",
)
min_link_score_option = click.option(
    "--min-link-score",
    default=0.0,
    callback=_link_score,
    metavar="P",
    help="Count a name whose link is less probable as unlinked (0 to 1).",
)
codes_option = click.option(
    "--codes",
    multiple=True,
    callback=_kinds,
    metavar="KIND,...",
    help=f"Give each concept's codes: {', '.join(CODE_KINDS)}.",
)
under_option = click.option(
    "--under",
    multiple=True,
    metavar="NAME|ID",
    help="Keep only the documents on this disease or a subtype. Repeat it for any of several.",
)
vocabulary_option = _one(
    "--vocabulary",
    "NAME|FILE",
    "Link to these terms instead: medic, an OBO file, or a table of id, name and synonyms.",
)
links_option = _one("--always", "FILE", "Lines of a name, a tab and the concept that it must get.")
per_document_option = click.option(
    "--per-document",
    is_flag=True,
    help="Write a table with one row for each input row: its own columns, then its diseases.",
)
jobs_option = click.option(
    "-j", "--jobs", type=click.IntRange(min=1), default=1, metavar="N", help="Processes to work in."
)
scheduler_option = click.option(
    "--scheduler", metavar="ADDRESS", help="Work through files, into a folder, on a Dask cluster."
)


def corrections_options(command: Command) -> Command:
    """Add --always and --never."""
    always = _one(
        "--always",
        "FILE",
        "Names, one a line, that are always mentions. A tab and a concept's id may follow a name.",
    )
    never = _one("--never", "FILE", "Names, one a line, that never are.")
    return always(never(command))


def run_options(command: Command) -> Command:
    """Add --per-document, --jobs and --scheduler, which `running.run` takes."""
    return per_document_option(jobs_option(scheduler_option(command)))
