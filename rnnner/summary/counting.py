"""Count diseases, their pairs and their years.

The counts are kept in a temporary SQLite file. They are exact, and memory does not grow with them.
"""

import math
import re
import sqlite3
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from functools import partial
from operator import attrgetter
from typing import Any

from rnnner.errors import RnnnerError
from rnnner.scoring.concepts import is_disease_type
from rnnner.summary.counts import MOST_PAIRED, Counts
from rnnner.summary.findings import examples_of, findings_of
from rnnner.text.document import Document

_YEAR = re.compile(r"(?<!\d)(?:1[5-9]|20)\d\d(?!\d)")
_totals = attrgetter("concept", "name", "mentions", "uncertain", "negated")

_RECORDS = """
    PRAGMA journal_mode = OFF;
    PRAGMA temp_store = FILE;
    CREATE TABLE documents (number INTEGER PRIMARY KEY, id, year, text_hash);
    CREATE TABLE findings (
        document, year, key, concept, name, mentions, uncertain, negated, paired
    );
    CREATE TABLE seen (key, wording, mentions);
    CREATE TABLE examples (
        document, key, sentence, before, mention, after, assertion, PRIMARY KEY (document, key)
    );
"""
# A disease's rowid is its rank.
_TOTALS = """
    CREATE TABLE wordings (key, wording, mentions, PRIMARY KEY (key, wording)) WITHOUT ROWID;
    INSERT INTO wordings SELECT key, wording, sum(mentions) FROM seen GROUP BY key, wording;

    CREATE TABLE diseases AS
    SELECT key, concept,
        coalesce(min(name), (
            SELECT wording FROM wordings w WHERE w.key = f.key ORDER BY w.mentions DESC, wording
        )) AS name,
        sum(mentions > 0) AS documents, sum(mentions) AS mentions,
        sum(mentions > 0 AND uncertain = mentions) AS uncertain_documents,
        sum(uncertain) AS uncertain_mentions,
        sum(mentions = 0) AS negated_documents, sum(negated) AS negated_mentions
    FROM findings f GROUP BY key ORDER BY 4 DESC, 5 DESC, 9 DESC, key;
    CREATE UNIQUE INDEX disease_keys ON diseases (key);

    CREATE TABLE years (key, year, documents, PRIMARY KEY (key, year)) WITHOUT ROWID;
    INSERT INTO years SELECT key, year, count(*) FROM findings
    WHERE mentions AND year IS NOT NULL GROUP BY key, year;

    CREATE TABLE present (document, disease, PRIMARY KEY (document, disease)) WITHOUT ROWID;
    INSERT INTO present SELECT document, d.rowid FROM findings JOIN diseases d USING (key)
    WHERE paired;

    CREATE TABLE pairs AS
    SELECT a, b, shared AS documents, association(shared, x.documents, y.documents) AS association
    FROM (
        SELECT p.disease AS a, q.disease AS b, count(*) AS shared
        FROM present p JOIN present q USING (document) WHERE p.disease < q.disease GROUP BY 1, 2
    ) JOIN diseases x ON x.rowid = a JOIN diseases y ON y.rowid = b
    ORDER BY 3 DESC, 4 DESC, a, b;
"""
_FOR_EXAMPLES = """
    CREATE INDEX example_keys ON examples (key, assertion = 'negated', document);
    CREATE INDEX pairs_by_a ON pairs (a);
    CREATE INDEX pairs_by_b ON pairs (b);
"""


@contextmanager
def count(documents: Iterable[Document], examples: bool = False) -> Iterator[Counts]:
    """The counts of documents that are tagged, linked and marked, for the length of the block."""
    with closing(sqlite3.connect("")) as database:  # a file with no name, which cannot be left over
        try:
            database.executescript(_RECORDS)
            total, crowded, other_types = _record(documents, database, examples)
            database.create_function("association", 3, partial(association, total=total))
            database.executescript(_TOTALS + _FOR_EXAMPLES * examples)
            yield Counts(database, total, crowded, other_types)
        except sqlite3.OperationalError as error:
            raise RnnnerError(
                f"cannot keep the counts in a temporary file: {error}; "
                "set TMPDIR to a folder with room"
            ) from None


def association(shared: int, first: int, second: int, total: int) -> float:
    """Normalised pointwise mutual information, shrunk towards 0 where few documents are shared.

    log(p(a, b) / (p(a) p(b))) / -log p(a, b) · n / (n + 3), for n shared documents.
    """
    if shared == total:
        return 0.0
    npmi = math.log(shared * total / (first * second)) / math.log(total / shared)
    return round(npmi * shared / (shared + 3), 4)


def _record(
    documents: Iterable[Document], database: sqlite3.Connection, examples: bool
) -> tuple[int, int, Counter[str]]:
    """Returns how many documents there were, how many were crowded, and the types left out."""
    number = crowded = 0
    other_types: Counter[str] = Counter()
    for number, document in enumerate(documents, 1):
        year = _year(document)
        _insert(database, "documents", [(number, document.id, year, hash(document.text))])
        mentions = [mention for mention in document.mentions if is_disease_type(mention.type)]
        if len(mentions) < len(document.mentions):
            other_types.update(m.type for m in document.mentions if not is_disease_type(m.type))
        findings = findings_of(mentions)
        linked = [key for key, finding in findings.items() if finding.concept and finding.mentions]
        crowded += len(linked) > MOST_PAIRED
        paired = set(sorted(linked, key=lambda key: -findings[key].mentions)[:MOST_PAIRED])
        totals = [(number, year, key, *_totals(f), key in paired) for key, f in findings.items()]
        _insert(database, "findings", totals)
        wordings = [(key, *seen) for key, f in findings.items() for seen in f.wordings.items()]
        _insert(database, "seen", wordings)
        if examples and findings:
            chosen = [finding.example for finding in findings.values()]
            rows = zip(findings, examples_of(document, chosen), chosen)
            sentences = [(number, key, *words, m.assertion or "") for key, words, m in rows]
            _insert(database, "examples", sentences)
    return number, crowded, other_types


def _year(document: Document) -> int | None:
    year = _YEAR.search(dict(document.metadata).get("year", ""))
    return int(year[0]) if year else None


def _insert(database: sqlite3.Connection, table: str, rows: list[tuple[Any, ...]]) -> None:
    if rows:
        statement = f"INSERT OR IGNORE INTO {table} VALUES ({','.join('?' * len(rows[0]))})"
        database.executemany(statement, map(_storable, rows))


def _storable(row: tuple[Any, ...]) -> list[Any]:
    """UTF-8 cannot hold half of a surrogate pair, which JSON can."""
    return [
        cell.encode(errors="replace").decode() if type(cell) is str and not cell.isascii() else cell
        for cell in row
    ]
