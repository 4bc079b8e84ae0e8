"""The command behind `make linker`."""

import click

from rnnner.errors import RnnnerError


@click.command()
@click.argument(
    "what", type=click.Choice(["all", "documents", "peer", "calibration"]), default="all"
)
def main(what: str) -> None:
    """Rebuild and score the bundled linker, and write the figures to docs/linking.md.

    `documents` only measures again from raw text, as is needed after the tagger changes. `peer`
    only scores gilda, which is in the `bench` extra. The other figures are kept. `calibration`
    only prints the factors that belong in rnnner/linking/calibration.py.

    Example: python -m experiments.linker
    """
    from experiments.linker import calibration, release

    steps = {"all": release.rebuild, "documents": release.documents, "peer": release.peer}
    try:
        click.echo(calibration.fitted() if what == "calibration" else release.record(steps[what]()))
    except (RnnnerError, OSError) as error:
        raise click.ClickException(str(error)) from error


if __name__ == "__main__":
    main()
