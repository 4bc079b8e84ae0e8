"""The ranker's training examples. Each name is looked up in an index that has not seen it.

The abstracts are dealt into folds. A fold's index lacks the names that its abstracts were the first
to use, a sample of synonyms, and a few whole concepts. Its examples are:

    those names                     what the annotators chose, brought to the convention
    those synonyms                  rare diseases, which the corpora hardly name
    the missing concepts' names     an ancestor is right, and a sibling is not
    names less their rarest word    the concept would say more: an ancestor is right, or none
    chemicals, genes and the like   names that fit nothing
    the same in a bare part of      a user's vocabulary, with no counts and many gaps
      the vocabulary
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple
from zlib import crc32

import numpy as np

from experiments.linker import listed
from experiments.linker.convention import Convention, Settled
from experiments.linker.listings import Listings
from experiments.linker.translations import learn_glossary
from experiments.linker.usage import Rows, Usage
from experiments.linker.vectors import tuned
from rnnner.concepts.names import DESIGNATOR, Stems, head_of, word_hash, word_kind
from rnnner.linking.listing import Listing, label_facts
from rnnner.linking.ranker import NONE, Choices
from rnnner.linking.search.candidates import candidates, queries_of
from rnnner.linking.search.features import TELLING, column, describe
from rnnner.linking.search.glossary import Glossary
from rnnner.linking.search.index import NameFacts, build_index
from rnnner.linking.wordings import searchable

Array = np.ndarray
FOLDS = 5
_SYNONYMS, _MISSING, _SHORTENED, _STRAYS = 1500, 250, 700, 900  # of each fold
_WEIGHTS = {"used": 1.0, "synonym": 0.15, "missing": 0.2, "shortened": 0.35, "stray": 0.2}
_BARE_SHARES, _BARE_WEIGHT = (1.0, 0.5, 0.1), 0.25
_NO_ANSWER = Settled(frozenset(), 0)


class Question(NamedTuple):
    words: Stems
    head: str
    rows: Rows  # the answer
    kind: str
    or_above: bool = False  # any one of the rows is right, if the name implies it


class Examples(NamedTuple):
    questions: list[Question]
    choices: Choices
    labels: Array  # of each candidate
    gold: Array  # each question's right candidate, or NONE
    weight: Array


def left_out_synonyms(convention: Convention, rng: np.random.Generator) -> list[Stems]:
    """The synonyms that the folds ask about. Nothing else may learn from them first."""
    synonyms = [
        words
        for words, claims in convention.claims.items()
        if not any(name.is_preferred or name.source == listed.OLD_MEDIC for name in claims)
    ]
    return sample(synonyms, FOLDS * _SYNONYMS, rng)


def examples(
    listings: Listings,
    usages: Sequence[Usage],
    strays: Sequence[str],
    synonyms: list[Stems],
    vectors: Array,
    rng: np.random.Generator,
) -> Iterator[Examples]:
    convention = listings.convention
    answers, above = convention.settle(usages), convention.vocabulary.ancestor_rows
    first_used = {usage.words: usage for usage in reversed(usages)}
    used_rows = {row for usage in usages for row in usage.rows}
    preferred = [n for own in convention.claims.values() for n in own if n.is_preferred]
    for fold in range(FOLDS):
        new = [w for w, usage in first_used.items() if _fold_of(usage) == fold]
        new = [words for words in new if not _is_heading(convention, words)]
        missing = sample([name for name in preferred if name.row not in used_rows], _MISSING, rng)
        gone, gone_rows = {*new, *synonyms[fold::FOLDS]}, {name.row for name in missing}
        settled = convention.settle(usage for usage in usages if _fold_of(usage) != fold)
        kept = {w: own for w, own in settled.items() if w not in gone and not own.rows & gone_rows}
        listing, sets = listings.of(kept)
        glossary = learn_glossary(listing.names, tuned(vectors, listing, rng))

        questions = [
            Question(
                words, head_of(first_used[words].name), answers.get(words, _NO_ANSWER).rows, "used"
            )
            for words in new
            if words in answers or not first_used[words].rows
        ]
        questions += [
            Question(
                words, head_of(convention.claims[words][0].text), answers[words].rows, "synonym"
            )
            for words in synonyms[fold::FOLDS]
        ]
        questions += [
            Question(n.words, head_of(n.text), frozenset(above(n.row)), "missing", True)
            for n in missing
        ]
        questions += _shortened(kept, answers, convention, glossary, rng)
        others = ((searchable(name), head_of(name)) for name in sample(list(strays), _STRAYS, rng))
        questions += [
            Question(*own, frozenset(), "stray") for own in others if own[0] not in answers
        ]
        yield _look_up(questions, listing, sets, glossary, 1.0)

        bare = _bare(listing, len(convention.vocabulary), _BARE_SHARES[fold % 3], rng)
        left = {row for row, _ in bare.names}
        questions = [
            own if own.or_above or own.rows <= left or len(own.rows) > 1
            else own._replace(rows=frozenset(above(min(own.rows))), or_above=True)
            for own in questions
        ]  # fmt: skip
        yield _look_up(questions, bare, [], glossary, _BARE_WEIGHT)


def sample(items: list, count: int, rng: np.random.Generator) -> list:
    return [items[k] for k in rng.permutation(len(items))[:count]]


def _fold_of(usage: Usage) -> int:
    return crc32(usage.document.encode()) % FOLDS


def _is_heading(convention: Convention, words: Stems) -> bool:
    claims = convention.claims.get(words, ())
    return any(name.source == listed.DESCRIPTOR or name.is_preferred for name in claims)


def _shortened(
    kept: dict[Stems, Settled],
    known: dict[Stems, Settled],
    convention: Convention,
    glossary: Glossary,
    rng: np.random.Generator,
) -> list[Question]:
    """Preferred names, each less its rarest word. Most of its concept's names have that word."""
    names: dict[Rows, list[set[str]]] = {}
    for words, own in kept.items():
        names.setdefault(own.rows, []).append(set(words))
    whole = [n for own in convention.claims.values() for n in own if n.words in kept]
    whole = [n for n in whole if 2 < len(n.words) < 6 and n.source != listed.OLD_MEDIC]
    questions = []
    for name in sample(whole, 4 * _SHORTENED, rng):
        rows = kept[name.words].rows
        weights = glossary.weights_of(np.array(list(map(word_hash, name.words))))
        rarest = name.words[weights.argmax()]
        rest = tuple(word for word in name.words if word != rarest)
        is_essential = 2 * sum(rarest in own for own in names[rows]) > len(names[rows])
        is_new = rest not in known and not any(own <= set(rest) for own in names[rows])
        if is_essential and is_new and all(word_kind(word) != DESIGNATOR for word in rest):
            above = frozenset(convention.vocabulary.ancestor_rows(min(rows)))
            questions.append(Question(rest, head_of(name.text), above, "shortened", True))
    return questions[:_SHORTENED]


def _bare(listing: Listing, concepts: int, share: float, rng: np.random.Generator) -> Listing:
    """A share of MeSH's concepts, knowing no more of them than a user's file would say."""
    kept = (rng.random(concepts) < share).tolist()
    names = {
        (label, words): NameFacts(facts.preferred, listed=1)
        for (label, words), facts in listing.names.items()
        if label < concepts and kept[label] and (facts.listed or facts.mondo)
    }
    parents = [[k for k in own if kept[k]] for own in listing.parents[:concepts]]
    return Listing(names, label_facts(parents), parents)


def _look_up(
    questions: list[Question], listing: Listing, sets: list[Rows], glossary: Glossary, weight: float
) -> Examples:
    index = build_index(listing.names, listing.facts, listing.parents, glossary)
    names, heads, *_ = zip(*questions)
    queries = queries_of(names, heads, index, glossary)
    choices, labels = describe(queries, candidates(queries, index), index)
    first_set = len(listing.parents) - len(sets)
    added, fit = column(choices, "least_added"), column(choices, "f")
    gold, weights = [], []
    for question, first, stop in zip(questions, choices.starts, choices.starts[1:]):
        own = [sets[k - first_set] if k >= first_set else {k} for k in labels[first:stop].tolist()]
        implied = [c for c in range(len(own)) if added[first + c] <= TELLING]
        if question.or_above:
            right = [c for c in implied if own[c] <= question.rows]
        else:
            right = [c for c in range(len(own)) if own[c] == question.rows]
        gold.append(max(right, key=lambda c: fit[first + c], default=NONE))
        is_unclear = question.or_above and implied and not right  # another may well be implied
        weights.append(0 if is_unclear else weight * _WEIGHTS[question.kind])
    return Examples(questions, choices, labels, np.array(gold), np.array(weights, np.float32))
