"""Files that are held whole, such as a vocabulary or a list of names."""

from pathlib import Path

from rnnner.formats.reading import refusals
from rnnner.formats.reading.faults import BadRecord
from rnnner.formats.reading.options import ReadOptions
from rnnner.formats.reading.source import Line, Source, check_decoded, open_source

MAX_CHARACTERS, MAX_LINES = 200_000_000, 2_000_000  # well above Mondo's OBO file


def list_lines(path: str | Path) -> list[Line]:
    """The filled lines of a text file."""
    with open_source(Path(path), ReadOptions()) as source:
        try:
            return held_lines(source)
        except BadRecord as fault:
            raise source.error(fault.line, without_options(fault)) from None


def held_lines(source: Source) -> list[Line]:
    try:
        refusals.check_bytes(source)
        refusals.check_is_text(source)
    except BadRecord as fault:
        raise BadRecord(f"{str(fault).partition(';')[0]}; save it as a text file") from None
    lines, size = [], 0
    for number, line in source.lines():
        size += len(line)
        if size > MAX_CHARACTERS or number > MAX_LINES:
            limit = f"{MAX_CHARACTERS:,} characters or {MAX_LINES:,} lines"
            raise BadRecord(f"the file is longer than the limit of {limit}", number)
        if line.strip():
            lines.append((number, check_decoded(line, number)))
    return lines


def without_options(fault: BadRecord) -> str:
    """The input options do not apply to these files."""
    return str(fault).replace("give the right one with --encoding", "save it as UTF-8")
