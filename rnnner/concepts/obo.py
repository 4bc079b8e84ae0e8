"""OBO ontologies, of version 1.4 or earlier: the terms that are current and have a name."""

import re
from collections import defaultdict
from collections.abc import Iterator

from rnnner.concepts.term import Term
from rnnner.formats.reading.faults import BadRecord, quote
from rnnner.formats.reading.source import Line

Clause = tuple[int, str, str]  # its line, tag and value

_STANZA = re.compile(r"\[(\w+)\]\s*(?:!.*)?")
_TAG = re.compile(r"([\w-]+)\s*:\s*(.*)")
_READ = {
    "id",
    "name",
    "alt_id",
    "is_a",
    "intersection_of",
    "is_obsolete",
    "import",
    "synonymtypedef",
}
_SYNONYMS = {"synonym": ""} | {f"{s}_synonym": s for s in ("exact", "related", "broad", "narrow")}
_SYNONYM = re.compile(r'"((?:[^"\\]|\\.)*)"([^[{!]*)')  # then its scope, its type, both or neither
_WITHDRAWN = {"exclude", "obsolete_synonym"}  # types of synonym, in Mondo and HPO
# Up to a comment, or a qualifier such as `{source="..."}`.
_VALUE = re.compile(r"(?:[^\\!{]+|\\.|\{(?!\s*[\w:/.#-]+\s*=))*")
_ESCAPE = re.compile(r"\\(.)")


def is_obo(head: str) -> bool:
    return bool(re.search(r"(?im)^[ \t]*(format-version:|\[Term\][ \t]*(!|\r?$))", head))


def obo_terms(lines: list[Line], warnings: list[str]) -> Iterator[tuple[int, Term]]:
    """Each term, with the line that it starts on. Stanzas of one id are one term."""
    stanzas = _stanzas(lines)
    *_, header = next(stanzas)
    warnings += [f"its import {quote(name)} is not read" for name in _values(header, "import")]
    types = (value.lower().split() or [""] for value in _values(header, "synonymtypedef"))
    exact_types = {"exact", *(words[0] for words in types if words[-1] == "exact")}
    frames: dict[str, list[Clause]] = defaultdict(list)
    for number, kind, clauses in stanzas:
        if kind == "term":
            if len(ids := [line for line, tag, _ in clauses if tag == "id"]) > 1:
                raise BadRecord("a second id in one term; is a [Term] line missing?", ids[1])
            frames["".join(_values(clauses, "id"))] += [(number, "", ""), *clauses]
    terms = {id: _term(id, clauses, exact_types) for id, clauses in frames.items()}
    for id, term in terms.items():
        if term.name:
            yield frames[id][0][0], term._replace(parents=_named_parents(term, terms))


def _stanzas(lines: list[Line]) -> Iterator[tuple[int, str, list[Clause]]]:
    """The header, then each stanza: its line, its kind and the clauses that matter."""
    start, kind, clauses = 1, "", list[Clause]()
    for number, line in _unwrapped(lines):
        if line[0] == "[" and (stanza := _STANZA.fullmatch(line)):
            yield start, kind, clauses
            start, kind, clauses = number, stanza[1].lower(), []
        elif parts := _TAG.fullmatch(line):
            if (tag := parts[1].lower()) in _READ or tag in _SYNONYMS:
                clauses.append((number, tag, parts[2]))
        elif kind == "term" and line[0] != "!":
            raise BadRecord(f"expected `tag: value`, not {quote(line)}", number)
    yield start, kind, clauses


def _unwrapped(lines: list[Line]) -> Iterator[Line]:
    """A backslash at a line's end continues it."""
    pieces: list[str] = []
    for number, line in lines:
        if (len(line) - len(line.rstrip("\\"))) % 2 and number != lines[-1][0]:
            pieces.append(line[:-1])
        else:
            yield number - len(pieces), "".join([*pieces, line]).strip()
            pieces = []


def _term(id: str, clauses: list[Clause], exact_types: set[str]) -> Term:
    """An obsolete term has no name."""
    names = _values(clauses, "name")
    if not names or "true" in map(str.lower, _values(clauses, "is_obsolete")):
        names = [""]
    exact, loose = names[1:], list[str]()
    for number, tag, value in clauses:
        if tag in _SYNONYMS:
            if not (synonym := _SYNONYM.match(value)):
                raise BadRecord("a synonym must stand between double quotes", number)
            marks = [*_SYNONYMS[tag].split(), *synonym[2].lower().split(), "related"]
            if _WITHDRAWN.isdisjoint(marks):
                (exact if marks[0] in exact_types else loose).append(_unescaped(synonym[1]))
    genus = [value for value in _values(clauses, "intersection_of") if " " not in value]
    ids, parents = (id, *_values(clauses, "alt_id")), (*_values(clauses, "is_a"), *genus)
    return Term(ids, names[0], tuple(exact), parents, tuple(loose))


def _named_parents(term: Term, terms: dict[str, Term]) -> tuple[str, ...]:
    """A parent that is passed over gives way to its own parents."""
    ids, seen = [*dict.fromkeys(term.parents)], {*term.parents}
    for id in ids:  # it grows
        if id in terms and not terms[id].name:
            ids += [parent for parent in terms[id].parents if parent not in seen]
            seen.update(terms[id].parents)
    return tuple(id for id in ids if id not in terms or terms[id].name)


def _values(clauses: list[Clause], wanted: str) -> list[str]:
    bare = (next(_VALUE.finditer(value))[0] for _, tag, value in clauses if tag == wanted)
    return [*dict.fromkeys(filter(None, (_unescaped(value).strip() for value in bare)))]


def _unescaped(text: str) -> str:
    return _ESCAPE.sub(lambda escape: " " if escape[1] in "ntW" else escape[1], text)
