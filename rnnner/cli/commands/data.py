"""`rnnner data list|fetch`"""

import click

from rnnner.cli.display.reports import echo_table
from rnnner.datasets.catalogue import CATALOGUE, files_of
from rnnner.datasets.fetch import data_folder, fetch, local_path


@click.group("data")
def command() -> None:
    """List and download the named datasets.

    Other commands download a dataset when they first need it. With RNNNER_MIRROR set to a folder,
    files are read from there and nothing is downloaded.

    \b
    Examples:
      rnnner data list
      rnnner data fetch ncbi paper
    """


@command.command("list")
def list_datasets() -> None:
    """Show each name, and how many of its files are on this computer.

    \b
    Example:
      rnnner data list
    """
    rows = []
    for name, (kind, description, files) in CATALOGUE.items():
        present = sum(local_path(file).is_file() for file in files)
        rows.append((name, kind, f"{present}/{len(files)}", description))
    echo_table(("name", "kind", "files", "description"), rows)
    click.echo(f"\nA corpus name may end in :train, :dev or :test. Folder: {data_folder()}")


@command.command("fetch")
@click.argument("names", metavar="NAME...", nargs=-1, required=True)
def fetch_datasets(names: tuple[str, ...]) -> None:
    """Download what is missing, check each file's SHA-256, and print its path.

    \b
    Example:
      rnnner data fetch ncbi:test paper-a paper
    """
    for file in dict.fromkeys(file for name in names for file in files_of(name)):
        click.echo(fetch(file))
