"""Count diseases, their families, their pairs and their years.

The counts are kept in a temporary SQLite file. They are exact, and memory does not grow with them.
"""

import json
import math
import re
import sqlite3
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from operator import attrgetter
from typing import Any

from rnnner.concepts.vocabulary import Vocabulary
from rnnner.summary.counts import MOST_PAIRED, Counts
from rnnner.summary.database import insert, temporary_database
from rnnner.summary.duplicates import doi_of
from rnnner.summary.findings import findings_of, is_disease, lineage, standing
from rnnner.summary.quoting import Quoter, sentences_in, title_of
from rnnner.text.batching import batches
from rnnner.text.document import Document

Rows = dict[str, list[tuple[Any, ...]]]  # by table

_YEAR = re.compile(r"(?<!\d)(?:1[5-9]|20)\d\d(?!\d)")
_BATCH_CHARACTERS = 200_000
_totals = attrgetter("concept", "name", "mentions", "uncertain", "negated", "excluded")

_RECORDS = """
    CREATE TABLE documents (
        number INTEGER PRIMARY KEY, id, year, pmid, doi, title, headline, crowded
    );
    CREATE TABLE findings (
        document, year, key, concept, name, mentions, uncertain, negated, excluded,
        main, paired, codes
    );
    CREATE TABLE seen (key, wording, mentions);
    CREATE TABLE examples (
        document, key, sentence, before, mention, after, standing, PRIMARY KEY (document, key)
    );
    CREATE TABLE lineage (key, family, PRIMARY KEY (key, family)) WITHOUT ROWID;
    CREATE TABLE names (key PRIMARY KEY, name) WITHOUT ROWID;
"""
# A family is a disease with its subtypes. A disease's rowid is its rank, and the groups come last:
# the headings that only their subtypes mention.
_TOTALS = """
    CREATE INDEX findings_by_document ON findings (document);
    CREATE TABLE wordings (key, wording, mentions, PRIMARY KEY (key, wording)) WITHOUT ROWID;
    INSERT INTO wordings SELECT key, wording, sum(mentions) FROM seen GROUP BY key, wording;

    CREATE TABLE years (key, year, own, documents, main, PRIMARY KEY (key, year)) WITHOUT ROWID;
    INSERT INTO years SELECT family, coalesce(year, 0), sum(key = family),
        count(DISTINCT document), sum(main)
    FROM findings JOIN lineage USING (key) WHERE mentions GROUP BY 1, 2;
    CREATE TABLE families (key PRIMARY KEY, documents, main) WITHOUT ROWID;
    INSERT INTO families SELECT key, sum(documents), sum(main) FROM years GROUP BY key;

    CREATE TABLE diseases AS
    SELECT key, concept,
        coalesce(min(name), (SELECT name FROM names n WHERE n.key = f.key), (
            SELECT wording FROM wordings w WHERE w.key = f.key ORDER BY w.mentions DESC, wording
        )) AS name,
        sum(mentions > 0) AS documents, sum(mentions) AS mentions,
        sum(mentions > 0 AND uncertain = mentions) AS uncertain_documents,
        sum(uncertain) AS uncertain_mentions,
        sum(mentions = 0 AND excluded = 0) AS negated_documents, sum(negated) AS negated_mentions,
        coalesce(families.documents, 0) AS documents_with_subtypes,
        sum(f.main) AS main_documents, coalesce(families.main, 0) AS main_documents_with_subtypes,
        sum(mentions = 0 AND excluded > 0) AS excluded_documents,
        sum(excluded) AS excluded_mentions, 0 AS is_group
    FROM findings f LEFT JOIN families USING (key)
    GROUP BY key ORDER BY 4 DESC, 5 DESC, 9 DESC, key;
    CREATE UNIQUE INDEX disease_keys ON diseases (key);
    INSERT OR IGNORE INTO diseases
    SELECT key, key, name, 0, 0, 0, 0, 0, 0, documents, 0, main, 0, 0, 1
    FROM families JOIN names USING (key) ORDER BY documents DESC, key;

    CREATE TABLE present (document, disease, PRIMARY KEY (document, disease)) WITHOUT ROWID;
    INSERT INTO present SELECT document, d.rowid FROM findings JOIN diseases d USING (key)
    WHERE paired;

    CREATE TABLE pairs AS
    SELECT a, b, shared AS documents, association(shared, x.documents, y.documents) AS association
    FROM (
        SELECT p.disease AS a, q.disease AS b, count(*) AS shared
        FROM present p JOIN present q USING (document) WHERE p.disease < q.disease GROUP BY 1, 2
    ) JOIN diseases x ON x.rowid = a JOIN diseases y ON y.rowid = b
    WHERE NOT EXISTS (SELECT 1 FROM lineage l WHERE l.key = x.key AND family = y.key)
        AND NOT EXISTS (SELECT 1 FROM lineage l WHERE l.key = y.key AND family = x.key)
    ORDER BY 3 DESC, 4 DESC, a, b;
"""
_FOR_PAGE = """
    CREATE INDEX example_keys ON examples (key, standing, document);
    CREATE INDEX pairs_by_a ON pairs (a);
    CREATE INDEX pairs_by_b ON pairs (b);
"""


@contextmanager
def count(
    documents: Iterable[Document],
    vocabulary: Vocabulary,
    codes: Sequence[str] = (),
    for_page: bool = False,
    is_partial: bool = False,
) -> Iterator[Counts]:
    """The counts of documents that are tagged, linked and marked, for the length of the block.

    If the documents without a disease are missing, the input `is_partial`.
    """
    with temporary_database(_RECORDS) as database:
        total = 0
        for batch in batches(documents, _BATCH_CHARACTERS):
            rows: Rows = defaultdict(list)
            for document, quoter in zip(batch, _quoters(batch, for_page)):
                _record(total := total + 1, document, quoter, rows)
            for table, own in rows.items():
                insert(database, table, own)
        _record_lineages(database, vocabulary)
        measure = (lambda *_: None) if is_partial else partial(association, total=total)
        database.create_function("association", 3, measure)
        database.executescript(_TOTALS + _FOR_PAGE * for_page)
        yield Counts(database, vocabulary, codes, total, is_partial)


def association(shared: int, first: int, second: int, total: int) -> float:
    """Normalised pointwise mutual information, shrunk towards 0 where few documents are shared.

    log(p(a, b) / (p(a) p(b))) / -log p(a, b) · n / (n + 3), for n shared documents.
    """
    if shared == total:
        return 0.0
    npmi = math.log(shared * total / (first * second)) / math.log(total / shared)
    return round(npmi * shared / (shared + 3), 4)


def _quoters(batch: list[Document], for_page: bool) -> Sequence[Quoter | None]:
    if not for_page:
        return [None] * len(batch)
    from rnnner.text.analysis import Analysis  # which loads Numba

    pairs = zip(batch, sentences_in(Analysis(batch)))
    return [None if own.state == "textless" else Quoter(own, spans) for own, spans in pairs]


def _record(number: int, document: Document, quoter: Quoter | None, rows: Rows) -> None:
    findings = findings_of(list(filter(is_disease, document.mentions)))
    year = _year(document)
    linked = [key for key, finding in findings.items() if finding.concept and finding.mentions]
    paired = set(sorted(linked, key=lambda key: -findings[key].mentions)[:MOST_PAIRED])
    doi = dict(document.metadata).get("doi") or doi_of(document)
    titles = (title_of(document), quoter and quoter.headline()) if findings else (None, None)
    is_crowded = len(linked) > MOST_PAIRED
    rows["documents"].append((number, document.id, year, document.pmid, doi, *titles, is_crowded))
    for key, finding in findings.items():
        is_main = document.main is not None and key == document.main[0]
        codes = json.dumps(finding.codes) if finding.codes else None
        rows["findings"].append(
            (number, year, key, *_totals(finding), is_main, key in paired, codes)
        )
        rows["seen"] += [(key, *seen) for seen in finding.wordings.items()]
        if quoter:
            words = quoter.example(finding.example)
            rows["examples"].append((number, key, *words, standing(finding.example)))


def _record_lineages(database: sqlite3.Connection, vocabulary: Vocabulary) -> None:
    for key, concept in database.execute("SELECT DISTINCT key, concept FROM findings"):
        families = lineage(vocabulary, key) if concept else [key]
        insert(database, "lineage", [(key, family) for family in families])
    for (family,) in database.execute("SELECT DISTINCT family FROM lineage"):
        row = vocabulary.row(family)
        if row is not None and (concept := vocabulary.concept(row)).id == family:
            insert(database, "names", [(family, concept.name)])


def _year(document: Document) -> int | None:
    year = _YEAR.search(dict(document.metadata).get("year", ""))
    return int(year[0]) if year else None
