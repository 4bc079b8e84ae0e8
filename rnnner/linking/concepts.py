"""Concepts, as a vocabulary lists them and as a linker keeps them."""

import re
from collections.abc import Iterable
from functools import cached_property
from typing import NamedTuple

from rnnner.scoring.concepts import standard_id

_SPACE = re.compile(r"\s+")


class Concept(NamedTuple):
    ids: tuple[str, ...]  # the first is the one that mentions get
    name: str

    @property
    def id(self) -> str:
        return self.ids[0]


class Term(NamedTuple):
    """A concept as a vocabulary lists it."""

    ids: tuple[str, ...]
    name: str
    synonyms: tuple[str, ...] = ()
    parents: tuple[str, ...] = ()  # their ids
    loose_synonyms: tuple[str, ...] = ()  # related, broader or narrower names


class Labels:
    """What a linker can answer: each concept, then each set of concepts that one name stood for.

    A concept is kept as one line, `name<TAB>id<TAB>id...`, which loads ten times as fast.
    """

    def __init__(self, lines: list[str], sets: list[list[int]]) -> None:
        self.lines, self.sets = lines, sets

    @classmethod
    def of(cls, terms: Iterable[Term]) -> "Labels":
        lines = ["\t".join(_SPACE.sub(" ", s) for s in (term.name, *term.ids)) for term in terms]
        return cls(lines, [])

    def __len__(self) -> int:
        return len(self.lines) + len(self.sets)

    def concept(self, row: int) -> Concept:
        name, *ids = self.lines[row].split("\t")
        return Concept(tuple(ids), name)

    def concepts(self, labels: Iterable[int]) -> tuple[Concept, ...]:
        """The concepts of these labels, each once."""
        single = len(self.lines)
        rows = (row for k in labels for row in ([k] if k < single else self.sets[k - single]))
        return tuple(map(self.concept, dict.fromkeys(rows)))

    def written(self, labels: tuple[int, ...]) -> tuple[str | None, str | None]:
        """Their ids and their names, each joined by bars."""
        concepts = self.concepts(labels)
        return "|".join(c.id for c in concepts) or None, "|".join(c.name for c in concepts) or None

    def row(self, id: str) -> int | None:
        """The row of the concept that has this id, however the id is written."""
        return self._rows.get(standard_id(id))

    def find(self, id: str) -> Concept | None:
        row = self.row(id)
        return None if row is None else self.concept(row)

    def main_id(self, id: str) -> str:
        """The one id that stands for all of a concept's. An unknown id stands for itself."""
        concept = self.find(id)
        return standard_id(concept.id if concept else id)

    @cached_property
    def _rows(self) -> dict[str, int]:
        ids = [line.split("\t")[1:] for line in self.lines]
        others = {standard_id(id): row for row, own in enumerate(ids) for id in own[1:]}
        return others | {standard_id(own[0]): row for row, own in enumerate(ids)}
