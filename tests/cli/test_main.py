import subprocess
import sys

import pytest
from click.testing import CliRunner

from rnnner.cli.main import COMMANDS, main


@pytest.mark.parametrize("name", main.list_commands(None))
def test_every_help_has_an_example(name):
    result = CliRunner().invoke(main, [name, "--help"], catch_exceptions=False)
    assert f"rnnner {name}" in result.stdout.partition("Example")[2]


def test_help_loads_no_numerical_library():
    result = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "rnnner", "--help"],
        capture_output=True,
        text=True,
        check=True,
    )
    assert all(name in result.stdout for name in COMMANDS)
    imported = {line.rpartition("|")[2].strip() for line in result.stderr.splitlines()}
    assert "click" in imported and not imported & {"numpy", "numba", "scipy"}


def test_a_file_name_cannot_break_the_message():
    result = CliRunner().invoke(main, ["convert", "a\nb\x1b[2J"])
    assert result.stderr == "Error: a\\nb\\x1b[2J: no such file or folder\n"
