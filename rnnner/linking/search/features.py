"""What the ranker sees of a name and one candidate.

The name is aligned with each listed name of the candidate, word by word. Recall is the share of the
name's weight that finds a related word; precision is the same for the listed name. The listed name
with the best F of the two speaks for the candidate.

A listed name contradicts the name if its designator differs ("type 1" against "type 2") or if it
has a word's opposite ("alcoholic" against "nonalcoholic"). It is passed over, and if it is the
preferred name the candidate goes too.

A link never says more than the text. So a candidate may also go if each of its names adds a telling
word. A rare disease always does, as does a hereditary form, such as Hereditary
Angioedema. A whole family never does. Any other goes if the name ends vaguely and has no telling
word left that might mean the same: "systemic disease" is not "systemic mast cell disease". The
ranker judges the rest, such as "angina" for "angina pectoris".

To add a feature, name it in `Match`, set it below, and train again with `make linker`.
"""

import math
from typing import Any

import numpy as np

from rnnner.concepts.names import DESIGNATOR, MAX_WORDS
from rnnner.linking.ranker import NONE, Choices
from rnnner.linking.search.candidates import Queries
from rnnner.linking.search.index import LABEL_FACTS, PREFERRED, USES, Index, NameFacts
from rnnner.linking.search.related import RELATED, SPELLINGS, Related
from rnnner.linking.search.vectors import LENGTH
from rnnner.nn.tuned.jit import inline, kernel

Array = np.ndarray

_MEANINGS = {
    # The best listed name
    "f": "the harmonic mean of recall and precision",
    "recall": "",
    "precision": "",
    "same_recall": "recall, counting only the very same words",
    "same_precision": "",
    "spelt": "how near the nearest misspelling is",
    "words_left": "of the name's words, how many the listed name lacks",
    "heaviest_left": "",
    "designator_left": "",
    "words_added": "of the listed name's words, how many the name lacks",
    "heaviest_added": "",
    "designator_added": "",
    "head_found": "how well it has the word that the name's others modify",
    "head_left": "that word's weight, as far as it is lacking",
    # All of the candidate's names
    "least_added": "the least `heaviest_added` of any: near 0 if the name implies the concept",
    "preferred_added": "`heaviest_added` of the preferred name",
    "joint_recall": "recall by all their words together",
    "joint_left": "the weight of the heaviest word that none of them has",
    "best_part": "high if one covers part of the name, and adds nothing",
    "best_whole": "high if one covers the whole name",
    "best_listed": "the best F of those that only a vocabulary has",
    "best_used": "the best F of those that labelled documents use",
    "votes": "how many come close",
    "names": "how many there are",
    "cosine": "of the name's vector and the concept's",
    # The other candidates
    "behind": "by how much F is less than the best",
    "cosine_behind": "",
    "best_child": "the best F among its subtypes",
    "best_parent": "",
    "rival_recall": "the best `joint_recall` of another",
    "rival_part": "",
    # The name alone
    "one_word": "",
    "weight": "the sum of its words' weights",
    "unknown": "the share of that weight in words that no concept has",
    "short": "the share in words that may be acronyms",
}
Match = np.dtype([(feature, np.float32) for feature in _MEANINGS])
# A row of the ranker's input: a Match, the best listed name's facts, then the concept's.
FEATURES = len(_MEANINGS) + len(NameFacts._fields) + len(LABEL_FACTS)

CUES = 1 << 18
_CUED_WORDS = 3  # on each side: the heaviest that the other side lacks
TELLING = 0.33  # a word's weight, less what a related word makes up for
_FAMILY, _SUPPLEMENTARY, _OMIM, _MONDO, _HEREDITARY = map(
    LABEL_FACTS.index, ("family", "supplementary", "omim", "mondo", "hereditary")
)
_LEFT, _ADDED = 0, 1
_LOG = np.log1p(np.arange(256, dtype=np.float32))


def describe(queries: Queries, labels: Array, index: Index) -> tuple[Choices, Array]:
    """The features of the candidates that stay, and their labels."""
    most = int(np.count_nonzero(labels >= 0))
    starts, names = np.zeros(len(labels) + 1, np.int32), np.empty(most, np.int32)
    matches = np.zeros(most + 1, Match)
    cues = np.full((most, 2 * _CUED_WORDS + 4), NONE, np.int32)
    slots = np.zeros(len(index.word_hashes), np.int16)
    strengths = np.zeros((1 + MAX_WORDS * RELATED, MAX_WORDS + 1), np.float32)
    scratch = slots, strengths, np.empty((2, MAX_WORDS), np.float32), np.empty((2, 4), np.int64)
    _describe(queries, labels, index, starts, matches, cues, names, *scratch)
    count = starts[-1]
    kept = index.name_labels[names[:count]]
    columns = (
        matches[:count].view(np.float32).reshape(count, len(_MEANINGS)),
        _LOG[index.name_facts[names[:count]]],
        _LOG[index.label_facts[kept]] / 2,
    )
    return Choices(starts, np.hstack(columns), cues[:count]), kept


def column(choices: Choices, feature: str) -> Array:
    return choices.x[:, list(_MEANINGS).index(feature)]


@kernel
def _describe(
    queries: Queries,
    labels: Array,
    index: Index,
    starts: Array,
    matches: Array,
    cues: Array,
    names: Array,
    slots: Array,
    strengths: Array,
    found: Array,
    unmatched: Array,
) -> None:
    related, c = queries.related, 0
    for q in range(len(labels)):
        words = queries.words[queries.starts[q] : queries.starts[q + 1]]
        _lay_out(words, related, slots, strengths)
        first = c
        for label in labels[q]:
            if label < 0:
                break
            match = matches[c]
            name = _compare_names(words, related, label, index, slots, strengths, found, match)
            if name < 0 or _says_more(match, label, queries.is_vague[q], index):
                matches[c] = matches[-1]  # which is blank
                continue
            _align(words, related, name, index, slots, strengths, found[0], unmatched, match)
            for i in range(len(words)):
                if words[i] == queries.heads[q]:
                    match["head_found"] = found[0, i]
                    match["head_left"] = related.weights[words[i]] * (1 - found[0, i])
            _write_cues(unmatched, cues[c])
            cosine = np.float32(0)
            for j in range(queries.vectors.shape[1]):
                cosine += queries.vectors[q, j] * index.label_vectors[label, j]
            match["cosine"] = cosine / LENGTH
            names[c] = name
            c += 1
        starts[q + 1] = c
        _compare_candidates(matches[first:c], names[first:c], index)
        _describe_name(words, related, matches[first:c])
        for v in words:
            for word in related.words[v]:
                if word >= 0:
                    slots[word] = 0
            if related.opposites[v] >= 0:
                slots[related.opposites[v]] = 0


@inline
def _lay_out(words: Array, related: Related, slots: Array, strengths: Array) -> None:
    """strengths[slots[word], i]: how well an index word stands for word i; [.., -1]: for any.

    The slot of an opposite is -1, unless the name has that word too.
    """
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
    for v in words:
        word = related.opposites[v]
        if word >= 0 and strengths[max(slots[word], 0), -1] < 1:
            slots[word] = -1


@inline
def _compare_names(
    words: Array,
    related: Related,
    label: int,
    index: Index,
    slots: Array,
    strengths: Array,
    found: Array,
    match: Array,
) -> int:
    """Write what all the label's names show, and return the best of them, or -1."""
    n, best, best_merit, total = len(words), -1, -1.0, 0.0
    is_another_type, best_lacks = False, False
    name_starts, name_words, facts = index.name_starts, index.name_words, index.name_facts
    for i in range(n):
        total += related.weights[words[i]]
        found[1, i] = 0
    match["least_added"] = match["preferred_added"] = 1
    for name in range(index.label_starts[label], index.label_starts[label + 1]):
        matched, added, adds_designator, is_opposite = 0.0, 0.0, False, False
        for i in range(n):
            found[0, i] = 0
        for at in range(name_starts[name], name_starts[name + 1]):
            word = name_words[at]
            slot, weight = slots[word], index.word_weights[word]
            if slot > 0:
                matched += weight * strengths[slot, -1]
                added = max(added, weight * (1 - strengths[slot, -1]))
                for i in range(n):
                    found[0, i] = max(found[0, i], strengths[slot, i])
            else:
                added = max(added, weight)
                is_opposite |= slot < 0
                adds_designator |= index.word_kinds[word] == DESIGNATOR
        if is_opposite and facts[name, PREFERRED]:
            return -1
        if is_opposite or (matched == 0 and best >= 0):
            continue
        recall, lacks_designator = 0.0, False
        for i in range(n):
            recall += related.weights[words[i]] * found[0, i] / total
            lacks_designator |= found[0, i] == 0 and related.kinds[words[i]] == DESIGNATOR
        if adds_designator and lacks_designator:
            is_another_type |= facts[name, PREFERRED] > 0
            continue
        for i in range(n):
            found[1, i] = max(found[1, i], found[0, i])
        precision = matched / index.name_weights[name]
        f = 2 * recall * precision / (recall + precision + 1e-9)
        uses = _LOG[facts[name, USES]]
        if uses:
            match["best_used"] = max(match["best_used"], f)
        else:
            match["best_listed"] = max(match["best_listed"], f)
        if facts[name, PREFERRED]:
            match["preferred_added"] = added
        match["least_added"] = min(match["least_added"], added)
        match["best_part"] = max(match["best_part"], recall * precision**4)
        match["best_whole"] = max(match["best_whole"], precision * recall**4)
        match["votes"] += f**4 * (1 + uses)
        if f + 0.001 * uses > best_merit:
            best, best_merit, best_lacks = name, f + 0.001 * uses, lacks_designator
            match["f"], match["recall"], match["precision"] = f, recall, precision
    left = 0.0
    for i in range(n):
        match["joint_recall"] += related.weights[words[i]] / total * found[1, i]
        left = max(left, related.weights[words[i]] * (found[1, i] < 1))
    match["votes"] = math.log1p(match["votes"])
    match["names"] = _LOG[min(index.label_starts[label + 1] - index.label_starts[label], 255)] / 3
    match["joint_left"] = left
    return -1 if is_another_type and best_lacks else best


@inline
def _says_more(match: Array, label: int, is_vague: bool, index: Index) -> Any:
    facts = index.label_facts[label]
    if match["least_added"] <= TELLING or facts[_FAMILY]:
        return False
    is_narrow = facts[_SUPPLEMENTARY] + facts[_OMIM] + facts[_MONDO] + facts[_HEREDITARY] > 0
    return is_narrow or (is_vague and match["joint_left"] <= TELLING)


@inline
def _align(
    words: Array,
    related: Related,
    name: int,
    index: Index,
    slots: Array,
    strengths: Array,
    found: Array,
    unmatched: Array,
    match: Array,
) -> None:
    """Write what the best name shows. unmatched[side]: its words' hashes, then their count."""
    unmatched[:, -1], found[:] = 0, 0
    for at in range(index.name_starts[name], index.name_starts[name + 1]):
        word = index.name_words[at]
        row, weight = strengths[slots[word]], index.word_weights[word]
        for i in range(len(words)):
            found[i] = max(found[i], row[i])
            for r in range(1, 1 + SPELLINGS):
                if related.words[words[i], r] == word:
                    match["spelt"] = max(match["spelt"], related.strengths[words[i], r])
        if row[-1] == 1:
            match["same_precision"] += weight / index.name_weights[name]
        else:
            _note(unmatched[_ADDED], index.word_hashes[word])
            match["words_added"] += (1 - row[-1]) / 2
            match["heaviest_added"] = max(match["heaviest_added"], weight * (1 - row[-1]))
            match["designator_added"] += index.word_kinds[word] == DESIGNATOR
    total = 0.0
    for i in range(len(words)):
        weight = related.weights[words[i]]
        total += weight
        if found[i] == 1:
            match["same_recall"] += weight
        else:
            _note(unmatched[_LEFT], related.hashes[words[i]])
            match["words_left"] += (1 - found[i]) / 2
            match["heaviest_left"] = max(match["heaviest_left"], weight * (1 - found[i]))
            match["designator_left"] += related.kinds[words[i]] == DESIGNATOR
    match["same_recall"] /= total


@inline
def _note(hashes: Array, word_hash: int) -> None:
    if hashes[-1] < _CUED_WORDS:
        hashes[hashes[-1]] = word_hash
        hashes[-1] += 1


@inline
def _write_cues(unmatched: Array, cues: Array) -> None:
    """A cue for each word left over, each word added, and each pair of the two heaviest of each."""
    for side in range(2):
        for k in range(unmatched[side, -1]):
            cues[side * _CUED_WORDS + k] = (unmatched[side, k] >> (20 * side)) & (CUES - 1)
    for i in range(min(unmatched[_LEFT, -1], 2)):
        for j in range(min(unmatched[_ADDED, -1], 2)):
            pair = unmatched[_LEFT, i] ^ unmatched[_ADDED, j]
            cues[2 * _CUED_WORDS + 2 * i + j] = (pair >> 40) & (CUES - 1)


@inline
def _compare_candidates(matches: Array, names: Array, index: Index) -> None:
    for a in range(len(matches)):
        own, label = matches[a], index.name_labels[names[a]]
        for b in range(len(matches)):
            if a == b:
                continue
            other = matches[b]
            own["behind"] = max(own["behind"], other["f"] - own["f"])
            own["cosine_behind"] = max(own["cosine_behind"], 3 * (other["cosine"] - own["cosine"]))
            own["rival_recall"] = max(own["rival_recall"], other["joint_recall"])
            own["rival_part"] = max(own["rival_part"], other["best_part"])
            for at in range(index.parent_starts[label], index.parent_starts[label + 1]):
                if index.name_labels[names[b]] == index.parent_labels[at]:
                    own["best_parent"] = max(own["best_parent"], other["f"])
                    other["best_child"] = max(other["best_child"], own["f"] ** 2)


@inline
def _describe_name(words: Array, related: Related, matches: Array) -> None:
    total, unknown, short = 0.0, 0.0, 0.0
    for v in words:
        total += related.weights[v]
        unknown += related.weights[v] * (related.words[v, 0] < 0)
        short += related.weights[v] * related.is_short[v]
    for c in range(len(matches)):
        match = matches[c]
        match["one_word"], match["weight"] = len(words) == 1, math.log1p(total)
        match["unknown"], match["short"] = unknown / total, short / total
