"""One document for each paper, however many records it has.

The last record may replace or delete the first, so all wait in a temporary file until the input
has been read. No repeat is then tagged, and a bad file is found before any tagging.
"""

import pickle
import re
import sqlite3
import string
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import fields
from hashlib import blake2b
from itertools import groupby, starmap
from operator import attrgetter, itemgetter
from typing import NamedTuple

from rnnner.summary.database import insert, temporary_database
from rnnner.summary.findings import is_tagged
from rnnner.text.document import Document, Mention
from rnnner.text.unfrozen import changed, new_mention

_DOI = re.compile(r"(?:doi:? ?|\S{0,12}doi\.org/)?(10\.[\d.]{1,20}/[!-~]+)", re.IGNORECASE)
_WORD, _SIGNS = re.compile(r"[^\W_]+"), (string.punctuation + string.whitespace).encode()
_SAME_TEXT = 0.8  # the share of the shorter text's words that the longer has too
_of_mention, _of_document = (attrgetter(*(f.name for f in fields(r))) for r in (Mention, Document))

# A paper has the number of its first record.
_TABLES = """
    CREATE TABLE records (number INTEGER PRIMARY KEY, paper, record);
    CREATE INDEX records_by_paper ON records (paper);
    CREATE TABLE papers (paper INTEGER PRIMARY KEY, pmid, doi);
    CREATE INDEX papers_by_pmid ON papers (pmid);
    CREATE TABLE keys (key PRIMARY KEY, paper) WITHOUT ROWID;
    CREATE INDEX keys_by_paper ON keys (paper);
"""


class Record(NamedTuple):
    file: int
    document: Document
    may_be_part: bool  # a row, or a text with no title, may be one sentence or section of a paper


@contextmanager
def distinct_papers(keep_duplicates: bool = False) -> Iterator["Papers"]:
    with temporary_database(_TABLES) as database:
        yield Papers(database, keep_duplicates)


class Papers:
    """Add every record, then iterate."""

    def __init__(self, database: sqlite3.Connection, keep_duplicates: bool) -> None:
        self._database, self._keep_duplicates = database, keep_duplicates
        self._added = self.deleted = 0

    def add(self, document: Document, file: int) -> None:
        if document.state == "deleted":
            self._delete(document.pmid)
            return
        self._added += 1
        keys = {} if self._keep_duplicates else _keys(document, file)
        paper, *ids = self._paper_of(keys, document.pmid, doi_of(document))
        self._database.execute("INSERT OR REPLACE INTO papers VALUES (?, ?, ?)", (paper, *ids))
        insert(self._database, "keys", [(key, paper) for key in keys])
        may_be_part = bool(document.row) or document.title_end is None
        record = Record(file, changed(document, row=(), left_out=()), may_be_part)
        insert(self._database, "records", [(self._added, paper, _packed(record))])

    def __iter__(self) -> Iterator[Record]:
        rows = self._database.execute("SELECT paper, record FROM records ORDER BY paper, number")
        for _, own in groupby(rows, itemgetter(0)):
            yield _merged(_unpacked(record) for _, record in own)

    def __len__(self) -> int:
        return self._database.execute("SELECT count(*) FROM papers").fetchone()[0]

    @property
    def merged(self) -> int:
        """The records that repeat or continue another."""
        return self._database.execute("SELECT count(*) FROM records").fetchone()[0] - len(self)

    def _paper_of(
        self, keys: dict[bytes, bool], pmid: str | None, doi: str | None
    ) -> tuple[int, str | None, str | None]:
        """A record that has one paper's PMID and another's DOI shows that they are one."""
        paper, query = (
            self._added,
            "SELECT papers.* FROM keys JOIN papers USING (paper) WHERE key = ?",
        )
        for key, is_proof in keys.items():
            for other, its_pmid, its_doi in self._database.execute(query, (key,)).fetchall():
                differs = _differ(pmid, its_pmid) or _differ(doi, its_doi)
                if other != paper and (is_proof or not differs):
                    self._renumber(max(paper, other), paper := min(paper, other))
                    pmid, doi = pmid or its_pmid, doi or its_doi
        return paper, pmid, doi

    def _renumber(self, old: int, new: int) -> None:
        self._database.execute("DELETE FROM papers WHERE paper = ?", (old,))
        for table in "records", "keys":
            self._database.execute(f"UPDATE {table} SET paper = ? WHERE paper = ?", (new, old))

    def _delete(self, pmid: str | None) -> None:
        for table in "records", "keys", "papers":
            clause = "paper IN (SELECT paper FROM papers WHERE pmid = ?)"
            removed = self._database.execute(f"DELETE FROM {table} WHERE {clause}", (pmid,))
        self.deleted += removed.rowcount


def _packed(record: Record) -> bytes:
    """Tuples pickle several times as fast as frozen dataclasses."""
    document = changed(record.document, mentions=tuple(map(_of_mention, record.document.mentions)))
    return pickle.dumps((record.file, _of_document(document), record.may_be_part))


def _unpacked(packed: bytes) -> Record:
    file, (id, text, mentions, *rest), may_be_part = pickle.loads(packed)
    return Record(
        file, Document(id, text, tuple(starmap(new_mention, mentions)), *rest), may_be_part
    )


def doi_of(document: Document) -> str | None:
    """In lower case, since DOIs ignore it."""
    found = _DOI.fullmatch(dict(document.metadata).get("doi") or str(document.id))
    return found[1].lower().rstrip(".") if found else None


def _keys(document: Document, file: int) -> dict[bytes, bool]:
    """What another record of the paper may share, and whether that outweighs a differing id."""
    doi, (title, body) = doi_of(document), map(_letters, _title_and_body(document))
    keys: list[tuple[object, bool]] = []
    if document.pmid:
        keys.append((("pmid", document.pmid), True))
    if doi:
        keys += [(("doi", doi, title + body), True), (("doi", doi), False)]
    if document.state == "textless":
        keys.append((("rows", file, document.id), False))
    elif body:
        keys.append((("text", title + body), False))
    elif title:  # every year has its "Editorial"
        keys.append((("title", title, dict(document.metadata).get("year")), False))
    if title and may_be_pmid(document.id):
        keys.append((("id", document.id, title), False))
    return {blake2b(ascii(key).encode(), digest_size=16).digest(): proves for key, proves in keys}


def may_be_pmid(id: str) -> bool:
    """A shorter number is more likely a record's position."""
    return re.fullmatch(r"[1-9][0-9]{6,7}", str(id)) is not None


def _differ(a: str | None, b: str | None) -> bool:
    return bool(a and b and a != b)


def _title_and_body(document: Document) -> tuple[str, str]:
    cut = document.title_end or 0
    return document.text[:cut], document.text[cut:]


def _letters(text: str) -> bytes:
    """The text without its case, spaces and signs."""
    if text.isascii():
        return text.lower().encode().translate(None, _SIGNS)
    return "".join(_WORD.findall(text.casefold())).encode()


def _merged(records: Iterator[Record]) -> Record:
    """The best record, with its further parts, and any ids or year that only the others have."""
    kept = next(records)
    metadata, pmid = dict(kept.document.metadata), kept.document.pmid
    parts: dict[str, Document] = {}
    for record in records:
        document = record.document
        metadata, pmid = metadata | dict(document.metadata), pmid or document.pmid
        if _continues(record, kept):
            parts.setdefault(document.text, document)
        elif _replaces(document, kept.document):
            kept = record
    metadata |= kept.document.metadata
    whole = _joined(kept.document, parts.values()) if parts else kept.document
    return kept._replace(document=changed(whole, metadata=tuple(metadata.items()), pmid=pmid))


def _continues(record: Record, first: Record) -> bool:
    """Whether it is more of the paper, as in a table with a row for each sentence or section."""
    new, old = record.document, first.document
    if record.file != first.file or not record.may_be_part or _version(new) != _version(old):
        return False
    if new.state == "textless":
        return new.text != old.text
    a, b = (set(_WORD.findall(_title_and_body(own)[1].casefold())) for own in (new, old))
    return len(a & b) < _SAME_TEXT * min(len(a), len(b))


def _replaces(new: Document, old: Document) -> bool:
    """The later record wins, unless it is an older version, an extract or a mere repeat."""
    if _version(new) != _version(old):
        return _version(new) > _version(old)
    if (new.state == "checked") != (old.state == "checked"):
        return new.state == "checked"
    ours, theirs = (_letters(own.text) for own in (new, old))
    if ours == theirs:
        return is_tagged(new) and not is_tagged(old)
    is_short = not _title_and_body(new)[1] or new.text.endswith(("…", "..."))
    return not (new.state == "textless" or (is_short and theirs.startswith(ours)))


def _version(document: Document) -> int:
    version = dict(document.metadata).get("version", "")
    return int(version) if version.isdecimal() and len(version) < 9 else 1


def _joined(first: Document, parts: Iterable[Document]) -> Document:
    """The parts as further paragraphs, without the title that they repeat."""
    texts, length = [first.text], len(first.text)
    mentions, passages = list(first.mentions), list(first.passages)
    for part in parts:
        title = _title_and_body(part)[0]
        cut = len(title) if first.text.startswith(title) else 0
        shift = length + 2 - cut
        texts.append(part.text[cut:])
        mentions += [_shifted(mention, shift) for mention in part.mentions if mention.start >= cut]
        passages += [(a + shift, b + shift, kind) for a, b, kind in part.passages if a >= cut]
        length += 2 + len(texts[-1])
    text = "\n\n".join(texts)
    return changed(first, text=text, mentions=(*mentions,), passages=(*passages,), tokens=None)


def _shifted(mention: Mention, shift: int) -> Mention:
    fragments = tuple((start + shift, end + shift) for start, end in mention.fragments)
    return changed(
        mention, start=mention.start + shift, end=mention.end + shift, fragments=fragments
    )
