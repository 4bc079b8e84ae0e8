"""The codes of the bundled concepts: the exact matches that Mondo gives for its own."""

import re
from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple
from zlib import crc32

from rnnner.concepts.names import words_of
from rnnner.text.document import CODE_KINDS

Codes = dict[str, list[str]]

_KINDS = {kind: kind for kind in CODE_KINDS} | {
    "orpha": "orphanet", "orphacode": "orphanet", "ordo": "orphanet", "mim": "omim",
    "icd10": "icd10cm", "icd": "icd10cm", "do": "doid", "cui": "umls", "umlscui": "umls",
}  # fmt: skip
_PREFIXED = re.compile(r"(?:https?://\S*/)?([a-z][a-z10 _-]*?)\s*[:_ ]\s*([a-z]?\d[\w.-]*)")
_BARE = {  # "T2DM" and "H1N1" are names
    "umls": re.compile(r"c\d{7}"),
    "icd10cm": re.compile(r"[a-z]\d{2,6}|[a-z]\d[\da-z]\.[\da-z]{1,4}"),
}


class Entry(NamedTuple):
    """A concept of Mondo."""

    row: int  # of the bundled concept that holds it
    codes: Codes


def joined_codes(several: Iterable[Codes], kinds: Iterable[str] = CODE_KINDS) -> Codes:
    """Each kind's codes, each once."""
    every = list(several)
    return {kind: list(dict.fromkeys(c for own in every for c in own[kind])) for kind in kinds}


def name_key(name: str) -> str:
    return f"{crc32(' '.join(words_of(name)).encode(errors='replace')):08x}"


def parse_code(text: str) -> tuple[str, str] | None:
    """The kind and the code of `ORPHA:905`, `Orphanet_905`, `ICD-10-CM E83.01` or `E8301`."""
    text = text.strip().lower()
    if parts := _PREFIXED.fullmatch(text):
        kind = _KINDS.get(re.sub("[ _-]", "", parts[1]))
        return (kind, _comparable(parts[2])) if kind else None
    return next(((k, _comparable(text)) for k, bare in _BARE.items() if bare.fullmatch(text)), None)


def _comparable(code: str) -> str:
    return code.upper().replace(".", "").lstrip("0")


class CodeBook:
    """A line for each concept of Mondo. Tabs part its cells, and spaces the items of a cell.

    The cells are the row of the bundled concept that holds it; 1 if that is an exact match, or 0 if
    it only lists the name; the codes of each kind; and the `name_key` of each of its names.
    """

    def __init__(self, lines: list[str]) -> None:
        self._lines = lines

    def exact_matches(self, row: int) -> list[Entry]:
        return [self._entry(k) for k in self._by_row.get(row, ())]

    def named(self, name: str) -> Entry | None:
        """The one concept of Mondo that has this name."""
        k = self._by_name.get(name_key(name)) if name else None
        return None if k is None else self._entry(k)

    def row_of(self, text: str) -> int | None:
        code = parse_code(text)
        if code is None:
            return None
        entries = (self._entry(k) for k, line in enumerate(self._lines) if code[1][:3] in line)
        own = (e for e in entries if code[1] in map(_comparable, e.codes[code[0]]))
        return min((entry.row for entry in own), default=None)

    def _entry(self, k: int) -> Entry:
        row, _, *cells, _ = self._lines[k].split("\t")
        return Entry(int(row), dict(zip(CODE_KINDS, map(str.split, cells))))

    @cached_property
    def _by_row(self) -> dict[int, list[int]]:
        found: dict[int, list[int]] = {}
        for k, line in enumerate(self._lines):
            row, is_exact, _ = line.split("\t", 2)
            if is_exact == "1":
                found.setdefault(int(row), []).append(k)
        return found

    @cached_property
    def _by_name(self) -> dict[str, int]:
        cells = (line.rpartition("\t")[2] for line in self._lines)
        return {key: k for k, cell in enumerate(cells) for key in cell.split()}
