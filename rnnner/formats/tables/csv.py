"""Comma-separated values; semicolons and bars are read too."""

from functools import partial

from rnnner.formats.tables import table

read = partial(table.read, usual=",")
write = partial(table.write, delimiter=",")
