"""OBO ontologies, such as the Human Phenotype Ontology: the `[Term]` stanzas that are current."""

import re
from collections.abc import Iterator

from rnnner.concepts.term import Term
from rnnner.formats.reading.faults import BadRecord, quote
from rnnner.formats.reading.source import Line

_STANZA = re.compile(r"\[\w+\]")
_TAG = re.compile(r"([\w-]+)\s*:\s*(.*)")
_SYNONYM = re.compile(r'"((?:[^"\\]|\\.)*)"\s*(\w*)')
_REMARK = re.compile(r"\s(?:!\s.*|\{[\w:/.#-]+=.*)$")  # a comment, or `{source="..."}`
_ESCAPE = re.compile(r"\\(.)")
_OLD_SYNONYMS = {f"{scope}_synonym": scope for scope in ("exact", "related", "broad", "narrow")}


def is_obo(head: str) -> bool:
    return bool(re.search(r"(?im)^\s*(format-version:|\[Term\]\s*$)", head))


def obo_terms(lines: list[Line]) -> Iterator[tuple[int, Term]]:
    """Each term, with the line that it starts on."""
    stanzas: list[list[Line]] = [[]]
    for number, line in lines:
        line = line.strip()
        if _STANZA.fullmatch(line):
            stanzas.append([])
        if not line.startswith("!"):
            stanzas[-1].append((number, line))
    for (number, kind), *tags in stanzas[1:]:
        if kind.lower() == "[term]" and (term := _term(tags)):
            yield number, term


def _term(lines: list[Line]) -> Term | None:
    values: dict[str, list[str]] = {
        tag: [] for tag in ("id", "name", "alt_id", "is_a", "is_obsolete", "exact", "loose")
    }
    for number, line in lines:
        if not (parts := _TAG.fullmatch(line)):
            raise BadRecord(f"expected `tag: value`, not {quote(line)}", number)
        tag, value = parts[1].lower(), parts[2]
        if tag == "synonym" or tag in _OLD_SYNONYMS:
            if not (synonym := _SYNONYM.match(value)):
                raise BadRecord("a synonym must stand between double quotes", number)
            scope = _OLD_SYNONYMS.get(tag, synonym[2].lower())
            values["exact" if scope == "exact" else "loose"].append(_unescaped(synonym[1]))
        elif tag in ("id", "name") and values[tag]:
            raise BadRecord(f"a second {tag} in one term; is a [Term] line missing?", number)
        elif tag in values:
            values[tag].append(_unescaped(_REMARK.sub("", value).strip()))
    if "true" in map(str.lower, values["is_obsolete"]):
        return None
    id, name = "".join(values["id"]), "".join(values["name"])
    exact, parents, loose = (tuple(values[tag]) for tag in ("exact", "is_a", "loose"))
    return Term((id, *values["alt_id"]), name, exact, parents, loose)


def _unescaped(text: str) -> str:
    return _ESCAPE.sub(lambda escape: " " if escape[1] in "ntW" else escape[1], text)
