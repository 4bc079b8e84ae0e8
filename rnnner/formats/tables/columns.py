"""Which columns of a table, or keys of a JSON object, hold the id, the title and the text."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from rnnner.formats.reading.faults import MAX_COLUMNS, TOO_WIDE
from rnnner.formats.reading.options import ReadOptions
from rnnner.formats.reading.records import citation, pmid_in

# Each in order of preference, spelled as `plain_name` leaves them.
_IDS = "id pmid pubmedid docid documentid articleid medlinepmid nctnumber nctid pmcid uid doi"
_TITLES = "title articletitle documenttitle ti titleprimary primarytitle studytitle brieftitle"
_TEXTS = "text abstract abstracttext abstractnote ab body content sentence briefsummary"
_YEARS = "year publicationyear pubyear yearpublished publishedyear py publicationdate startdate"
_JOURNALS = "journal journalbook journaltitle sourcetitle publicationtitle periodicalfull so"
_DOIS = "doi di"
_PMIDS = "pmid pubmedid medlinepmid"
_WOS_IDS = "ut pm di"  # in Web of Science, ID holds keywords


class Columns(NamedTuple):
    """Positions among the names."""

    ids: tuple[int, ...]  # the first of these cells that is filled is the id
    title: int | None
    text: int | None
    rivals: tuple[int, ...]  # other columns that look like text
    cited: tuple[int | None, ...]  # year, journal, DOI and PMID

    @property
    def read(self) -> set[int]:
        return {i for i in (*self.ids[:1], self.title, self.text, *self.cited) if i is not None}

    @property
    def known(self) -> int:
        return bool(self.ids) + (self.title is not None) + (self.text is not None)

    def about(self, cells: Sequence[Any]) -> dict[str, Any]:
        """A Document's `metadata` and `pmid`."""
        *cited, pmid = [None if index is None else cells[index] for index in self.cited]
        return {"metadata": citation(*cited), "pmid": pmid_in(pmid)}


@lru_cache(maxsize=1024)
def plain_name(name: str) -> str:
    return re.sub(r"[\W_]+", "", name.lower())


def is_usual(name: str) -> bool:
    return plain_name(name) in f"{_IDS} {_TITLES} {_TEXTS} {_YEARS} {_JOURNALS}".split()


def names_id(name: str) -> bool:
    return plain_name(name) in _IDS.split()


def is_web_of_science(names: Sequence[str]) -> bool:
    codes = {name.strip().upper() for name in names}
    return {"PT", "TI"} <= codes and ("UT" in codes or {"AU", "ID"} <= codes)


def columns_of(names: Sequence[str], options: ReadOptions) -> Columns | None:
    """None if a column that the user named is missing, or if there is nothing to read."""
    known = [plain_name(name) for name in names]
    asked = (options.id_column, options.title_column, options.text_column)
    taken = [plain_name(name) for name in asked if name is not None]
    if not all(name in known for name in taken):
        return None

    def usual(wanted: str, but: Sequence[str] = ()) -> list[int]:
        free = (want for want in wanted.split() if want in known and want not in but)
        return [index for want in free for index, have in enumerate(known) if have == want]

    def candidates(name: str | None, wanted: str) -> list[int]:
        if name is None:
            return usual(wanted, but=taken)
        return [names.index(name) if name in names else known.index(plain_name(name))]

    titles, texts = map(candidates, asked[1:], (_TITLES, _TEXTS))
    if options.text_column is not None and options.title_column is None:
        titles = []  # offsets then index the named column alone
    if not (titles or texts):
        return None
    ids = candidates(options.id_column, _WOS_IDS if is_web_of_science(names) else _IDS)
    if ids and known[ids[0]] not in _PMIDS.split():
        ids = [*ids, *usual(_DOIS)]
    elif ids:
        ids = [ids[0], *usual(_DOIS), *ids[1:]]
    cited = (
        usual(_YEARS),
        usual(_JOURNALS),
        usual(_DOIS),
        usual("pm" if is_web_of_science(names) else _PMIDS),
    )
    title, text, *cited_at = (found[0] if found else None for found in (titles, texts, *cited))
    return Columns(tuple(ids), title, text, tuple(texts[1:]), tuple(cited_at))


find_columns = lru_cache(maxsize=64)(columns_of)  # for records, which repeat their keys


def missing_columns(names: Sequence[str], options: ReadOptions, noun: str) -> str:
    """The message for when no columns are found; `noun` is "column" or "key"."""
    if noun == "column" and len(names) > MAX_COLUMNS:
        return TOO_WIDE
    known = [plain_name(name) for name in names]
    asked = (options.id_column, options.title_column, options.text_column)
    absent = [name for name in asked if name is not None and plain_name(name) not in known]
    found = ", ".join(repr(name[:30]) for name in names[:12]) or "none"
    if absent:
        return f"no {noun} is named {absent[0]!r} (found {found})"
    return f"no text, title or abstract {noun} (found {found}); name one with --text-column"
