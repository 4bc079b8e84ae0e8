"""Files to Documents and back. A format is a module or a folder; `registry` is their table."""

from rnnner.formats.reading.dispatch import read, read_files
from rnnner.formats.reading.options import ReadOptions
from rnnner.formats.reading.paths import input_files, protect_inputs
from rnnner.formats.registry import READABLE, WRITABLE
from rnnner.formats.writing.choice import output_format, output_suffix
from rnnner.formats.writing.destinations import write, write_table

__all__ = [
    "READABLE",
    "WRITABLE",
    "ReadOptions",
    "input_files",
    "output_format",
    "output_suffix",
    "protect_inputs",
    "read",
    "read_files",
    "write",
    "write_table",
]
