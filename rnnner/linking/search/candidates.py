"""The few labels worth a close look for each name, from the sparse index of words.

A listed name scores  Σ strength × (w[word] + w[related word]) / (W[name] + W[listed name]),
over the words that they share or have related: Dice's coefficient, with words weighed by rarity.
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from rnnner.concepts.names import VAGUE, Stems
from rnnner.linking.search.glossary import Glossary
from rnnner.linking.search.index import Index
from rnnner.linking.search.ragged import owners_of, ragged
from rnnner.linking.search.related import Related, relate
from rnnner.linking.search.vectors import directions, word_vectors
from rnnner.nn.tuned.jit import inline, kernel

Array = np.ndarray
NEAREST, CANDIDATES = 14, 20  # the nearest labels, then parents of the first few
_WITH_PARENTS = 3
_NAMES_PER_RELATED_WORD = 60
_WITHIN = 0.55  # a label must score this share of the nearest's score


class Queries(NamedTuple):
    """The names to link."""

    starts: Array
    words: Array  # rows of `related`, heaviest first
    heads: Array  # [Q]: the row of each name's head, or -1
    is_vague: Array  # [Q] bool: the head says only that something is wrong
    related: Related
    vectors: Array  # [Q, D]


def queries_of(
    names: Sequence[Stems], heads: Sequence[str], index: Index, glossary: Glossary
) -> Queries:
    rows: dict[str, int] = {}
    starts, words = ragged([[rows.setdefault(word, len(rows)) for word in own] for own in names])
    related = relate(list(rows), index, glossary)
    words = words[np.lexsort((-related.weights[words], owners_of(starts)))]
    vectors = directions(starts, words, word_vectors(list(rows), related.hashes, glossary))
    head_rows = np.array([rows.get(head, -1) for head in heads], np.int32)
    is_vague = np.array([head in VAGUE for head in heads], bool)
    return Queries(starts, words, head_rows, is_vague, related, vectors)


def candidates(queries: Queries, index: Index) -> Array:
    """[Q, CANDIDATES] labels, nearest first, then -1."""
    labels = np.full((len(queries.starts) - 1, CANDIDATES), -1, np.int32)
    names = len(index.name_labels)
    scratch = np.zeros(names, np.float32), np.zeros(names, np.uint8), np.empty(names + 1, np.int32)
    _search(queries, index, labels, np.empty(NEAREST, np.float32), *scratch)
    return labels


@kernel
def _search(
    queries: Queries,
    index: Index,
    labels: Array,
    scores: Array,
    shared: Array,
    last_word: Array,
    seen: Array,
) -> None:
    related, word_starts, word_names = queries.related, index.word_starts, index.word_names
    for q in range(len(labels)):
        words = queries.words[queries.starts[q] : queries.starts[q + 1]]
        count, total = 0, 0.0
        for i in range(len(words)):
            v = words[i]
            total += related.weights[v]
            for r in range(related.words.shape[1]):
                word = related.words[v, r]
                if word < 0:
                    continue
                gain = related.strengths[v, r] * (related.weights[v] + index.word_weights[word])
                first, end = word_starts[word], word_starts[word + 1]
                for at in range(first, min(end, first + _NAMES_PER_RELATED_WORD) if r else end):
                    name = word_names[at]
                    seen[count] = name
                    count += last_word[name] == 0
                    shared[name] += gain * (last_word[name] != i + 1)  # once for each word
                    last_word[name] = i + 1

        best = labels[q]
        for k in range(len(scores)):
            scores[k] = 0
        for n in range(count):
            name = seen[n]
            size = total + index.name_weights[name]
            if shared[name] > max(scores[-1], _WITHIN * scores[0]) * size:
                _offer(best, scores, index.name_labels[name], shared[name] / size)
            shared[name], last_word[name] = 0, 0
        for k in range(len(scores)):
            if scores[k] < _WITHIN * scores[0]:
                best[k] = -1
        _add_parents(best, index.parent_starts, index.parent_labels)


@inline
def _offer(best: Array, scores: Array, label: int, score: float) -> None:
    """Keep the labels with the highest scores, in order, each once."""
    k = 0
    while k < len(scores) - 1 and best[k] != label:
        k += 1
    if score > scores[k]:
        while k > 0 and scores[k - 1] < score:
            best[k], scores[k] = best[k - 1], scores[k - 1]
            k -= 1
        best[k], scores[k] = label, score


@inline
def _add_parents(best: Array, parent_starts: Array, parent_labels: Array) -> None:
    for child in range(_WITH_PARENTS):
        if best[child] >= 0:
            for at in range(parent_starts[best[child]], parent_starts[best[child] + 1]):
                k = 0
                while k < len(best) - 1 and best[k] >= 0 and best[k] != parent_labels[at]:
                    k += 1
                if best[k] < 0:
                    best[k] = parent_labels[at]
