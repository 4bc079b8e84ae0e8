"""Lists of disease names."""

from collections.abc import Iterator

from rnnner.datasets.catalogue import LEXICONS
from rnnner.datasets.fetch import fetch
from rnnner.errors import RnnnerError


def lexicon_names(name: str) -> list[str]:
    """Every name and synonym in "medic", once each, in the file's order."""
    if name not in LEXICONS:
        raise RnnnerError(f"{name}: no such lexicon; choose from {', '.join(LEXICONS)}")
    text = fetch(LEXICONS[name]).read_text(encoding="utf-8")
    names = _medic(text)
    return list(dict.fromkeys(filter(None, map(str.strip, names))))


def _medic(text: str) -> Iterator[str]:
    """A line is `id|id||name|synonym|synonym`."""
    for line in text.split("\n"):
        yield from line.partition("||")[2].split("|")
