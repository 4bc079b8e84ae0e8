"""The command behind `make table3` and its kin."""

import os
from pathlib import Path

import click

from rnnner.datasets.catalogue import VECTORS
from rnnner.errors import RnnnerError

ALL = ("2", "3", "4", "5", "6", "7", "claims", "averaging")
NAMES = click.Choice([*ALL, "all", "right-context", "domains", "corpus"])
_WITH_ROWS = ("3", "4", "5", "6", "7", "right-context", "domains")


@click.command()
@click.argument("names", nargs=-1, required=True, type=NAMES)
@click.option("--seeds", type=click.IntRange(1), default=3, show_default=True, help="Runs a row.")
@click.option(
    "--jobs", type=click.IntRange(1), envvar="JOBS", help="Processes; default: all cores."
)
@click.option("--rows", default="", help="Only these networks: Bi-LSTM+WE,NN+WE or A:NN+WE.")
@click.option("--set", "settings", default="", help='Changes to the recipe: "hidden=50 rate=0.1".')
@click.option("--vectors", metavar="NAME|FILE", help="Other word vectors: `paper-50d`, or a file.")
@click.option("--rewrite", is_flag=True, help="Train nothing: use the runs in the result files.")
def main(
    names: tuple[str, ...],
    seeds: int,
    jobs: int | None,
    rows: str,
    settings: str,
    vectors: str | None,
    rewrite: bool,
) -> None:
    """Measure tables, write them over those in experiments/results, and compare the two.

    2 to 7 are Sahu & Anand's tables, `claims` is the evidence on their claims, `averaging` asks
    which average their task B figures are, and `all` is all of these. `right-context` imitates a
    fault of their released code, and `domains` trains their networks on other kinds of name.
    `corpus` is Doğan & Lu's Tables 3 to 5. Finished runs are kept and reused. With --rows, --set
    or --vectors, the results go to a folder of their own.

    Example: python -m experiments.tables 4 --seeds 1 --rows Bi-LSTM+WE --set hidden=50
    """
    from experiments.tables import build, reproduction
    from experiments.tables.networks import DEFAULT_VECTORS
    from experiments.tables.report import RESULTS, file_stem
    from experiments.tables.variants import Variant

    wanted = list(dict.fromkeys(n for name in names for n in (ALL if name == "all" else [name])))
    if rewrite and "corpus" in wanted:
        raise click.UsageError("--rewrite is for Sahu & Anand's tables, not for `corpus`")
    if (rows or settings) and not set(wanted) <= set(_WITH_ROWS):
        raise click.UsageError(f"ROWS and SET are for the tables {', '.join(_WITH_ROWS)}")
    if vectors and vectors not in VECTORS and not Path(vectors).is_file():
        raise click.UsageError(f"{vectors}: no such file, and not one of {', '.join(VECTORS)}")
    if vectors == DEFAULT_VECTORS and "domains" not in wanted:
        vectors = None
    try:
        variant = Variant.parse(rows, settings, vectors)
        folder = variant.folder(RESULTS)
        replaced = [stem for stem in map(file_stem, wanted) if (folder / f"{stem}.json").exists()]
        what = f"{', '.join(replaced)} in {os.path.relpath(folder)}"
        if replaced:
            click.echo(f"This will overwrite {what}.", err=True)
        if rewrite:
            reports = build.rewrite(wanted, folder, variant)
        else:
            reports = build.build(wanted, seeds, jobs, variant=variant)
        for report in reports:
            old = reproduction.earlier(RESULTS / f"{report.name}.json")
            beside = reproduction.beside(report, old) if old else []
            if variant.changes_rows:
                report.blocks.insert(1, f"**This is a variant, made with `{variant.arguments}`.**")
                report.data["variant"] = {"rows": variant.rows, "settings": variant.settings}
            if folder != RESULTS:  # here the comparison is the point, so it is kept
                report.blocks.extend(beside)
            report.save(folder)
            click.echo(report.markdown)
            if beside and folder == RESULTS and not rewrite:
                click.echo("\n\n".join(beside) + "\n")
    except (RnnnerError, OSError) as error:
        raise click.ClickException(str(error)) from error
    if folder != RESULTS:
        closing = f"Wrote to {os.path.relpath(folder)}. The committed results are untouched."
        click.echo(closing, err=True)
    elif replaced:
        undo = f"git restore {os.path.relpath(RESULTS)}"
        click.echo(f"Overwrote {what}. `{undo}` brings back the committed results.", err=True)


if __name__ == "__main__":
    main()
