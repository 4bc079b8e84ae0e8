"""Files to Documents and back. Each format is one module; `registry` lists them."""

from rnnner.formats.reading.options import ReadOptions
from rnnner.formats.reading.paths import input_files, protect_inputs, read, read_files
from rnnner.formats.registry import READABLE, WRITABLE, output_format, output_suffix
from rnnner.formats.writing.destinations import write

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
]
