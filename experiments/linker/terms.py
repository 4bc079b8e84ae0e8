"""The bundled linker's concepts: MeSH's diseases, and those of Mondo that MeSH lacks."""

import csv
import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from rnnner.datasets.fetch import fetch
from rnnner.linking.concepts import Labels, Term
from rnnner.linking.files import MEDIC
from rnnner.linking.index import LABEL_FACTS, NAME_FACTS
from rnnner.linking.vocabulary import Listing, read_vocabulary
from rnnner.linking.words import Stems, words_of

SOURCES = "MeSH 2024/25 (branches C and F03); Mondo of May 2026; MEDIC of July 2012"
Row = dict[str, str]
_RECENT = re.compile(r"MESH:[CD]\d{9}")  # the longer ids, which the older corpora never use


class Catalogue(NamedTuple):
    terms: list[Term]  # MeSH's first
    listed: list[tuple[int, str, str]]  # a term's row, one of NAME_FACTS, and a name
    parents: list[list[int]]
    rare: list[int]  # the rows that Orphanet has too


def diseases() -> Listing:
    terms, listed, parents, rare = catalogue()
    ids = [term.ids[0] for term in terms]
    names: defaultdict[tuple[int, Stems], list[int]] = defaultdict(lambda: [0] * len(NAME_FACTS))
    for k, fact, name in listed:
        names[k, words_of(name)][NAME_FACTS.index(fact)] = 1
    # A concept that Mondo fails to match with MeSH must not take a name that MeSH has.
    in_mesh = {words for k, words in names if ids[k].startswith("MESH")}
    kept = {
        (k, words): facts
        for (k, words), facts in names.items()
        if ids[k].startswith("MESH") or words not in in_mesh or facts[NAME_FACTS.index("medic")]
    }
    prefixes = {"descriptor": "MESH:D", "supplementary": "MESH:C", "omim": "OMIM", "mondo": "MONDO"}
    rows = {
        fact: [k for k, id in enumerate(ids) if id.startswith(p)] for fact, p in prefixes.items()
    }
    rows["medic"] = [k for k, fact, _ in listed if fact == "medic"]
    rows["recent"] = [k for k, id in enumerate(ids) if _RECENT.fullmatch(id)]
    facts = np.zeros((len(terms), len(LABEL_FACTS)), int)
    for fact, own in (rows | {"rare": rare}).items():
        facts[own, LABEL_FACTS.index(fact)] = 1
    children = np.bincount([k for own in parents for k in own], minlength=len(terms))
    facts[:, LABEL_FACTS.index("children")] = children
    return Listing(Labels.of(terms), kept, facts, parents)


def catalogue() -> Catalogue:
    mesh, mondo = _rows("vocabulary/mesh.tsv"), _rows("vocabulary/mondo.tsv")
    terms = [Term((f"MESH:{row['id']}",), row["name"]) for row in mesh]
    row_of = {term.ids[0]: k for k, term in enumerate(terms)}
    listed = [(k, "listed", n) for k, row in enumerate(mesh) for n in _names(row, "entry_terms")]
    by_name = {words_of(name): k for k, _, name in reversed(listed)}
    rare = []
    for row in mondo:
        matches = [row_of[id] for id in _items(row["mesh"].upper()) if id in row_of]
        if not matches and row["human_disease"] != "1" and not row["omim"]:
            continue
        namesake = None if matches else by_name.get(words_of(row["name"]))  # in MeSH
        if namesake is not None and not row["omim"]:
            matches = [namesake]
        ids = (*_items(row["omim"]), row["id"])
        if matches:
            k = min(matches)  # a descriptor, if any: they come first
            terms[k] = terms[k]._replace(ids=terms[k].ids + ids)
        else:
            k = len(terms)
            terms.append(Term(ids, row["name"]))
        row_of[row["id"]] = k
        named = k if namesake is None else namesake  # OMIM's "lung cancer" keeps only its id
        listed += [(named, "mondo", name) for name in _names(row, "exact_synonyms")]
        rare += [k] if row["orphanet"] else []
    listed += [(k, "preferred", term.name) for k, term in enumerate(terms)]

    labels = Labels.of(terms)
    for term in read_vocabulary(MEDIC):  # for its synonyms alone, many of them OMIM's
        for k in [known for id in term.ids if (known := labels.row(id)) is not None][:1]:
            listed += [(k, "medic", name) for name in (term.name, *term.synonyms)]
    return Catalogue(terms, listed, _parents(mesh, mondo, row_of, len(terms)), rare)


def _parents(mesh: list[Row], mondo: list[Row], row_of: dict[str, int], n: int) -> list[list[int]]:
    """MeSH's own; for the other concepts, their nearest ancestors in MeSH."""
    above = {row["id"]: _items(row["parents"]) for row in mondo}

    def in_mesh(id: str) -> Iterator[int]:
        for parent in above.get(id, ()):
            yield from [row_of[parent]] if row_of.get(parent, n) < len(mesh) else in_mesh(parent)

    parents: list[list[int]] = [[] for _ in range(n)]
    for k, row in enumerate(mesh):
        parents[k] = [row_of[f"MESH:{p}"] for p in _items(row["parents"]) if f"MESH:{p}" in row_of]
    for id in above:
        if row_of.get(id, 0) >= len(mesh):
            parents[row_of[id]] = list(dict.fromkeys(in_mesh(id)))[:4]
    return parents


def _rows(file: str) -> list[Row]:
    with fetch(file).open(encoding="utf-8", newline="") as stream:
        return list(csv.DictReader(stream, delimiter="\t", quoting=csv.QUOTE_NONE))


def _names(row: Row, synonyms: str) -> list[str]:
    return [row["name"], *_items(row[synonyms])]


def _items(cell: str) -> list[str]:
    return cell.split("|") if cell else []
