"""`rnnner gradcheck`."""

from itertools import chain

import click


@click.command("gradcheck")
def command() -> None:
    """Check every gradient against central differences.

    Prints the worst relative error of each parameter and input, for each layer and each whole
    network, and fails if one is 1e-6 or more.

    \b
    Example:
      rnnner gradcheck
    """
    from rnnner.nn.gradcheck import TOLERANCE
    from rnnner.training.gradient_cases import layer_cases, network_cases

    passed = []
    for case in chain(layer_cases(), network_cases()):
        for name, error in case.errors().items():
            passed.append(error < TOLERANCE)
            click.echo(f"{case.name:22} {name:24} {error:8.1e}  {'ok' if passed[-1] else 'FAILED'}")
    if not all(passed):
        raise click.ClickException(f"{passed.count(False)} of {len(passed)} gradients are wrong")
    click.echo(f"All {len(passed)} gradients are within {TOLERANCE:g}.")
