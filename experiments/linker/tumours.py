"""MeSH gives most tumours two headings, one for the site and one for the type, and so do we.

"Pancreatic adenocarcinoma" is Pancreatic Neoplasms and Adenocarcinoma. With either alone, a search
for the other would miss it. A name that has a heading of its own, or a concept in Mondo, keeps it.
"""

from collections.abc import Iterator
from itertools import combinations

from experiments.linker import listed
from experiments.linker.convention import Convention, Settled
from rnnner.concepts.names import Stems

_SITES, _TYPES, _SPREAD = "Neoplasms by Site", "Neoplasms by Histologic Type", "Neoplasm Metastasis"
_NO_TYPE = "Carcinoma"  # which writers use for any cancer of an organ
_MOST_WORDS = 6


class Tumours:
    def __init__(self, convention: Convention) -> None:
        self._convention, self._above = convention, convention.vocabulary.ancestor_rows
        sites, self._types = self._names_under(_SITES), self._names_under(_TYPES, _SPREAD)
        self._sites = {
            tuple(word for word in words if word != "neoplasm"): row
            for words, row in sites.items()
            if "neoplasm" in words and row not in self._types.values()
        }

    def completed(self, words: Stems, own: Settled) -> Settled:
        """The link with the heading that it lacks, if any."""
        claims = self._convention.claims.get(words, ())
        if len(words) > _MOST_WORDS or any(name.source < listed.MONDO for name in claims):
            return own
        type_words = next((part for part in _parts(words) if part in self._types), None)
        if type_words is None:
            return own
        rest, sites = set(words) - set(type_words), []
        for part in _parts(words):
            if part in self._sites and rest.issuperset(part):
                sites.append(self._sites[part])
                rest.difference_update(part)
        rows = {self._types[type_words], *sites}
        above = {k for row in rows for k in self._above(row)}
        is_part = len(own.rows) == 1 and own.rows <= rows | above
        return own._replace(rows=frozenset(rows - above)) if sites and is_part else own

    def _names_under(self, family: str, also: str = "") -> dict[Stems, int]:
        concept = self._convention.vocabulary.concept
        rows = {
            row
            for row in self._convention.headings
            if concept(row).name == also or family in (concept(k).name for k in self._above(row))
            if concept(row).name != _NO_TYPE
        }
        return {
            words: name.row
            for words, claims in self._convention.claims.items()
            for name in claims
            if name.source == listed.DESCRIPTOR and name.row in rows
        }


def _parts(words: Stems) -> Iterator[Stems]:
    """Every choice of these words, the largest first."""
    return (part for size in range(len(words), 0, -1) for part in combinations(words, size))
