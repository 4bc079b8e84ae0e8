"""Which columns of a table, or keys of a JSON object, hold the id, the title and the text."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from rnnner.formats.reading.options import ReadOptions

# Each in order of preference, spelled as `plain` leaves them.
_IDS = ("id", "pmid", "pubmedid", "docid", "documentid", "articleid", "pmcid", "uid", "doi")
_TITLES = ("title", "articletitle", "documenttitle", "ti")
_TEXTS = ("text", "abstract", "abstracttext", "abstractnote", "ab", "body", "content", "sentence")


class Columns(NamedTuple):
    """Positions among the names."""

    id: int | None
    title: int | None
    text: int | None
    rivals: tuple[int, ...]  # other columns that look like text


def plain(name: str) -> str:
    return re.sub(r"[\W_]+", "", name.lower())


def find_columns(names: Sequence[str], options: ReadOptions) -> Columns | None:
    """None if a column that the user named is missing, or if there is nothing to read."""
    known = [plain(name) for name in names]
    asked = (options.id_column, options.title_column, options.text_column)
    taken = [plain(name) for name in asked if name is not None]
    if not all(name in known for name in taken):
        return None

    def candidates(name: str | None, usual: Sequence[str]) -> list[int]:
        if name is not None:
            return [names.index(name) if name in names else known.index(plain(name))]
        free = (want for want in usual if want not in taken)
        return [index for want in free for index, have in enumerate(known) if have == want]

    ids, titles, texts = map(candidates, asked, (_IDS, _TITLES, _TEXTS))
    if options.text_column is not None and options.title_column is None:
        titles = []  # offsets then index the named column alone
    if not (titles or texts):
        return None
    id, title, text = (found[0] if found else None for found in (ids, titles, texts))
    return Columns(id, title, text, tuple(texts[1:]))


def missing_columns(names: Sequence[str], options: ReadOptions, noun: str) -> str:
    """The message for when `find_columns` fails; `noun` is "column" or "key"."""
    known = [plain(name) for name in names]
    asked = (options.id_column, options.title_column, options.text_column)
    absent = [name for name in asked if name is not None and plain(name) not in known]
    found = ", ".join(repr(name[:30]) for name in names[:12]) or "none"
    if absent:
        return f"no {noun} is named {absent[0]!r} (found {found})"
    return f"no text, title or abstract {noun} (found {found}); name one with --text-column"
