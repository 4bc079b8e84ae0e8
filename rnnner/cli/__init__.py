"""The `rnnner` command. Each subcommand is the `command` of a module in `commands/`."""

from rnnner.cli.main import main

__all__ = ["main"]
