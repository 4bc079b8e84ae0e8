"""A user's list of names: a file with one on each line, or the names themselves."""

import os
from collections.abc import Iterable

from rnnner import formats
from rnnner.errors import RnnnerError

Names = str | os.PathLike[str] | Iterable[str]


def listed_names(names: Names) -> list[str]:
    """A lone string is a file's path, never a list of its letters."""
    if isinstance(names, str | os.PathLike):
        if not os.path.exists(names):
            raise RnnnerError(f"{names}: no such file of names")
        names = [line.text for line in formats.read(os.fspath(names), "text", one_per_line=True)]
    if not isinstance(names, Iterable):
        raise RnnnerError(f"names must be a file's path or a list of strings, not {names!r}")
    names = list(names)
    for name in names:
        if not isinstance(name, str):
            raise RnnnerError(f"a name must be a string, not {name!r}")
    return [name.strip() for name in names if name.strip()]
