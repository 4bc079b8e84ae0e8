"""The command group: finds the subcommands, and turns every expected fault into one line."""

import io
import logging
import os
import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module
from typing import Any

import click

from rnnner import __version__
from rnnner.cli.display.reports import printable
from rnnner.cli.signals import stopping_on_signals
from rnnner.cli.streams import abandon_stdout, is_closed_stdout, outlive_reader
from rnnner.errors import RnnnerError
from rnnner.jobs.collector import collect_rarely

GROUPS = {
    "To find diseases in your files": (
        "tag",
        "summary",
        "link",
        "concept",
        "assertions",
        "convert",
    ),
    "To train and score a model": ("train", "evaluate", "errors", "corpus", "embed", "data"),
    "To study the networks": ("explain", "gradcheck"),
}
# Each command's module in `commands/`.
COMMANDS = {name: name for names in GROUPS.values() for name in names} | {"errors": "failures"}
_BLAS_THREADS = ("OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "VECLIB_MAXIMUM_THREADS")


class _Commands(click.Group):
    def __call__(self, *arguments: Any, **options: Any) -> Any:
        if not arguments and not options:  # run as a program, not called by one
            collect_rarely()
        return super().__call__(*arguments, **options)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, name: str) -> click.Command | None:
        if name not in COMMANDS:
            return None
        return import_module(f"rnnner.cli.commands.{COMMANDS[name]}").command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        width = max(map(len, COMMANDS))
        for heading, names in GROUPS.items():
            commands = [(name, self.get_command(ctx, name)) for name in names]
            with formatter.section(heading):
                formatter.write_dl(
                    [(n.ljust(width), c.get_short_help_str(200)) for n, c in commands if c]
                )

    def invoke(self, ctx: click.Context) -> Any:
        for variable in _BLAS_THREADS:  # the matrices are small: more threads only contend
            os.environ.setdefault(variable, "1")
        if isinstance(sys.stdout, io.TextIOWrapper):  # Windows redirects in a code page with no β
            sys.stdout.reconfigure(errors="backslashreplace")
        outlive_reader("stderr")
        try:
            with _logging_to_stderr(), stopping_on_signals():
                result = super().invoke(ctx)
                sys.stdout.flush()
                return result
        except KeyboardInterrupt:
            click.echo("Interrupted.", err=True)
            ctx.exit(128 + signal.SIGINT)
        except RnnnerError as error:
            raise click.ClickException(printable(str(error))) from None
        except MemoryError:
            raise click.ClickException("out of memory") from None
        except OSError as error:
            if is_closed_stdout(error):  # as after `| head`: the reader has all that it wants
                abandon_stdout()
                ctx.exit(0)
            try:
                sys.stdout.flush()
            except OSError:
                abandon_stdout()
            place = f"{error.filename}: " if error.filename else ""
            raise click.ClickException(printable(f"{place}{error.strerror or error}")) from None


class _Stderr(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        prefix = "Warning: " if record.levelno >= logging.WARNING else ""
        click.echo(prefix + printable(record.getMessage()), err=True)


@contextmanager
def _logging_to_stderr() -> Iterator[None]:
    logger, handler = logging.getLogger("rnnner"), _Stderr()
    level = logger.level
    logger.addHandler(handler)
    logger.setLevel(logging.INFO)
    try:
        yield
    finally:
        logger.removeHandler(handler)
        logger.setLevel(level)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="rnnner")
def main() -> None:
    """Find disease names in text.

    \b
    Examples:
      rnnner tag --text "Wilson disease is rare."
      rnnner tag pubmed25n0001.xml.gz -o mentions.csv
    """
