"""The command behind `make table3` and its kin."""

import click

from rnnner.errors import RnnnerError

ALL = ("2", "3", "4", "5", "6", "7", "claims")


@click.command()
@click.argument("names", nargs=-1, required=True, type=click.Choice([*ALL, "all", "corpus"]))
@click.option("--seeds", type=click.IntRange(1), default=3, show_default=True, help="Runs a row.")
@click.option(
    "--jobs", type=click.IntRange(1), envvar="JOBS", help="Processes; default: all cores."
)
def main(names: tuple[str, ...], seeds: int, jobs: int | None) -> None:
    """Measure tables, print them, and write them to experiments/results.

    2 to 7 are Sahu & Anand's tables, `claims` is the evidence on their claims, and `all` is all
    of these. `corpus` is Doğan & Lu's Tables 3 to 5. Finished runs are kept and reused.

    Example: python -m experiments.tables 4 --seeds 1
    """
    from experiments.tables.build import build
    from experiments.tables.report import RESULTS

    wanted = dict.fromkeys(each for name in names for each in (ALL if name == "all" else [name]))
    try:
        for report in build(list(wanted), seeds, jobs):
            report.save(RESULTS)
            click.echo(report.markdown)
    except (RnnnerError, OSError) as error:
        raise click.ClickException(str(error)) from error


if __name__ == "__main__":
    main()
