"""The files that a summary can be written to, by their suffix."""

import os
from collections.abc import Sequence
from dataclasses import dataclass

from rnnner import formats
from rnnner.errors import RnnnerError
from rnnner.files import atomic_write
from rnnner.summary.counts import Counts
from rnnner.summary.numbers import disease_table, json_text, pair_table
from rnnner.summary.report import report

_PAGES, _TABLES = (".html", ".htm"), (".csv", ".tsv")


@dataclass(frozen=True)
class Output:
    """A file to write. It is checked when it is named, so that a mistake costs no tagging."""

    path: str
    of_pairs: bool = False

    def __post_init__(self) -> None:
        if self.of_pairs and not self._is(*_TABLES):
            raise RnnnerError(f"{self.path}: the pairs are written as .csv or .tsv")
        if not self._is(*_PAGES, *_TABLES, ".json"):
            raise RnnnerError(f"{self.path}: a summary is written as .html, .csv, .tsv or .json")
        folder = os.path.dirname(self.path) or "."
        if not os.path.isdir(folder):
            raise RnnnerError(f"{self.path}: there is no folder {folder}")
        place = self.path if os.path.exists(self.path) else folder
        if os.path.isdir(self.path) or not os.access(place, os.W_OK):
            raise RnnnerError(f"{self.path}: cannot be written to")

    @property
    def is_page(self) -> bool:
        return self._is(*_PAGES)

    def write(self, counts: Counts, limit: int, inputs: Sequence[str]) -> None:
        if self._is(*_TABLES):
            table = pair_table if self.of_pairs else disease_table
            formats.write_table(*table(counts, limit), self.path)
            return
        # The page is passed on, so it names no folder above its inputs.
        names = [os.path.basename(os.path.abspath(name)) for name in inputs if name != "-"]
        pieces = [report(counts, names)] if self.is_page else json_text(counts, limit)
        with atomic_write(self.path) as file:
            file.writelines(map(str.encode, pieces))

    def _is(self, *suffixes: str) -> bool:
        return self.path.lower().endswith(suffixes)
