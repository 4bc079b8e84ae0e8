"""The bundled concepts: MeSH's diseases, and those of Mondo that MeSH lacks."""

import csv
import gzip
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from rnnner.concepts.codes import name_key
from rnnner.concepts.names import Stems, words_of
from rnnner.concepts.term import Term
from rnnner.concepts.vocabulary import BUNDLED_CODES, BUNDLED_CONCEPTS, Vocabulary
from rnnner.datasets.fetch import fetch
from rnnner.text.document import CODE_KINDS

Row = dict[str, str]


class Catalogue(NamedTuple):
    vocabulary: Vocabulary  # MeSH's descriptors, its supplementary concepts, then Mondo's
    mesh: list[Row]  # in the vocabulary's order
    mondo: list[tuple[int, Row]]  # each concept of Mondo, with the row that holds it
    namesakes: dict[str, int]  # Mondo's concepts with no match, whose name MeSH lists at this row


@cache
def catalogue() -> Catalogue:
    mesh, mondo = _rows("vocabulary/mesh.tsv"), _rows("vocabulary/mondo.tsv")
    terms = [Term((f"MESH:{row['id']}",), row["name"]) for row in mesh]
    row_of = {term.ids[0]: k for k, term in enumerate(terms)}
    listed = [(k, name) for k, row in enumerate(mesh) for name in names(row, "entry_terms")]
    by_name = {words_of(name): k for k, name in reversed(listed)}
    matched = {id for row in mondo for id in items(row["mesh"].upper())}
    unmatched = {
        words_of(term.name): k
        for k, term in enumerate(terms)
        if term.ids[0].startswith("MESH:C") and term.ids[0] not in matched
    }
    held, namesakes = [], {}
    for row in mondo:
        matches = [row_of[id] for id in items(row["mesh"].upper()) if id in row_of]
        if not matches and row["human_disease"] != "1" and not row["omim"]:
            continue
        if not matches and (namesake := by_name.get(words_of(row["name"]))) is not None:
            namesakes[row["id"]] = namesake
            # OMIM's "lung cancer" keeps its own id, but a supplementary concept is that very entry.
            is_same = mesh[namesake]["id"][0] == "C" and words_of(
                mesh[namesake]["name"]
            ) == words_of(row["name"])
            matches = [namesake] if is_same or not row["omim"] else []
        elif not matches and row["omim"] and (twin := _twin(row, unmatched)) is not None:
            namesakes[row["id"]], matches = twin, [twin]
        ids = (*items(row["omim"]), row["id"])
        if matches:
            k = min(matches)  # a descriptor, if any
            terms[k] = terms[k]._replace(ids=terms[k].ids + ids)
        else:
            k = len(terms)
            terms.append(Term(ids, row["name"]))
        row_of[row["id"]] = k
        held.append((k, row))
    parents = _parents(mesh, mondo, row_of, namesakes)
    terms = [
        term._replace(parents=tuple(terms[above].ids[0] for above in parents[k]))
        for k, term in enumerate(terms)
    ]
    trees = [items(row["tree_numbers"]) for row in mesh]
    return Catalogue(Vocabulary.of(terms, trees), mesh, held, namesakes)


def _twin(row: Row, supplements: dict[Stems, int]) -> int | None:
    """The one supplementary concept that is called by an exact synonym of this entry of OMIM."""
    own = (words_of(name) for name in items(row["exact_synonyms"]) if not name.isupper())
    twins = {supplements[words] for words in own if words in supplements}
    return twins.pop() if len(twins) == 1 else None


def _parents(
    mesh: list[Row], mondo: list[Row], row_of: dict[str, int], namesakes: dict[str, int]
) -> defaultdict[int, list[int]]:
    """One step up the tree numbers; a supplementary concept's headings; or the nearest in MeSH."""
    by_tree = {tree: k for k, row in enumerate(mesh) for tree in items(row["tree_numbers"])}
    above = {row["id"]: items(row["parents"]) for row in mondo}
    matched = {
        row["id"]: [row_of[id] for id in items(row["mesh"].upper()) if id in row_of]
        for row in mondo
    }

    def in_mesh(id: str) -> Iterator[int]:
        for parent in above.get(id, ()):
            yield from matched.get(parent) or in_mesh(parent)

    parents = defaultdict(list)
    for k, row in enumerate(mesh):
        if trees := items(row["tree_numbers"]):
            parents[k] = [by_tree[tree[:-4]] for tree in trees if tree[:-4] in by_tree]
        else:
            headings = (f"MESH:{id}" for id in items(row["parents"]) if id[0] == "D")
            parents[k] = [row_of[id] for id in headings if id in row_of]
    for id in above:
        if row_of.get(id, 0) >= len(mesh):
            parents[row_of[id]] = list(in_mesh(id))
    return parents


def write_concepts() -> None:
    vocabulary, _, mondo, namesakes = catalogue()
    keys = [_name_keys(row) for _, row in mondo]
    owners: defaultdict[str, list[int]] = defaultdict(list)
    for k, own in enumerate(keys):
        for key in own:
            owners[key].append(k)
    headings = {name_key(row["name"]): k for k, (_, row) in enumerate(mondo)}
    lines = []
    for k, (held_by, row) in enumerate(mondo):
        is_exact = row["id"] not in namesakes or namesakes[row["id"]] != held_by
        cells = (items(row["id" if kind == "mondo" else kind]) for kind in CODE_KINDS)
        codes = [" ".join(code.partition(":")[2] for code in cell) for cell in cells]
        own = [key for key in keys[k] if owners[key] == [k] or headings.get(key) == k]
        lines.append("\t".join([str(held_by), str(int(is_exact)), *codes, " ".join(own)]))
    _write(BUNDLED_CONCEPTS, vocabulary.lines)
    _write(BUNDLED_CODES, lines)


def _name_keys(row: Row) -> list[str]:
    """A short form means too many things to choose a code."""
    return sorted({name_key(n) for n in names(row, "exact_synonyms") if not n.isupper()})


def _write(path: Path, lines: Iterable[str]) -> None:
    path.write_bytes(gzip.compress("\n".join(lines).encode(), mtime=0))


def _rows(file: str) -> list[Row]:
    with fetch(file).open(encoding="utf-8", newline="") as stream:
        return list(csv.DictReader(stream, delimiter="\t", quoting=csv.QUOTE_NONE))


def names(row: Row, synonyms: str) -> list[str]:
    return [row["name"], *items(row[synonyms])]


def items(cell: str | None) -> list[str]:
    return cell.split("|") if cell else []
