"""Settled names as the linker keeps them: a table of hashes, and an index to search."""

from collections import Counter
from collections.abc import Iterable

import numpy as np

from experiments.linker import listed
from experiments.linker.catalogue import catalogue
from experiments.linker.convention import Convention, Settled
from experiments.linker.literature import Literature
from experiments.linker.usage import Rows
from rnnner.concepts.names import Stems, words_of
from rnnner.linking.known import Known, stems_key, text_key
from rnnner.linking.listing import Listing, label_facts
from rnnner.linking.search.index import LABEL_FACTS, NameFacts

_PREFIXES = {"descriptor": "MESH:D", "supplementary": "MESH:C", "omim": "OMIM", "mondo": "MONDO"}


class Listings:
    def __init__(self, convention: Convention, literature: Literature) -> None:
        self.convention, vocabulary = convention, convention.vocabulary
        self._parents = list(map(vocabulary.parent_rows, range(len(vocabulary))))
        self._facts = label_facts(self._parents)
        for fact, prefix in _PREFIXES.items():
            self._facts[:, LABEL_FACTS.index(fact)] = [c.id.startswith(prefix) for c in vocabulary]
        causes = np.array([listed.added_cause(concept.name, "") or "" for concept in vocabulary])
        self._facts[causes != "", LABEL_FACTS.index("family")] = 0  # no name is a kind of it unsaid
        self._facts[causes == "genes", LABEL_FACTS.index("hereditary")] = 1
        rare = [row for row, record in catalogue().mondo if record["orphanet"]]
        self._facts[rare, LABEL_FACTS.index("rare")] = 1
        settled, passages = convention.settle([]), np.zeros(len(vocabulary))
        for name, count in zip(literature.spellings, np.bincount(literature.named[:, 1])):
            if own := settled.get(words_of(name)):
                passages[min(own.rows)] += count
        self._facts[:, LABEL_FACTS.index("passages")] = np.sqrt(passages).round()
        self._sources = {words: self._sources_of(words) for words in convention.claims}

    def of(
        self, settled: dict[Stems, Settled], unlisted: Iterable[Settled] = ()
    ) -> tuple[Listing, list[Rows]]:
        """The listing, and its last labels: the sets of concepts, those of `unlisted` too."""
        every = (*settled.values(), *unlisted)
        sets = sorted({own.rows for own in every if len(own.rows) > 1}, key=sorted)
        labels = self._labels(sets)
        names: dict[tuple[int, Stems], NameFacts] = {}
        uses = Counter[int]()
        for words, (rows, _, count) in settled.items():
            label = labels[rows] if len(rows) > 1 else min(rows)
            if label in self.convention.no_diseases:
                continue
            sources = self._sources.get(words, {})
            names |= {
                (row, words): own for row, own in sources.items() if own.preferred and own.listed
            }
            names[label, words] = NameFacts(*sources.get(label, NameFacts())[:-1], count)
            uses[label] += count
        facts = np.vstack([self._facts, np.zeros((len(sets), len(LABEL_FACTS)), int)])
        facts[len(self._facts) :, LABEL_FACTS.index("set")] = 1
        facts[list(uses), LABEL_FACTS.index("uses")] = list(uses.values())
        return Listing(names, facts, self._parents + list(map(sorted, sets))), sets

    def known(self, settled: dict[Stems, Settled], sets: list[Rows]) -> Known:
        labels = self._labels(sets)
        links = {stems_key(words): own for words, own in settled.items()}
        links |= {text_key(name): own for name, own in self.convention.spellings(settled).items()}
        return Known.of(
            {
                key: (labels.get(own.rows, min(own.rows, default=0)), own.score)
                for key, own in links.items()
            }
        )

    def _labels(self, sets: list[Rows]) -> dict[Rows, int]:
        return {rows: len(self._facts) + k for k, rows in enumerate(sets)}

    def _sources_of(self, words: Stems) -> dict[int, NameFacts]:
        found: dict[int, NameFacts] = {}
        for name in self.convention.claims[words]:
            row = self.convention.heading(name.row)
            own = NameFacts(
                preferred=name.is_preferred and row == name.row,
                listed=name.source < listed.MONDO,
                mondo=name.source == listed.MONDO,
                medic=name.source == listed.OLD_MEDIC,
            )
            found[row] = NameFacts(*map(max, own, found.get(row, own)))
        return found
