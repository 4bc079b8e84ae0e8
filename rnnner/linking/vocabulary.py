"""The user's own vocabulary: reading its file, and listing its names for the index."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from rnnner.formats.reading.faults import BadRecord, quote
from rnnner.formats.reading.options import ReadOptions
from rnnner.formats.reading.source import check_decoded, open_source
from rnnner.linking.concepts import Labels, Term
from rnnner.linking.files import VocabularyName, vocabulary_path
from rnnner.linking.index import LABEL_FACTS, MAX_WORDS, NAME_FACTS
from rnnner.linking.obo import is_obo, obo_terms
from rnnner.linking.table import is_medic, medic_terms, table_terms
from rnnner.linking.words import Stems, words_of

_PREFERRED = [int(fact in ("preferred", "listed")) for fact in NAME_FACTS]
_LISTED = [int(fact == "listed") for fact in NAME_FACTS]


class Listing(NamedTuple):
    """A vocabulary, ready to be indexed."""

    labels: Labels
    names: dict[tuple[int, Stems], list[int]]  # (label, words) to its NAME_FACTS
    facts: np.ndarray  # [labels, LABEL_FACTS]
    parents: list[list[int]]


def read_vocabulary(vocabulary: VocabularyName) -> list[Term]:
    """The terms of `medic`, an OBO file or a table. The content tells which, not the suffix."""
    with open_source(vocabulary_path(vocabulary), ReadOptions()) as source:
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


def listing_of(terms: Sequence[Term]) -> Listing:
    """A loose synonym counts only if it is no term's exact name."""
    names = {(k, words_of(name)): _LISTED for k, term in enumerate(terms) for name in term.synonyms}
    names |= {(k, words_of(term.name)): _PREFERRED for k, term in enumerate(terms)}
    exact = {words for _, words in names}
    loose = ((k, words_of(name)) for k, term in enumerate(terms) for name in term.loose_synonyms)
    names |= {entry: _LISTED for entry in loose if entry[1] not in exact}
    row_of = {term.ids[0]: k for k, term in enumerate(terms)}
    parents = [[row_of[id] for id in term.parents if id in row_of] for term in terms]
    facts = np.zeros((len(terms), len(LABEL_FACTS)), np.uint8)
    return Listing(Labels.of(terms), names, facts, parents)
