"""The files that a summary can be written to, by their suffix."""

import os
from dataclasses import dataclass

from rnnner import formats
from rnnner.errors import RnnnerError
from rnnner.files import atomic_write
from rnnner.summary.counts import Counts
from rnnner.summary.notes import Reading
from rnnner.summary.numbers import disease_table, json_text, pair_table, paper_table
from rnnner.summary.report import report

_PAGES, _TABLES = (".html", ".htm"), (".csv", ".tsv")


@dataclass(frozen=True)
class Output:
    """A file to write. It is checked when it is named, so that a mistake costs no tagging."""

    path: str
    subject: str = "diseases"  # or "pairs" or "papers", which are only tables

    def __post_init__(self) -> None:
        if self.subject != "diseases" and not self._is(*_TABLES):
            raise RnnnerError(f"{self.path}: the {self.subject} are written as .csv or .tsv")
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

    def write(self, counts: Counts, reading: Reading, limit: int) -> None:
        if self.subject == "papers":
            formats.write_table(*paper_table(counts), self.path)
        elif self._is(*_TABLES):
            table = pair_table if self.subject == "pairs" else disease_table
            formats.write_table(*table(counts, limit), self.path)
        else:
            pieces = (
                [report(counts, reading)] if self.is_page else json_text(counts, reading, limit)
            )
            with atomic_write(self.path) as file:
                file.writelines(map(str.encode, pieces))

    def _is(self, *suffixes: str) -> bool:
        return self.path.lower().endswith(suffixes)
