"""Reading the file of a user's own vocabulary."""

from collections.abc import Iterable
from pathlib import Path

from rnnner.concepts.names import MAX_WORDS, words_of
from rnnner.concepts.obo import is_obo, obo_terms
from rnnner.concepts.table import is_medic, medic_terms, table_terms
from rnnner.concepts.term import Term
from rnnner.formats.reading.faults import BadRecord, quote
from rnnner.formats.reading.options import ReadOptions
from rnnner.formats.reading.source import check_decoded, open_source


def read_terms(path: Path) -> list[Term]:
    """The terms of MEDIC, an OBO file or a table. The content tells which, not the suffix."""
    with open_source(path, ReadOptions()) as source:
        try:
            if "\0" in source.head:
                raise BadRecord("not a text file; save the vocabulary as CSV, TSV or OBO", 1)
            lines = [(n, check_decoded(line, n)) for n, line in source.filled_lines()]
            if not lines:
                raise BadRecord("the vocabulary is empty", 1)
            read = obo_terms if is_obo(source.head) else medic_terms if is_medic(lines) else None
            terms = _merged((read or table_terms)(lines))
            if not any(0 < len(words_of(term.name)) <= MAX_WORDS for term in terms):
                raise BadRecord("the vocabulary ends without a term", lines[-1][0])
        except BadRecord as fault:
            cause = str(fault).replace("give the right one with --encoding", "save it as UTF-8")
            raise source.error(fault.line, cause) from None
    return terms


def _merged(terms: Iterable[tuple[int, Term]]) -> list[Term]:
    """One term an id. An id may recur, with the same name, to add synonyms."""
    repeats: dict[str, list[Term]] = {}
    for line, term in terms:
        id = term.ids[0]
        if not id:
            raise BadRecord("the term has no id", line)
        if "|" in id:
            raise BadRecord(f"the id {quote(id)} holds a bar, which parts a composite's ids", line)
        same = repeats.setdefault(id, [])
        if not (same or term.name):
            raise BadRecord(f"{quote(id)} has no name", line)
        if same and term.name not in ("", same[0].name):
            raise BadRecord(f"{quote(id)} is already the id of {quote(same[0].name)}", line)
        same.append(term)
    return [same[0] if len(same) == 1 else _joined(same) for same in repeats.values()]


def _joined(same: list[Term]) -> Term:
    ids, synonyms, parents, loose = (
        tuple(dict.fromkeys(item for term in same for item in getattr(term, field)))
        for field in ("ids", "synonyms", "parents", "loose_synonyms")
    )
    return Term(ids, same[0].name, synonyms, parents, loose)
