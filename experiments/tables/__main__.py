"""The command behind `make table3` and its kin."""

import os

import click

from rnnner.datasets.catalogue import VECTORS
from rnnner.errors import RnnnerError

ALL = ("2", "3", "4", "5", "6", "7", "claims", "averaging")
NAMES = click.Choice([*ALL, "all", "right-context", "corpus"])


@click.command()
@click.argument("names", nargs=-1, required=True, type=NAMES)
@click.option("--seeds", type=click.IntRange(1), default=3, show_default=True, help="Runs a row.")
@click.option(
    "--jobs", type=click.IntRange(1), envvar="JOBS", help="Processes; default: all cores."
)
@click.option(
    "--vectors",
    type=click.Choice(list(VECTORS)),
    default="paper",
    show_default=True,
    help="Results with other vectors than the default go to a folder of that name.",
)
@click.option("--rewrite", is_flag=True, help="Train nothing: use the runs in the result files.")
def main(names: tuple[str, ...], seeds: int, jobs: int | None, vectors: str, rewrite: bool) -> None:
    """Measure tables, write them over those in experiments/results, and compare the two.

    2 to 7 are Sahu & Anand's tables, `claims` is the evidence on their claims, `averaging` asks
    which average their task B figures are, and `all` is all of these. `right-context` imitates a
    fault of their released code. `corpus` is Doğan & Lu's Tables 3 to 5. Finished runs are kept
    and reused.

    Example: python -m experiments.tables 4 --seeds 1
    """
    from experiments.tables import build, reproduction
    from experiments.tables.networks import DEFAULT_VECTORS
    from experiments.tables.report import RESULTS, file_stem

    wanted = list(dict.fromkeys(n for name in names for n in (ALL if name == "all" else [name])))
    if rewrite and "corpus" in wanted:
        raise click.UsageError("--rewrite is for Sahu & Anand's tables, not for `corpus`")
    folder = RESULTS if vectors == DEFAULT_VECTORS else RESULTS / vectors
    replaced = [stem for stem in map(file_stem, wanted) if (folder / f"{stem}.json").exists()]
    if replaced:
        what = f"{', '.join(replaced)} (.md and .json) in {os.path.relpath(folder)}"
        click.echo(f"This will overwrite {what}.", err=True)
    try:
        if rewrite:
            reports = build.rewrite(wanted, folder, vectors)
        else:
            reports = build.build(wanted, seeds, jobs, vectors=vectors)
        for report in reports:
            old = reproduction.earlier(RESULTS / f"{report.name}.json")
            report.save(folder)
            click.echo(report.markdown)
            if old and not rewrite:
                click.echo(reproduction.beside(report, old))
    except (RnnnerError, OSError) as error:
        raise click.ClickException(str(error)) from error
    if folder != RESULTS:
        closing = f"Wrote to {os.path.relpath(folder)}. The figures compared with are untouched"
        click.echo(f"{closing}; they used `--vectors {DEFAULT_VECTORS}`.", err=True)
    elif replaced:
        undo = f"git restore {os.path.relpath(folder)}"
        click.echo(f"Overwrote {what}. `{undo}` brings back the committed results.", err=True)


if __name__ == "__main__":
    main()
