"""Tab-separated values, quoted or not."""

from functools import partial

from rnnner.formats.tables import table

read = partial(table.read, usual="\t")
write = partial(table.write, delimiter="\t")
