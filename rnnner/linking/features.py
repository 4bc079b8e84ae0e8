"""What the ranker sees of a name and one candidate.

The name is aligned with each listed name of the candidate, word by word. Recall is the share of the
name's weight that finds a related word; precision is the same for the listed name. The listed name
with the best F of the two speaks for the candidate. One whose designator differs ("type 1" against
"type 2") never does. A candidate whose preferred name so differs stays only if another of its
names has the designator.
"""

import math

import numpy as np

from rnnner.concepts.names import DESIGNATOR
from rnnner.linking.candidates import Queries
from rnnner.linking.index import LABEL_FACTS, MAX_WORDS, NAME_FACTS, Index
from rnnner.linking.meanings import LENGTH
from rnnner.linking.ranker import NONE, Choices
from rnnner.linking.related import RELATED, SPELLINGS, Related
from rnnner.nn.tuned.jit import inline, kernel

Array = np.ndarray

(
    # The best listed name
    F, RECALL, PRECISION, EXACT, SAME_RECALL, SAME_PRECISION, SPELT,
    WORDS_LEFT, HEAVIEST_LEFT, DESIGNATOR_LEFT, WORDS_ADDED, HEAVIEST_ADDED, DESIGNATOR_ADDED,
    # All of the candidate's names
    JOINT_RECALL, JOINT_SAME_RECALL, BEST_PART, BEST_WHOLE, BEST_LISTED, BEST_USED, VOTES, NAMES,
    COSINE,
    # The other candidates
    BEHIND, COSINE_BEHIND, BEST_CHILD, BEST_PARENT,
    RIVAL_EXACT, RIVAL_USES, RIVAL_RECALL, RIVAL_PART,
    # The name alone
    ONE_WORD, WEIGHT, UNKNOWN, SHORT,
    NAME_FACT,
) = range(35)  # fmt: skip
LABEL_FACT = NAME_FACT + len(NAME_FACTS)
FEATURES = LABEL_FACT + len(LABEL_FACTS)
LISTED = NAME_FACT + NAME_FACTS.index("listed")
USES = NAME_FACT + NAME_FACTS.index("ncbi")  # this column and the next two

CUES = 1 << 18
_CUED_WORDS = 3  # on each side: the heaviest that the other side lacks
_PREFERRED, _FIRST_USE = NAME_FACTS.index("preferred"), NAME_FACTS.index("ncbi")
_LOG = np.log1p(np.arange(256, dtype=np.float32))


def describe(queries: Queries, labels: Array, index: Index) -> tuple[Choices, Array]:
    """The features of the candidates that stay, and their labels."""
    most = int(np.count_nonzero(labels >= 0))
    starts, kept = np.zeros(len(labels) + 1, np.int32), np.empty(most, np.int32)
    x = np.zeros((most, FEATURES), np.float32)
    cues = np.full((most, 2 * _CUED_WORDS + 4), NONE, np.int32)
    slots = np.zeros(len(index.word_hashes), np.int16)
    strengths = np.zeros((1 + MAX_WORDS * RELATED, MAX_WORDS + 1), np.float32)
    scratch = slots, strengths, np.empty((2, MAX_WORDS), np.float32), np.empty((2, 4), np.int64)
    _describe(queries, labels, index, Choices(starts, x, cues), kept, *scratch)
    return Choices(starts, x[: starts[-1]], cues[: starts[-1]]), kept[: starts[-1]]


@kernel
def _describe(
    queries: Queries,
    labels: Array,
    index: Index,
    out: Choices,
    kept: Array,
    slots: Array,
    strengths: Array,
    found: Array,
    odd: Array,
) -> None:
    related, c = queries.related, 0
    for q in range(len(labels)):
        words = queries.words[queries.starts[q] : queries.starts[q + 1]]
        _lay_out(words, related, slots, strengths)
        first = c
        for label in labels[q]:
            if label < 0:
                break
            x = out.x[c]
            name = _compare_names(words, related, label, index, slots, strengths, found, x)
            if name < 0:
                x[:] = 0
                continue
            _align(words, related, name, index, slots, strengths, found[0], odd, x)
            _write_cues(odd, out.cues[c])
            for k in range(index.name_facts.shape[1]):
                x[NAME_FACT + k] = _LOG[index.name_facts[name, k]]
            for k in range(index.label_facts.shape[1]):
                x[LABEL_FACT + k] = _LOG[index.label_facts[label, k]] / 2
            cosine = np.float32(0)
            for j in range(queries.vectors.shape[1]):
                cosine += queries.vectors[q, j] * index.label_vectors[label, j]
            x[COSINE] = cosine / LENGTH
            kept[c] = label
            c += 1
        out.starts[q + 1] = c
        _compare_candidates(out.x[first:c], kept[first:c], index)
        _describe_name(words, related, out.x[first:c])
        for v in words:
            for word in related.words[v]:
                if word >= 0:
                    slots[word] = 0


@inline
def _lay_out(words: Array, related: Related, slots: Array, strengths: Array) -> None:
    """strengths[slots[word], i]: how well an index word stands for word i; [.., -1]: for any."""
    used = 0
    for i in range(len(words)):
        for r in range(related.words.shape[1]):
            word, strength = related.words[words[i], r], related.strengths[words[i], r]
            if word >= 0:
                if slots[word] == 0:
                    used += 1
                    slots[word] = used
                    strengths[used] = 0
                row = strengths[slots[word]]
                row[i], row[-1] = max(row[i], strength), max(row[-1], strength)


@inline
def _compare_names(
    words: Array,
    related: Related,
    label: int,
    index: Index,
    slots: Array,
    strengths: Array,
    found: Array,
    x: Array,
) -> int:
    """Write what all the label's names show, and return the best of them, or -1."""
    n, best, best_merit, total = len(words), -1, -1.0, 0.0
    is_another_type, best_lacks = False, False
    name_starts, name_words, facts = index.name_starts, index.name_words, index.name_facts
    for i in range(n):
        total += related.weights[words[i]]
        found[1, i] = 0
    for name in range(index.label_starts[label], index.label_starts[label + 1]):
        matched, adds_designator = 0.0, False
        for i in range(n):
            found[0, i] = 0
        for at in range(name_starts[name], name_starts[name + 1]):
            word = name_words[at]
            slot = slots[word]
            if slot:
                matched += index.word_weights[word] * strengths[slot, -1]
                for i in range(n):
                    found[0, i] = max(found[0, i], strengths[slot, i])
            elif index.word_kinds[word] == DESIGNATOR:
                adds_designator = True
        if matched == 0 and best >= 0:
            continue
        recall, lacks_designator = 0.0, False
        for i in range(n):
            recall += related.weights[words[i]] * found[0, i] / total
            lacks_designator |= found[0, i] == 0 and related.kinds[words[i]] == DESIGNATOR
        if adds_designator and lacks_designator:
            is_another_type |= facts[name, _PREFERRED] > 0
            continue
        for i in range(n):
            found[1, i] = max(found[1, i], found[0, i])
        precision = matched / index.name_weights[name]
        f = 2 * recall * precision / (recall + precision + 1e-9)
        uses = 0
        for k in range(_FIRST_USE, facts.shape[1]):
            uses += facts[name, k]
        column = BEST_USED if uses else BEST_LISTED
        x[column] = max(x[column], f)
        x[BEST_PART] = max(x[BEST_PART], recall * precision**4)
        x[BEST_WHOLE] = max(x[BEST_WHOLE], precision * recall**4)
        x[VOTES] += f**4 * (1 + _LOG[min(uses, 255)])
        merit = f + 0.001 * _LOG[min(uses, 255)]
        if merit > best_merit:
            best, best_merit, best_lacks = name, merit, lacks_designator
            x[F], x[RECALL], x[PRECISION] = f, recall, precision
    for i in range(n):
        share = related.weights[words[i]] / total
        x[JOINT_RECALL] += share * found[1, i]
        x[JOINT_SAME_RECALL] += share * (found[1, i] == 1)
    x[VOTES] = math.log1p(x[VOTES])
    x[NAMES] = _LOG[min(index.label_starts[label + 1] - index.label_starts[label], 255)] / 3
    return -1 if is_another_type and best_lacks else best


@inline
def _align(
    words: Array,
    related: Related,
    name: int,
    index: Index,
    slots: Array,
    strengths: Array,
    found: Array,
    odd: Array,
    x: Array,
) -> None:
    """Write what the best name shows. odd[side]: the hashes of its odd words, then their count."""
    odd[:, -1], found[:] = 0, 0
    for at in range(index.name_starts[name], index.name_starts[name + 1]):
        word = index.name_words[at]
        row, weight = strengths[slots[word]], index.word_weights[word]
        for i in range(len(words)):
            found[i] = max(found[i], row[i])
            for r in range(1, 1 + SPELLINGS):
                if related.words[words[i], r] == word:
                    x[SPELT] = max(x[SPELT], related.strengths[words[i], r])
        if row[-1] == 1:
            x[SAME_PRECISION] += weight / index.name_weights[name]
        else:
            _note(odd[1], index.word_hashes[word])
            x[WORDS_ADDED] += (1 - row[-1]) / 2
            x[HEAVIEST_ADDED] = max(x[HEAVIEST_ADDED], weight * (1 - row[-1]))
            x[DESIGNATOR_ADDED] += index.word_kinds[word] == DESIGNATOR
    total = 0.0
    for i in range(len(words)):
        weight = related.weights[words[i]]
        total += weight
        if found[i] == 1:
            x[SAME_RECALL] += weight
        else:
            _note(odd[0], related.hashes[words[i]])
            x[WORDS_LEFT] += (1 - found[i]) / 2
            x[HEAVIEST_LEFT] = max(x[HEAVIEST_LEFT], weight * (1 - found[i]))
            x[DESIGNATOR_LEFT] += related.kinds[words[i]] == DESIGNATOR
    x[SAME_RECALL] /= total
    x[EXACT] = odd[0, -1] + odd[1, -1] == 0


@inline
def _note(odd: Array, word_hash: int) -> None:
    if odd[-1] < _CUED_WORDS:
        odd[odd[-1]] = word_hash
        odd[-1] += 1


@inline
def _write_cues(odd: Array, cues: Array) -> None:
    """A cue for each word left over, each word added, and each pair of the two heaviest of each."""
    for side in range(2):
        for k in range(odd[side, -1]):
            cues[side * _CUED_WORDS + k] = (odd[side, k] >> (20 * side)) & (CUES - 1)
    for i in range(min(odd[0, -1], 2)):
        for j in range(min(odd[1, -1], 2)):
            cues[2 * _CUED_WORDS + 2 * i + j] = ((odd[0, i] ^ odd[1, j]) >> 40) & (CUES - 1)


@inline
def _compare_candidates(x: Array, labels: Array, index: Index) -> None:
    for a in range(len(x)):
        for b in range(len(x)):
            if a != b:
                x[a, BEHIND] = max(x[a, BEHIND], x[b, F] - x[a, F])
                x[a, COSINE_BEHIND] = max(x[a, COSINE_BEHIND], 3 * (x[b, COSINE] - x[a, COSINE]))
                x[a, RIVAL_RECALL] = max(x[a, RIVAL_RECALL], x[b, JOINT_RECALL])
                x[a, RIVAL_PART] = max(x[a, RIVAL_PART], x[b, BEST_PART])
                if x[b, EXACT]:
                    x[a, RIVAL_EXACT] = 1
                    uses = x[b, USES] + x[b, USES + 1] + x[b, USES + 2]
                    x[a, RIVAL_USES] = max(x[a, RIVAL_USES], uses)
        for at in range(index.parent_starts[labels[a]], index.parent_starts[labels[a] + 1]):
            for b in range(len(x)):
                if labels[b] == index.parent_labels[at]:
                    x[a, BEST_PARENT] = max(x[a, BEST_PARENT], x[b, F])
                    x[b, BEST_CHILD] = max(x[b, BEST_CHILD], x[a, F] ** 2)


@inline
def _describe_name(words: Array, related: Related, x: Array) -> None:
    total, unknown, short = 0.0, 0.0, 0.0
    for v in words:
        word = related.words[v, 0]
        total += related.weights[v]
        unknown += related.weights[v] * (word < 0)
        short += related.weights[v] * related.is_short[v]
    for c in range(len(x)):
        x[c, ONE_WORD], x[c, WEIGHT] = len(words) == 1, math.log1p(total)
        x[c, UNKNOWN], x[c, SHORT] = unknown / total, short / total
