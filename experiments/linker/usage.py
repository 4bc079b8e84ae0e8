"""What the training abstracts add to the vocabulary: the names they use, and how often."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from rnnner.linking.concepts import Labels

from experiments.linker.corpora import Abstract
from rnnner.concepts.names import Stems
from rnnner.linking.abbreviations import looked_up
from rnnner.linking.index import CORPORA, LABEL_FACTS, NAME_FACTS
from rnnner.linking.model import searchable
from rnnner.linking.vocabulary import Listing
from rnnner.scoring.concepts import concept_ids

Rows = frozenset[int]  # the concepts that a name stands for


class Usage(NamedTuple):
    """One abstract's names, as the linker would look them up."""

    id: str
    corpus: int
    is_recent: bool
    text: str
    names: dict[Stems, Counter[Rows]]  # an empty set: no concept of the vocabulary
    variants: set[tuple[Stems, Rows]]  # abbreviations as written, and the parts of composites
    other_names: tuple[str, ...]  # of chemicals, genes and the like


def usages_of(abstracts: Iterable[Abstract], vocabulary: Listing) -> list[Usage]:
    """BioRED, which stands for today's papers on genes and drugs, is brought up to today's MeSH."""
    current, biored = current_concepts(vocabulary), CORPORA.index("biored")
    return [
        _usage(a, vocabulary.labels, current if a.corpus == biored and not a.is_recent else {})
        for a in abstracts
    ]


def _usage(abstract: Abstract, labels: Labels, updates: dict[Stems, Rows]) -> Usage:
    corpus, document, other_names, is_recent = abstract
    names: dict[Stems, Counter[Rows]] = {}
    variants = set()
    for mention, name in zip(document.mentions, looked_up(document.mentions, document.text)[0]):
        rows = updates.get(searchable(name)) or _rows(concept_ids(mention), labels)
        names.setdefault(searchable(name), Counter())[rows] += 1
        variants.add((searchable(mention.text), rows))
        for part, id in zip(
            mention.parts.split("|") if mention.parts else (), _ids(mention.concept)
        ):
            variants.add((searchable(part), _rows([id], labels)))
    return Usage(document.id, corpus, is_recent, document.text, names, variants, other_names)


def _ids(concept: str | None) -> list[str]:
    return (concept or "").split("|")


def _rows(ids: Iterable[str], labels: Labels) -> Rows:
    rows = [labels.row(id) for id in ids]
    return frozenset() if None in rows else frozenset(row for row in rows if row is not None)


def with_usage(listing: Listing, usages: Iterable[Usage]) -> Listing:
    """The vocabulary with these abstracts' names, counts and sets of concepts."""
    concepts = len(listing.labels.lines)
    names, sets = dict(listing.names), dict[Rows, int]()
    label_uses: Counter[tuple[int, int]] = Counter()
    for usage in usages:
        used = {(words, rows) for words, own in usage.names.items() for rows in own}
        entries = [
            (min(rows) if len(rows) == 1 else sets.setdefault(rows, concepts + len(sets)), words)
            for words, rows in sorted(
                used | usage.variants, key=lambda use: (use[0], sorted(use[1]))
            )
            if rows
        ]
        for entry in entries:
            facts = names[entry] = list(names.get(entry, [0] * len(NAME_FACTS)))
            facts[NAME_FACTS.index("ncbi") + usage.corpus] += 1
        label_uses.update({(label, usage.corpus) for label, _ in entries})
    label_facts = np.vstack([listing.facts, np.zeros((len(sets), len(LABEL_FACTS)), int)])
    label_facts[concepts:, LABEL_FACTS.index("set")] = 1
    for (label, corpus), count in label_uses.items():
        label_facts[label, LABEL_FACTS.index("ncbi") + corpus] = count
    members = [sorted(rows) for rows in sets]
    labels = Labels(listing.labels.lines, members)
    return Listing(labels, names, label_facts, listing.parents + members)


def current_concepts(vocabulary: Listing) -> dict[Stems, Rows]:
    """The descriptors by their headings, and those that MEDIC lacked by their other terms too."""
    is_descriptor, is_old = (
        vocabulary.facts[:, LABEL_FACTS.index(fact)].tolist() for fact in ("descriptor", "medic")
    )
    names = [(k, words, f) for (k, words), f in vocabulary.names.items() if is_descriptor[k]]
    terms = {words: frozenset([k]) for k, words, facts in names if facts[1] and not is_old[k]}
    return terms | {words: frozenset([k]) for k, words, facts in names if facts[0]}
