"""The names of diseases that the vocabularies list."""

import csv
import json
import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any, NamedTuple

from experiments.models.data import FILES, WORD
from rnnner.datasets.fetch import fetch
from rnnner.datasets.lexicons import lexicon_names
from rnnner.features.lexicon import match_key

VOCABULARIES = "mesh", "mondo"
SYMBOL = re.compile(r"(?=\S*[A-Z]\S*[A-Z\d])\S{2,10}")  # "TB", "HFpEF", "NF1"
Key = tuple[str, ...]

# Branches of MeSH with no diseases: chromosome aberrations, death, "disease" itself and its
# attributes, genomic instability, animal models and body weight.
_NO_DISEASES = re.compile(r"C23\.\d+$|C23\.550\.(210|260|288|291|362)|C22\.232|C23\.888\.144")
_GLOSSED = re.compile(r" \([A-Z\d-]+\)$")  # "end-stage renal disease (ESRD)"


class Names(NamedTuple):
    kinds: dict[str, list[str]]
    doubtful: list[str]  # these are diseases only in some contexts
    defined: dict[str, tuple[int, int]]  # a short form's definitions: as a disease, and in all
    adjectives: dict[str, bool]  # by `word_key`: whether it means the disease wherever it stands

    @classmethod
    def read(cls, file: str) -> "Names":
        return cls(**json.loads((FILES / file).read_text()))

    def write(self, file: str) -> dict[str, int]:
        (FILES / file).write_text(json.dumps(self._asdict()))
        return {kind: len(own) for kind, own in self.kinds.items()}

    @property
    def all(self) -> list[str]:
        return [name for own in self.kinds.values() for name in own]


def rows(vocabulary: str) -> Iterator[dict[str, str]]:
    with open(fetch(f"vocabulary/{vocabulary}.tsv"), encoding="utf-8", newline="") as file:
        yield from csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE)


def names_of(row: dict[str, str]) -> list[str]:
    """The preferred one first."""
    others = row.get("entry_terms") or row.get("exact_synonyms") or ""
    return [row["name"], *filter(None, others.split("|"))]


def concepts(vocabulary: str) -> Iterator[list[str]]:
    """The names of each human disease in "mesh" or "mondo"."""
    return (names_of(row) for row in rows(vocabulary) if _is_disease_row(row))


@lru_cache(1 << 18)
def name_key(name: str) -> Key:
    """Equal for two names that differ only in case, punctuation, plurals or spelling."""
    return tuple(filter(None, map(match_key, WORD.findall(name.lower()))))


def list_names(output: str) -> dict[str, Any]:
    """A step: write the names that the vocabularies list. No annotation is read."""
    entries = [names for vocabulary in VOCABULARIES for names in concepts(vocabulary)]
    headings, no_diseases = set[str](), set[Key]()
    for row in rows("mesh"):
        if not _is_disease_row(row):
            no_diseases.update(map(name_key, names_of(row)))
        elif row["tree_numbers"]:
            headings.update(name for name in names_of(row) if len(name) > 1 and not name.isdigit())
    listed = _without_padded(entries).union(lexicon_names("medic"))
    headings &= listed
    others = {
        name
        for name in listed - headings
        if len(name) > 1 and not name.isdigit() and not _GLOSSED.search(name)
        if name_key(name) not in no_diseases
    }
    preferred = others & {names[0] for names in entries}
    kinds = {"headings": headings, "preferred": preferred, "synonyms": others - preferred}
    return Names({kind: sorted(own) for kind, own in kinds.items()}, [], {}, {}).write(output)


def _is_disease_row(row: dict[str, str]) -> bool:
    trees = [tree for tree in row.get("tree_numbers", "").split("|") if tree]
    if trees:
        return any(t.startswith(("C", "F03")) and not _NO_DISEASES.match(t) for t in trees)
    return row.get("human_disease", "1") == "1"


def _without_padded(entries: list[list[str]]) -> set[str]:
    """All names but those that pad the preferred one with a word that ends no preferred name."""
    endings = {name_key(names[0])[-1:] for names in entries}
    return {
        name
        for names in entries
        for name, key in zip(names, map(name_key, names))
        if key[:-1] != name_key(names[0]) or key[-1:] in endings or re.search("[,;(]", name)
    }
