"""The `rnnner` command. Each subcommand is the `command` of the module with its name."""

from rnnner.cli.main import main

__all__ = ["main"]
