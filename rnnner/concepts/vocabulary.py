"""Concepts and their hierarchy.

MeSH's hierarchy is its tree numbers: C04.588.180 is under C04.588 and C04. A heading may stand in
several trees, and a subtype need not follow it into all of them, so a parent's ancestors are not
always a child's. A concept without tree numbers is under its parents and all that they are under.
"""

import gzip
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from rnnner.concepts.codes import CodeBook, Codes, joined_codes
from rnnner.concepts.ids import standard_id
from rnnner.concepts.term import Term

BUNDLED_CONCEPTS = Path(__file__).with_name("bundled") / "concepts.tsv.gz"
BUNDLED_CODES = BUNDLED_CONCEPTS.with_name("codes.tsv.gz")


@dataclass(frozen=True, slots=True)
class Concept:
    """A disease of a vocabulary. `id` is the one of its `ids` that mentions get."""

    id: str
    name: str
    ids: tuple[str, ...] = field(repr=False)
    _vocabulary: "Vocabulary" = field(repr=False, compare=False)
    _row: int = field(repr=False, compare=False)
    _wording: str = field(default="", repr=False, compare=False)

    @property
    def codes(self) -> Codes:
        """The exact matches of each kind, such as `{"orphanet": ["905"], ...}`."""
        return self._vocabulary.codes(self._row, self._wording)

    @property
    def parents(self) -> tuple["Concept", ...]:
        return tuple(map(self._vocabulary.concept, self._vocabulary.parent_rows(self._row)))

    @property
    def ancestors(self) -> frozenset[str]:
        """The ids of all that it is a kind of."""
        return self._vocabulary.ancestors(self.id)

    def is_under(self, other: "str | Concept") -> bool:
        """Whether it is that concept or a subtype of it. Any id of the other will do."""
        id = other.id if isinstance(other, Concept) else self._vocabulary.main_id(other)
        return id == self.id or id in self.ancestors


class Vocabulary:
    """Concepts, numbered by rows. Threads may share one.

    Each is kept as a line until it is asked for, which loads ten times as fast. Tabs part its
    name, its parents' rows, its tree numbers, and then each of its ids.
    """

    def __init__(self, lines: list[str], is_bundled: bool = False) -> None:
        self.lines, self.is_bundled = lines, is_bundled
        self._ancestors: dict[int, frozenset[str]] = {}

    @classmethod
    def of(cls, terms: Iterable[Term], trees: Iterable[Iterable[str]] = ()) -> "Vocabulary":
        """`trees` has the tree numbers of the first terms. A parent that is no term is left out."""
        terms, trees = list(terms), iter(trees)
        rows = _rows_by_id([term.ids for term in terms])
        lines = []
        for row, term in enumerate(terms):
            above = dict.fromkeys(rows.get(id, rows.get(standard_id(id))) for id in term.parents)
            parents = " ".join(str(k) for k in above if k not in (None, row))
            cells = term.name, parents, " ".join(next(trees, ())), *term.ids
            lines.append("\t".join(" ".join(cell.split()) for cell in cells))
        return cls(lines)

    def __reduce__(self) -> tuple[Any, ...]:
        return (bundled_vocabulary, ()) if self.is_bundled else (Vocabulary, (self.lines,))

    def __len__(self) -> int:
        return len(self.lines)

    def __iter__(self) -> Iterator[Concept]:
        return map(self.concept, range(len(self)))

    def concept(self, row: int, wording: str = "") -> Concept:
        """With the `wording` that it was found by, its codes may be a narrower concept's."""
        name, _, _, *ids = self.lines[row].split("\t")
        return Concept(ids[0], name, tuple(ids), self, row, wording)

    def row(self, id: str) -> int | None:
        """The row of the concept that has this id, however the id is written."""
        row = self._rows.get(id)
        return self._rows.get(standard_id(id)) if row is None else row

    def find(self, id: str) -> Concept | None:
        """The concept that has this id or this code."""
        row = self.row(id)
        if row is None and self.is_bundled:
            row = self._code_book.row_of(id)
        return None if row is None else self.concept(row)

    def main_id(self, id: str) -> str:
        """The one id that stands for all of a concept's. An unknown id stands for itself."""
        row = self.row(id)
        return standard_id(id) if row is None else self._id(row)

    def ancestors(self, id: str) -> frozenset[str]:
        """The ids of all that a concept is a kind of, without its own."""
        row = self.row(id)
        if row is None:
            return frozenset()
        if row not in self._ancestors:
            self._ancestors[row] = frozenset(map(self._id, self.ancestor_rows(row)))
        return self._ancestors[row]

    def parent_rows(self, row: int) -> list[int]:
        return list(map(int, self.lines[row].split("\t", 2)[1].split()))

    def ancestor_rows(self, row: int) -> set[int]:
        found, waiting = {row}, [row]
        while waiting:  # a user's parents may form a cycle
            below = waiting.pop()
            if trees := self._trees(below):
                above = (tree[:end] for tree in trees for end in range(3, len(tree), 4))
                found.update(self._by_tree[tree] for tree in above if tree in self._by_tree)
            else:
                waiting += [parent for parent in self.parent_rows(below) if parent not in found]
                found.update(waiting)
        return found - {row}

    def codes(self, row: int, wording: str = "") -> Codes:
        """A concept's codes, or those of the narrower concept of Mondo that `wording` names."""
        if not self.is_bundled:
            return joined_codes([])
        book = self._code_book
        entries, named = book.exact_matches(row), book.named(wording)
        if named and named.row not in self.ancestor_rows(row):
            is_narrower = named.row == row or row in self.ancestor_rows(named.row)
            entries = [named] if is_narrower or not entries else entries
        return joined_codes(entry.codes for entry in entries)

    def _id(self, row: int) -> str:
        return self.lines[row].split("\t", 4)[3]

    def _trees(self, row: int) -> list[str]:
        return self.lines[row].split("\t", 3)[2].split()

    @cached_property
    def _rows(self) -> dict[str, int]:
        return _rows_by_id([tuple(line.split("\t")[3:]) for line in self.lines], self.is_bundled)

    @cached_property
    def _by_tree(self) -> dict[str, int]:
        return {tree: row for row in range(len(self)) for tree in self._trees(row)}

    @cached_property
    def _code_book(self) -> CodeBook:
        return CodeBook(_lines(BUNDLED_CODES))


@cache
def bundled_vocabulary() -> Vocabulary:
    """MeSH's diseases, and those of Mondo that MeSH lacks."""
    return Vocabulary(_lines(BUNDLED_CONCEPTS), is_bundled=True)


def _rows_by_id(ids: list[tuple[str, ...]], are_standard: bool = False) -> dict[str, int]:
    """A main id wins over another concept's alternative id, and as written over respelt."""
    rows = {id: row for row, own in enumerate(ids) for id in own[1:]}
    rows |= {own[0]: row for row, own in enumerate(ids)}
    return rows if are_standard else {standard_id(id): row for id, row in rows.items()} | rows


def _lines(path: Path) -> list[str]:
    return gzip.decompress(path.read_bytes()).decode().split("\n")
