"""Questions to the tables that `counting` has filled."""

import sqlite3
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

MOST_PAIRED = 200  # diseases of one document; their pairs grow with the square of this
LEAST_SHARED = 2  # documents, for a pair to be ranked by association
ALL = -1  # as a limit


class Disease(NamedTuple):
    """A concept, or a name that has none. `documents` and `mentions` leave out the negated."""

    rank: int  # from 1, by documents
    key: str
    concept: str | None
    name: str
    documents: int
    mentions: int
    uncertain_documents: int  # those of `documents` that have only uncertain mentions
    uncertain_mentions: int
    negated_documents: int  # those that have only negated mentions
    negated_mentions: int


class Pair(NamedTuple):
    first: Disease  # the commoner
    second: Disease
    documents: int
    association: float
    lift: float  # shared documents, over the number that chance would give


class Example(NamedTuple):
    document: str
    year: int | None
    before: str
    mention: str
    after: str
    assertion: str


_PAIRS = """
    SELECT x.rowid, x.*, y.rowid, y.*, p.documents, association
    FROM pairs p CROSS JOIN diseases x ON x.rowid = a CROSS JOIN diseases y ON y.rowid = b
"""
_EXAMPLES = """
    SELECT id, year, before, mention, after, assertion
    FROM examples CROSS JOIN documents ON number = document
"""


@dataclass(frozen=True)
class Counts:
    _database: sqlite3.Connection
    documents: int
    crowded_documents: int  # those with more than MOST_PAIRED concepts
    other_types: Counter[str]  # the mentions that are not of diseases

    @cached_property
    def totals(self) -> dict[str, int]:
        with_disease, concepts, unlinked, pairs = self._ask("""SELECT
            (SELECT count(DISTINCT document) FROM findings WHERE mentions),
            (SELECT count(concept) FROM diseases),
            (SELECT count(*) FROM diseases WHERE concept IS NULL),
            (SELECT count(*) FROM pairs)
        """).fetchone()
        return {
            "documents": self.documents,
            "documents_with_disease": with_disease,
            "concept_count": concepts,
            "unlinked_count": unlinked,
            "pair_count": pairs,
        }

    @cached_property
    def years(self) -> dict[int, int]:
        """The documents of each year, with or without a disease."""
        return dict(self._ask("SELECT year, count(*) FROM documents WHERE year GROUP BY year"))

    @cached_property
    def repeated_documents(self) -> int:
        """Those with the very text of an earlier one, as when two exports overlap."""
        query = "SELECT count(*) - count(DISTINCT text_hash) FROM documents WHERE text_hash != ?"
        return self._ask(query, hash("")).fetchone()[0]

    def diseases(self, limit: int = ALL) -> Iterator[Disease]:
        """Most documents first."""
        return map(Disease._make, self._ask("SELECT rowid, * FROM diseases LIMIT ?", limit))

    def wordings(self, disease: Disease, limit: int = ALL) -> dict[str, int]:
        """The mentions of each wording, the negated too; most first."""
        query = "SELECT wording, mentions FROM wordings WHERE key = ? ORDER BY 2 DESC, 1 LIMIT ?"
        return dict(self._ask(query, disease.key, limit))

    def years_of(self, disease: Disease) -> dict[int, int]:
        query = "SELECT year, documents FROM years WHERE key = ? ORDER BY year"
        return dict(self._ask(query, disease.key))

    def pairs(self, limit: int = ALL) -> Iterator[Pair]:
        """Most documents first."""
        return self._pairs("ORDER BY p.rowid LIMIT ?", limit)

    def associated_pairs(self, limit: int = ALL) -> Iterator[Pair]:
        """Those that meet more often than chance would have it, most strongly associated first."""
        clause = "WHERE p.documents >= ? AND association > 0 ORDER BY association DESC, p.rowid"
        return self._pairs(f"{clause} LIMIT ?", LEAST_SHARED, limit)

    def pairs_up_to(self, last: Disease) -> Iterator[Pair]:
        """The pairs among the diseases that rank no lower than `last`."""
        return self._pairs("WHERE b <= ? ORDER BY p.rowid", last.rank)

    def pairs_of(self, disease: Disease, limit: int = ALL) -> Iterator[Pair]:
        return self._pairs("WHERE ?1 = a OR ?1 = b ORDER BY p.rowid LIMIT ?2", disease.rank, limit)

    def examples(self, disease: Disease, limit: int, *, negated: bool = False) -> list[Example]:
        """A sentence from each of the first documents."""
        clause = "WHERE key = ? AND (assertion = 'negated') = ? ORDER BY document LIMIT ?"
        return list(map(Example._make, self._ask(_EXAMPLES + clause, disease.key, negated, limit)))

    def shared_examples(self, pair: Pair, limit: int) -> list[list[Example]]:
        """From early documents that have both, a sentence for each; best, the same sentence."""
        query = """SELECT document FROM (
            SELECT y.document, x.sentence = y.sentence AS same
            FROM examples y CROSS JOIN examples x ON x.document = y.document AND x.key = ?
            WHERE y.key = ? AND (y.assertion = 'negated') = 0 AND x.assertion != 'negated'
            ORDER BY y.document LIMIT 20
        ) ORDER BY same DESC, document LIMIT ?"""
        keys, clause = (pair.first.key, pair.second.key), "WHERE document = ? AND key = ?"
        return [
            [Example._make(self._ask(_EXAMPLES + clause, document, key).fetchone()) for key in keys]
            for (document,) in self._ask(query, *keys, limit)
        ]

    def _pairs(self, clause: str, *values: Any) -> Iterator[Pair]:
        width = len(Disease._fields)
        for row in self._ask(_PAIRS + clause, *values):
            first, second = Disease._make(row[:width]), Disease._make(row[width:-2])
            lift = row[-2] * self.documents / (first.documents * second.documents)
            yield Pair(first, second, row[-2], row[-1], round(lift, 2))

    def _ask(self, query: str, *values: Any) -> sqlite3.Cursor:
        return self._database.execute(query, values)
