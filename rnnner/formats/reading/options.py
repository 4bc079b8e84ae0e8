"""How to read: one record, which can be sent to another process."""

import codecs
from dataclasses import dataclass

from rnnner.errors import RnnnerError


@dataclass(frozen=True, slots=True)
class ReadOptions:
    """Whatever is None is worked out from each file's content."""

    format: str | None = None
    encoding: str | None = None
    skip_errors: bool = False  # warn of a bad record and go on
    one_per_line: bool = False  # a document is a line of plain text, or a sentence of CoNLL
    id_column: str | None = None  # these three name columns, or JSON keys by a dotted path
    title_column: str | None = None
    text_column: str | None = None
    rows: bool = True  # keep each document's `row`, however large its other cells
    deletions: bool = False  # give PubMed's deletions as documents, for the caller to apply

    def __post_init__(self) -> None:
        for name in ("format", "encoding", "id_column", "title_column", "text_column"):
            if not isinstance(value := getattr(self, name), str | None):
                raise RnnnerError(f"{name} must be a string, not {type(value).__name__}")
        if self.encoding is not None and not is_encoding(self.encoding):
            raise RnnnerError(f"unknown encoding {self.encoding!r}; try utf-8 or windows-1252")


def is_encoding(name: str) -> bool:
    """Whether `name` is a character set, which Python's `zip` and `idna` codecs are not."""
    try:
        b"    ".decode(name, "ignore")
        return codecs.lookup(name).name not in ("punycode", "unicode-escape", "raw-unicode-escape")
    except (LookupError, ValueError):
        return False
