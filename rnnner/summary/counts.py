"""Questions to the tables that `counting` has filled."""

import json
import sqlite3
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from rnnner.concepts.vocabulary import Concept, Vocabulary

MOST_PAIRED = 200  # diseases of one document; their pairs grow with the square of this
LEAST_SHARED = 2  # documents, for a pair to be ranked
ALL = -1  # as a limit

Codes = dict[str, list[str]]


class Disease(NamedTuple):
    """A concept, or a name that has none. Negated and excluded mentions are counted apart."""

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
    documents_with_subtypes: int
    main_documents: int  # those that are chiefly about it
    main_documents_with_subtypes: int
    excluded_documents: int  # those that name it as an exclusion, and do not count for it
    excluded_mentions: int
    is_group: bool  # a heading that only its subtypes mention


class Pair(NamedTuple):
    first: Disease  # the commoner
    second: Disease
    documents: int
    association: float | None
    lift: float | None  # shared documents, over the number that chance would give


class Paper(NamedTuple):
    number: int  # from 1, in the input's order
    id: str
    year: int | None
    pmid: str | None
    doi: str | None
    title: str
    headline: str | None  # for the page: the title, or else the first sentence


class Entry(NamedTuple):
    """A disease that counts in a paper."""

    paper: Paper
    disease: Disease
    mentions: int
    uncertain_mentions: int
    is_main: bool
    codes: Codes


class Example(NamedTuple):
    paper: int
    disease: int  # its rank
    sentence: int
    before: str
    mention: str
    after: str
    standing: str


_PAIRS = """
    SELECT x.rowid, x.*, y.rowid, y.*, p.documents, association
    FROM pairs p CROSS JOIN diseases x ON x.rowid = a CROSS JOIN diseases y ON y.rowid = b
"""
_EXAMPLES = """
    SELECT document, d.rowid, sentence, before, mention, after, standing
    FROM examples CROSS JOIN diseases d USING (key)
"""
_PAPER = "number, id, documents.year, pmid, doi, title, headline"
_COUNTED = "IN ('affirmed', 'uncertain')"


@dataclass(frozen=True)
class Counts:
    _database: sqlite3.Connection
    vocabulary: Vocabulary
    code_kinds: Sequence[str]
    documents: int
    is_partial: bool  # the documents without a mention are missing, so chance is not known

    @cached_property
    def totals(self) -> dict[str, int]:
        with_disease, concepts, unlinked, pairs = self._ask("""SELECT
            (SELECT count(DISTINCT document) FROM findings WHERE mentions),
            (SELECT count(concept) FROM diseases WHERE NOT is_group),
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
    def crowded_documents(self) -> int:
        """Those with more than MOST_PAIRED concepts."""
        return self._ask("SELECT count(*) FROM documents WHERE crowded").fetchone()[0]

    def diseases(self, limit: int = ALL) -> Iterator[Disease]:
        """Those that are mentioned, most documents first."""
        return self._diseases("WHERE NOT is_group LIMIT ?", limit)

    def groups(self, limit: int = ALL) -> Iterator[Disease]:
        return self._diseases("WHERE is_group LIMIT ?", limit)

    def families(self) -> Iterator[Disease]:
        """Those that have documents through their subtypes, most first."""
        clause = "WHERE documents_with_subtypes > documents"
        return self._diseases(f"{clause} ORDER BY documents_with_subtypes DESC, rowid")

    def ranked(self, rank: int) -> Disease:
        return next(self._diseases("WHERE rowid = ?", rank))

    def ancestors(self, disease: Disease) -> list[Disease]:
        concept = self.concept_of(disease)
        ids = sorted({concept.id, *concept.ancestors} - {disease.key}) if concept else []
        return [found for id in ids for found in self._diseases("WHERE key = ?", id)]

    def concept_of(self, disease: Disease) -> Concept | None:
        is_foreign = self.vocabulary.is_bundled and ":" not in disease.key
        row = None if is_foreign or not disease.concept else self.vocabulary.row(disease.key)
        return None if row is None else self.vocabulary.concept(row)

    def codes(self, disease: Disease) -> Codes:
        concept = self.concept_of(disease) if self.code_kinds else None
        every = concept.codes if concept else {}
        return {kind: every.get(kind, []) for kind in self.code_kinds}

    def wordings(self, disease: Disease, limit: int = ALL) -> dict[str, int]:
        """The mentions of each wording, the negated too; most first."""
        query = "SELECT wording, mentions FROM wordings WHERE key = ? ORDER BY 2 DESC, 1 LIMIT ?"
        return dict(self._ask(query, disease.key, limit))

    def years_of(self, disease: Disease, with_subtypes: bool = False) -> dict[int, int]:
        column = "documents" if with_subtypes else "own"
        query = f"SELECT year, {column} FROM years WHERE key = ? AND year AND {column}"
        return dict(self._ask(query, disease.key))

    def paper(self, number: int) -> Paper:
        return Paper(
            *self._ask(f"SELECT {_PAPER} FROM documents WHERE number = ?", number).fetchone()
        )

    def entries(self) -> Iterator[Entry]:
        """In the input's order, and within a paper in that of the text."""
        query = f"""SELECT {_PAPER}, d.rowid, d.*, f.mentions, uncertain, main, codes
            FROM findings f CROSS JOIN documents ON number = document
            CROSS JOIN diseases d USING (key) WHERE f.mentions ORDER BY f.rowid"""
        width = len(Paper._fields)
        for *row, mentions, uncertain, is_main, codes in self._ask(query):
            paper, disease = Paper._make(row[:width]), Disease._make(row[width:])
            codes = self.codes(disease) | json.loads(codes or "{}")
            yield Entry(paper, disease, mentions, uncertain, bool(is_main), codes)

    def diseases_in(self, paper: int) -> list[tuple[int, int, bool]]:
        """The rank and the mentions of each disease that counts, and whether it is the main one."""
        query = """SELECT d.rowid, f.mentions, main
            FROM findings f CROSS JOIN diseases d USING (key) WHERE document = ? AND f.mentions"""
        return self._ask(query, paper).fetchall()

    def pairs(self, limit: int = ALL) -> Iterator[Pair]:
        """Most documents first."""
        return self._pairs("ORDER BY p.rowid LIMIT ?", limit)

    def common_pairs(self, limit: int = ALL) -> Iterator[Pair]:
        """Those that meet more than once, most documents first."""
        return self._pairs("WHERE p.documents >= ? ORDER BY p.rowid LIMIT ?", LEAST_SHARED, limit)

    def associated_pairs(self, limit: int = ALL) -> Iterator[Pair]:
        """Those that meet more often than chance would have it, most strongly associated first."""
        clause = "WHERE p.documents >= ? AND association > 0 ORDER BY association DESC, p.rowid"
        return self._pairs(f"{clause} LIMIT ?", LEAST_SHARED, limit)

    def pairs_up_to(self, last: Disease) -> Iterator[Pair]:
        """The pairs among the diseases that rank no lower than `last`."""
        return self._pairs("WHERE b <= ? ORDER BY p.rowid", last.rank)

    def pairs_of(self, disease: Disease, limit: int = ALL) -> Iterator[Pair]:
        return self._pairs("WHERE ?1 = a OR ?1 = b ORDER BY p.rowid LIMIT ?2", disease.rank, limit)

    def examples(self) -> Iterator[Example]:
        """A sentence for each disease that counts in each paper."""
        return self._examples(f"WHERE standing {_COUNTED} ORDER BY document")

    def examples_of(self, disease: Disease, standing: str, limit: int) -> Iterator[Example]:
        """A sentence from each of the first documents."""
        clause = "WHERE key = ? AND standing = ? ORDER BY document LIMIT ?"
        return self._examples(clause, disease.key, standing, limit)

    def shared_examples(self, pair: Pair, limit: int) -> Iterator[Example]:
        """From early documents that have both, a sentence for each; best, the same sentence."""
        query = f"""SELECT document FROM (
            SELECT y.document, x.sentence = y.sentence AS same
            FROM examples y CROSS JOIN examples x ON x.document = y.document AND x.key = ?
            WHERE y.key = ? AND y.standing {_COUNTED} AND x.standing {_COUNTED} LIMIT 20
        ) ORDER BY same DESC, document LIMIT ?"""
        keys = pair.first.key, pair.second.key
        for (paper,) in self._ask(query, *keys, limit):
            yield from self._examples("WHERE document = ? AND key IN (?, ?)", paper, *keys)

    def _diseases(self, clause: str, *values: Any) -> Iterator[Disease]:
        return map(Disease._make, self._ask(f"SELECT rowid, * FROM diseases {clause}", *values))

    def _examples(self, clause: str, *values: Any) -> Iterator[Example]:
        return map(Example._make, self._ask(_EXAMPLES + clause, *values))

    def _pairs(self, clause: str, *values: Any) -> Iterator[Pair]:
        width = len(Disease._fields)
        for *row, shared, association in self._ask(_PAIRS + clause, *values):
            first, second = Disease._make(row[:width]), Disease._make(row[width:])
            lift = round(shared * self.documents / (first.documents * second.documents), 2)
            yield Pair(first, second, shared, association, None if self.is_partial else lift)

    def _ask(self, query: str, *values: Any) -> sqlite3.Cursor:
        return self._database.execute(query, values)
