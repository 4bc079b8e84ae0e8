"""`rnnner gradcheck`."""

import click


@click.command("gradcheck")
@click.argument("names", nargs=-1, metavar="[NAME]...")
def command(names: tuple[str, ...]) -> None:
    """Check gradients against central differences.

    Prints the worst relative error of each parameter and input, and fails if one is 1e-6 or more.
    A failure shows its worst entry, with both values.

    With no NAME, every layer and every whole network is checked. A NAME is embedding, charcnn,
    linear, dropout, window, rnn, gru, lstm, a cell of your own, crf, ranker, name-encoder or
    network. More words narrow it.

    \b
    Examples:
      rnnner gradcheck
      rnnner gradcheck lstm crf
      rnnner gradcheck "network gru"
    """
    from rnnner.nn.gradcheck import TOLERANCE
    from rnnner.training.gradient_cases import named_cases

    passed = []
    for case in named_cases(names):
        for name, entry in case.worst_entries().items():
            passed.append(entry.error < TOLERANCE)
            failure = (
                f"FAILED at {name}{list(entry.at)}: "
                f"backward gives {entry.grad:.8g}, central differences give {entry.slope:.8g}"
            )
            verdict = "ok" if passed[-1] else failure
            click.echo(f"{case.name:22} {name:24} {entry.error:8.1e}  {verdict}")
    if not all(passed):
        raise click.ClickException(f"{passed.count(False)} of {len(passed)} gradients are wrong")
    click.echo(f"All {len(passed)} gradients are within {TOLERANCE:g}.")
