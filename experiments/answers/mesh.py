"""MeSH and Mondo as the measures read them: from the source files, not through the linker."""

import re
from collections import defaultdict
from collections.abc import Iterator
from functools import cache

from experiments.models.names import names_of, rows

_NO_DISEASES = "C22", "C23.550", "C23.888.144"  # animals' diseases, processes, body weight
_LONGEST_NAME = 8  # words


def plain(name: str) -> str:
    return " ".join(re.findall(r"[a-z0-9]+", name.lower().replace("'s", "")))


def _items(cell: str) -> list[str]:
    return [item for item in cell.split("|") if item]


class Mesh:
    """Ids have no prefix. A *listed* name is in natural order, and one heading's alone."""

    def __init__(self) -> None:
        self._rows = {row["id"]: row for row in rows("mesh")}
        trees = {id: _items(row["tree_numbers"]) for id, row in self._rows.items()}
        self._at_tree = {tree: id for id, own in trees.items() for tree in own}
        self.headings = {id for id, own in trees.items() if any(map(_is_of_a_disease, own))}
        owners = defaultdict(set)
        for id, row in self._rows.items():
            for name in names_of(row):
                owners[plain(name)].add(id)
        self.listed = {
            plain(name): (name, id)
            for id in sorted(self.headings)
            for name in names_of(self._rows[id])
            if not name.isupper() and not set(",(") & set(name) and len(owners[plain(name)]) == 1
        }
        self.matches: dict[str, set[str]] = defaultdict(set)  # the headings of a Mondo or UMLS id
        for row in rows("mondo"):
            if row["human_disease"] == "1":
                found = {id.removeprefix("mesh:") for id in _items(row["mesh"])} & self.headings
                for id in row["id"], *_items(row["umls"]):
                    self.matches[id] |= found
        self.lineage = cache(self._lineage)

    def _lineage(self, id: str) -> set[str]:
        """A concept and its ancestors, by tree numbers, as PubMed explodes a heading."""
        row = self._rows.get(id, {"tree_numbers": "", "parents": ""})
        if trees := _items(row["tree_numbers"]):
            above = (tree[:end] for tree in trees for end in range(3, len(tree) + 1, 4))
            return {self._at_tree[tree] for tree in above if tree in self._at_tree}
        return {id}.union(*(self.lineage(p) for p in _items(row["parents"]) if p[0] == "D"))

    def long_names_in(self, text: str) -> Iterator[str]:
        """The listed names of several words, the longest first from the left."""
        words, at = plain(text).split(), 0
        while at < len(words):
            phrases = (words[at : at + n] for n in range(_LONGEST_NAME, 1, -1))
            phrase = next((p for p in phrases if len(p) > 1 and " ".join(p) in self.listed), [])
            if phrase:
                yield " ".join(phrase)
            at += len(phrase) or 1


def _is_of_a_disease(tree: str) -> bool:
    is_a_bare_category = tree.startswith("C23") and tree.count(".") < 2
    return tree.startswith(("C", "F03")) and not (
        is_a_bare_category or tree.startswith(_NO_DISEASES)
    )
