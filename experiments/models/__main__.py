"""The command behind `make models` and `make ablation`."""

import click

from rnnner.errors import RnnnerError


@click.command()
@click.argument("what", type=click.Choice(["build", "ablation"]))
@click.option("--seeds", type=click.IntRange(1), default=3, show_default=True)
@click.option("--jobs", type=click.IntRange(1), help="Processes; default: all cores.")
def main(what: str, seeds: int, jobs: int | None) -> None:
    """Rebuild the bundled models, or measure their parts on dev. Finished steps are reused.

    Example: python -m experiments.models build
    """
    from experiments.models import ablation, release

    try:
        click.echo(release.run(seeds, jobs) if what == "build" else ablation.run(jobs))
    except (RnnnerError, OSError) as error:
        raise click.ClickException(str(error)) from error


if __name__ == "__main__":
    main()
