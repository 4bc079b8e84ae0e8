"""The bundled linker's concepts: MeSH's diseases, and those of Mondo that MeSH lacks."""

import csv
from collections import defaultdict
from collections.abc import Iterator

import numpy as np

from rnnner.datasets.fetch import fetch
from rnnner.linking.concepts import Labels, Term
from rnnner.linking.files import MEDIC
from rnnner.linking.index import LABEL_FACTS, NAME_FACTS
from rnnner.linking.vocabulary import Listing, read_vocabulary
from rnnner.linking.words import Words, words_of

SOURCES = "MeSH 2024/25 (branches C and F03); Mondo of May 2026; MEDIC of July 2012"
Row = dict[str, str]


def diseases() -> Listing:
    mesh, mondo = _rows("vocabulary/mesh.tsv"), _rows("vocabulary/mondo.tsv")
    terms = [Term((f"MESH:{row['id']}",), row["name"]) for row in mesh]
    row_of = {term.ids[0]: k for k, term in enumerate(terms)}
    listed = [(k, "preferred", row["name"]) for k, row in enumerate(mesh)]
    listed += [(k, "listed", n) for k, row in enumerate(mesh) for n in _names(row, "entry_terms")]
    rare = []
    for row in mondo:
        in_mesh = [row_of[id] for id in _items(row["mesh"].upper()) if id in row_of]
        ids = (*_items(row["omim"]), row["id"])
        if in_mesh:
            k = min(in_mesh, key=lambda k: terms[k].ids[0][5] != "D")  # a descriptor, if any
            terms[k] = terms[k]._replace(ids=terms[k].ids + ids)
        elif row["human_disease"] == "1" or row["omim"]:
            k = len(terms)
            terms.append(Term(ids, row["name"]))
            listed.append((k, "preferred", row["name"]))
        else:
            continue
        row_of[row["id"]] = k
        listed += [(k, "mondo", name) for name in _names(row, "exact_synonyms")]
        rare += [k] if row["orphanet"] else []

    labels, in_medic = Labels.of(terms), []
    for term in read_vocabulary(MEDIC):  # for its synonyms alone, many of them OMIM's
        for k in [row for id in term.ids if (row := labels.row(id)) is not None][:1]:
            in_medic.append(k)
            listed += [(k, "medic", name) for name in (term.name, *term.synonyms)]

    names: defaultdict[tuple[int, Words], list[int]] = defaultdict(lambda: [0] * len(NAME_FACTS))
    for k, fact, name in listed:
        names[k, words_of(name)][NAME_FACTS.index(fact)] = 1
    parents = _parents(mesh, mondo, row_of, len(terms))
    facts = np.zeros((len(terms), len(LABEL_FACTS)), int)
    for column, prefix in enumerate(("MESH:D", "MESH:C", "OMIM", "MONDO")):
        facts[:, column] = [term.ids[0].startswith(prefix) for term in terms]
    facts[in_medic, LABEL_FACTS.index("medic")] = facts[rare, LABEL_FACTS.index("rare")] = 1
    facts[:, -1] = np.bincount([k for own in parents for k in own], minlength=len(terms))
    return Listing(labels, dict(names), facts, parents)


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
