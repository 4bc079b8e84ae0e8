"""What makes a record bad, and the limits past which a file is refused."""

MAX_RECORD = 32_000_000  # characters; the longest articles have a few million
MAX_MARKED_UP = 8 * MAX_RECORD  # with the mentions and escapes that a writer adds to a text
MAX_DEPTH = 200  # of XML elements and JSON values; PubMed's MathML reaches about 30
MAX_COLUMNS = 2_000  # of CSV, TSV and a workbook
TOO_LONG = f"a record is longer than the limit of {MAX_RECORD:,} characters"
TOO_WIDE = f"the table has more than the limit of {MAX_COLUMNS:,} columns"

# A sign of a mention, passage, token or escape in JSON or XML, and the most that it is given.
_MARKUP = {'"start":': 500, '"offset":': 500, "<annotation ": 500, "<passage>": 200}
_MARKUP |= {"], [": 40, "],[": 40, "\\": 5, "&": 5}
_FRAME = 1 << 16  # for a record's id and keys


class BadRecord(Exception):
    """One record cannot be read, but the next might be. `Source` adds the file and line."""

    def __init__(self, cause: str, line: int | None = None) -> None:
        super().__init__(cause)
        self.line = line  # where it is known better than by the record's first line


def markup(piece: str) -> int:
    """How many characters of a record need not be text, given this piece of it."""
    return sum(piece.count(sign) * size for sign, size in _MARKUP.items())


def is_too_long(length: int, markup: int) -> bool:
    """The limit is on text, so that a document that was read can be read again once tagged."""
    return length > min(MAX_RECORD + _FRAME + markup, MAX_MARKED_UP)


def quote(value: object) -> str:
    """A user's value, made short and printable for a message."""
    shown = repr(value[:60] if isinstance(value, str) else value)
    return shown if len(shown) <= 60 else shown[:56] + "..."


def whole_number(value: object, what: str, line: int | None = None) -> int:
    """An offset or length, given as a number or as digits."""
    if isinstance(value, str) and value.strip().isdecimal() and len(value) < 100:
        return int(value)
    if isinstance(value, float) and value.is_integer():
        value = int(value)
    if type(value) is int and value >= 0:
        return value
    raise BadRecord(f"{what} must be a whole number, not {quote(value)}", line)
