"""Which format an output gets."""

from pathlib import Path

from rnnner.errors import RnnnerError
from rnnner.formats.reading.paths import plain_suffix
from rnnner.formats.registry import BY_SUFFIX, FORMATS, WRITABLE

# A file with one of these names would be taken for something that it is not.
_NOT_WRITTEN = """.xls .xlsm .xlsb .ods .numbers .doc .docx .odt .rtf .pdf .pptx .tex .png .svg .jpg
    .bib .enw .ann .conllu .spacy .xmi .yaml .yml .toml .rdf .ttl .sql .db .sqlite .sqlite3 .duckdb
    .feather .arrow .avro .orc .pkl .pickle .npy .npz .h5 .hdf5 .rds .rdata .sav .dta .rnnner
    .zip .tar .tgz .bz2 .xz .zst .7z .rar .lz4 .md .epub .ipynb .gif .jpeg .brat"""
_TABLES = tuple(name for name in WRITABLE if FORMATS[name].write_table)


def output_suffix(format: str) -> str:
    """The usual end of a file name in `format`: empty for brat, which is a folder."""
    return "".join(FORMATS[output_format(format, "-")].suffixes[:1])


def output_format(format: str | None, destination: str | Path, per_document: bool = False) -> str:
    """`format`, else the one that the suffix names, else JSONL or, for `per_document`, CSV."""
    if format is None:
        suffix = plain_suffix(destination)
        usual = "csv" if per_document else "jsonl"
        format = BY_SUFFIX[suffix].name if suffix in BY_SUFFIX else usual
        if format not in WRITABLE or suffix in _NOT_WRITTEN.split():
            suffixes = ", ".join(filter(None, map(output_suffix, WRITABLE)))
            raise RnnnerError(
                f"{destination}: {suffix} files are not written; end the name in one of "
                f"{suffixes}, or name the format with --to"
            )
    if format not in WRITABLE:
        raise RnnnerError(f"cannot write {format!r}; choose from {', '.join(WRITABLE)}")
    if per_document and format not in _TABLES:
        raise RnnnerError(f"--per-document needs a table ({', '.join(_TABLES)}), not {format}")
    return format
