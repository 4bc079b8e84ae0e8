"""Another vocabulary in place of the bundled one. Nothing is trained."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from rnnner.concepts.names import VAGUE, Stems, words_of
from rnnner.concepts.term import Term
from rnnner.concepts.vocabulary import Vocabulary
from rnnner.linking.known import LISTED, Known, spelling_key, stems_key
from rnnner.linking.model import LinkerModel
from rnnner.linking.search.index import LABEL_FACTS, NameFacts, build_index

_PREFERRED, _SYNONYM, _LOOSE = range(3)
_SCORES = LISTED, LISTED, 0.8
_BORROWED = 0.85  # the trust in a bundled synonym of a user's term
_FAMILY = 5  # subtypes, of a concept in the top two levels


class Listing(NamedTuple):
    """What an index is built from."""

    names: dict[tuple[int, Stems], NameFacts]  # by label and stems
    facts: np.ndarray  # [labels, LABEL_FACTS]
    parents: list[list[int]]


def with_terms(model: LinkerModel, terms: Sequence[Term]) -> LinkerModel:
    """A name goes to the term that prefers it, else to one with it as an exact or loose synonym."""
    claims: defaultdict[int, set[tuple[int, int]]] = defaultdict(set)
    entries = []
    for row, term in enumerate(terms):
        for rank, own in enumerate(([term.name], term.synonyms, term.loose_synonyms)):
            for name in own:
                if words := words_of(name):
                    entries.append((rank, row, words))
                    claims[spelling_key(name)].add((rank, row))
                    claims[stems_key(words)].add((rank, row))
    names = {
        (row, words): NameFacts(preferred=rank == _PREFERRED, listed=1)
        for rank, row, words in sorted(entries, reverse=True)
        if rank != _LOOSE or min(claims[stems_key(words)])[0] == _LOOSE
    }
    known = Known.of({key: _settled(own) for key, own in claims.items()})
    known = _merged(known, _borrowed(model, terms))
    vocabulary = Vocabulary.of(terms)
    parents = list(map(vocabulary.parent_rows, range(len(terms))))
    index = build_index(names, label_facts(parents), parents, model.glossary)
    return replace(model, vocabulary=vocabulary, sets=[], known=known, index=index)


def with_ncbi_names(model: LinkerModel) -> LinkerModel:
    """The names of the NCBI corpus link as its annotators linked them."""
    labels, sets = [], []
    for ids in model.ncbi_ids:
        rows = [row for row in map(model.vocabulary.row, ids.split("|")) if row is not None]
        sets += [rows] if len(rows) > 1 else []
        labels.append(len(model.vocabulary) + len(sets) - 1 if rows[1:] else min(rows, default=-1))
    taught = model.ncbi._replace(labels=np.array(labels, np.int32)[model.ncbi.labels])
    return replace(model, sets=sets, known=_merged(taught, model.known))


def _borrowed(model: LinkerModel, terms: Sequence[Term]) -> Known:
    """A term that is a bundled concept, and says no more than its name, gets its synonyms."""
    rows = np.full(len(model.vocabulary) + len(model.sets), -1, np.int32)
    stems = [words_of(term.name) for term in terms]
    for row, link in reversed(list(enumerate(model.known.links(list(map(stems_key, stems)))))):
        if link and link.labels and link.labels[0] < len(model.vocabulary):
            heading = words_of(model.vocabulary.concept(link.labels[0]).name)
            if VAGUE.union(heading, ["malignant", "cancer"]).issuperset(stems[row]):
                rows[link.labels[0]] = row
    keys, labels, scores = model.known
    return Known(keys, rows[labels], (scores * _BORROWED).astype(np.uint8))


def _merged(*tables: Known) -> Known:
    """The first that has a key decides. A label of -1 stands for none."""
    keys, labels, scores = map(np.concatenate, zip(*tables))
    usable = np.flatnonzero(labels >= 0)
    kept = usable[np.unique(keys[usable], return_index=True)[1]]
    return Known(keys[kept], labels[kept], scores[kept])


def label_facts(parents: Sequence[Sequence[int]]) -> np.ndarray:
    """All that the hierarchy says of each label."""
    facts = np.zeros((len(parents), len(LABEL_FACTS)), int)
    above = np.array([parent for own in parents for parent in own], int)
    children = np.bincount(above, minlength=len(parents))
    is_high = np.array([not own or not all(parents[k] for k in own) for own in parents])
    facts[:, LABEL_FACTS.index("children")] = children
    facts[:, LABEL_FACTS.index("family")] = is_high & (children >= _FAMILY)
    return facts


def _settled(claims: set[tuple[int, int]]) -> tuple[int, float]:
    best, row = min(claims)
    return row, _SCORES[best] / sum(rank == best for rank, _ in claims)
