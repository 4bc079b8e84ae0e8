"""Excel workbooks."""

from rnnner.formats.xlsx.reading import read, recognises
from rnnner.formats.xlsx.writing import write_table

__all__ = ["read", "recognises", "write_table"]
