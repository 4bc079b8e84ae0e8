"""Reading the file of a user's own vocabulary."""

import logging
import re
from collections.abc import Iterable
from pathlib import Path

from rnnner.concepts.medic import is_medic, medic_terms
from rnnner.concepts.names import MAX_WORDS, words_of
from rnnner.concepts.obo import is_obo, obo_terms
from rnnner.concepts.table import table_terms
from rnnner.concepts.term import Term
from rnnner.concepts.wording import with_plain_names
from rnnner.formats.reading.faults import BadRecord, quote
from rnnner.formats.reading.lists import held_lines, without_options
from rnnner.formats.reading.options import ReadOptions
from rnnner.formats.reading.source import Source, open_source

_USE_OBO = "give the ontology's .obo file"
_USE_TABLE = "make a table of its concepts' ids and names"
# Patterns that match at a file's start.
_REFUSED = (
    (r"""\{[\s\S]{,2000}?"graphs"\s*:""", f"OBO Graph JSON; {_USE_OBO}"),
    (r'\[?\s*\{\s*"', f"JSON; {_USE_TABLE}"),
    (
        r"<[\s\S]{,4000}?(rdf:RDF|owl:|w3.org/2002/07/owl)|<Ontology"
        r"|(#.*\n\s*){,50}(@prefix |@base |PREFIX |Prefix[(:]|Ontology[(:]|<http\S+> <http)",
        f"OWL or RDF; {_USE_OBO}",
    ),
    (r"\W?id\W+effectiveTime\W+active\W", f"a table of SNOMED CT's release; {_USE_TABLE}"),
    (
        r"C[L\d]\d{6}\|([A-Z]{3}\|[PSps]\||T\d{3}\||[AL]?\d*\|([^|\n]*\|){6})|(?i:\W?cui\W+lat\W)",
        f"a table of UMLS (RRF); {_USE_TABLE}",
    ),
)


def read_terms(path: Path) -> list[Term]:
    """The terms of MEDIC, an OBO file or a table. The content tells which, not the suffix."""
    warnings: list[str] = []
    with open_source(path, ReadOptions()) as source:
        try:
            _refuse_others(source)
            if not (lines := held_lines(source)):
                raise BadRecord("the vocabulary is empty", 1)
            if is_obo(source.head):
                terms = _merged(obo_terms(lines, warnings))
            elif is_medic(lines):
                terms = _merged(medic_terms(lines))
            else:
                terms = with_plain_names(_merged(table_terms(lines, warnings)))
            if not any(0 < len(words_of(term.name)) <= MAX_WORDS for term in terms):
                raise BadRecord("the vocabulary ends without a term", lines[-1][0])
        except BadRecord as fault:
            raise source.error(fault.line, without_options(fault)) from None
    for warning in warnings:
        logging.getLogger("rnnner").warning("%s: %s", source.name, warning)
    return terms


def _refuse_others(source: Source) -> None:
    """Kinds of vocabulary that could pass for a table, and give wrong ids and names."""
    if source.magic.startswith((b"PK\3\4", b"PAR1")):
        raise BadRecord("is an Excel workbook, a zip archive or Parquet; save its table as CSV")
    for pattern, what in _REFUSED:
        if re.match(pattern, source.head.lstrip()):
            raise BadRecord(f"is {what}")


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
