"""Dropping the corpora's labels that say more than their names.

Annotators saw the whole abstract, and had to choose some concept. So one gave "systemic disease"
Systemic Mastocytosis, and another "functional impairment" Cognition Disorders. A label stays if the
search, knowing only the vocabularies, would let it be a candidate; a name with a vague head must
also imply it. A heading on which several abstracts agree is spared that search. A rare label must
also be borne out by the unlabelled text.

Once the ranker is trained, a single abstract's label also goes if the ranker, which had not seen
the name, rejects it for a heading that the name implies.
"""

from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np

from experiments.linker.convention import Convention
from experiments.linker.examples import Examples
from experiments.linker.listings import Listings
from experiments.linker.translations import learn_glossary
from experiments.linker.usage import Usage
from experiments.linker.witness import Witness
from rnnner.concepts.names import VAGUE, Stems, head_of
from rnnner.linking.ranker import NONE, Weights, probabilities
from rnnner.linking.search.candidates import queries_of
from rnnner.linking.search.features import TELLING, column, describe
from rnnner.linking.search.index import LABEL_FACTS, build_index
from rnnner.linking.search.vectors import PIECES

_AGREEING = 3
_REJECTED, _CHOSEN = 0.15, 0.5  # the ranker's probabilities


def vetted(usages: Sequence[Usage], listings: Listings) -> list[Usage]:
    convention = listings.convention
    listing, _ = listings.of(convention.settle([]))
    listing.facts[:, LABEL_FACTS.index("hereditary")] = 0  # `vote` knows more signs of that
    glossary = learn_glossary(listing.names, np.zeros((PIECES, 1), np.int8))
    index = build_index(listing.names, listing.facts, listing.parents, glossary)
    counts = Counter((usage.words, usage.rows) for usage in usages)
    doubted = {
        usage: min(rows)
        for usage in usages
        if usage.words not in convention.claims
        and not any(map(str.isdigit, usage.words))  # "C5 deficiency" is exact as it is
        and len(rows := convention.vote(usage.name, usage.rows) or ()) == 1
        and (counts[usage.words, usage.rows] < _AGREEING or min(rows) not in convention.headings)
    }
    heads = [head_of(usage.name) for usage in doubted]
    queries = queries_of([usage.words for usage in doubted], heads, index, glossary)
    choices, _ = describe(queries, np.array(list(doubted.values()), np.int32)[:, None], index)
    families = listing.facts[:, LABEL_FACTS.index("family")]
    added, dropped = column(choices, "least_added"), set()
    for (usage, row), first, stop in zip(doubted.items(), choices.starts, choices.starts[1:]):
        must_imply = head_of(usage.name) in VAGUE and not families[row] and len(usage.words) < 3
        if first == stop or (must_imply and added[first] > TELLING):
            dropped.add(usage)
    return [usage for usage in usages if usage not in dropped]


def borne_out(usages: Sequence[Usage], convention: Convention, witness: Witness) -> list[Usage]:
    counts = Counter((usage.words, usage.rows) for usage in usages)
    return [
        usage
        for usage in usages
        if usage.words in convention.claims
        or counts[usage.words, usage.rows] > _AGREEING
        or not witness.doubts(usage.words, convention.vote(usage.name, usage.rows))
    ]


def rejected(fold: Examples, by_name: Weights, convention: Convention) -> Iterator[Stems]:
    """The ranker's cues may remember a name, so they are left out."""
    p = probabilities(by_name._replace(t=np.zeros_like(by_name.t)), fold.choices)
    added, starts = column(fold.choices, "least_added"), fold.choices.starts
    for question, gold, first, stop in zip(fold.questions, fold.gold, starts, starts[1:]):
        if question.kind == "used" and question.words not in convention.claims and first < stop:
            best = first + p[first:stop].argmax()
            is_implied = added[best] <= TELLING and fold.labels[best] in convention.headings
            if is_implied and p[best] > _CHOSEN and (gold == NONE or p[first + gold] < _REJECTED):
                yield question.words
