"""What a document adds to the choice among a name's best few candidates.

Its other names vouch for their own concepts, and for those next to them in the hierarchy. The
kind of document matters too: "liver injury" is one concept in a report of a drug's side effects
and another elsewhere. A corpus's habits count as far as the document is like it (`likeness.py`).
"""

import math
from collections.abc import Sequence

import numpy as np

from rnnner.linking.features import COSINE, EXACT, LISTED, NAME_FACT, SHORT, USES, F
from rnnner.linking.index import LABEL_FACTS, Index
from rnnner.linking.ragged import owners_of, starts_of
from rnnner.linking.ranker import Choices
from rnnner.nn.tuned.jit import inline, kernel

Array = np.ndarray
SHORTLIST = 5
# A shortlist is [SHORTLIST, SHORTLIST_COLUMNS] float32, best first. An empty row's label is -1.
LABEL, PROBABILITY, LOG_ODDS, IS_EXACT, IS_LISTED, IS_HEADING, IS_TERM = range(7)
_KEPT = [EXACT, NAME_FACT, NAME_FACT, LISTED, F, COSINE, SHORT, USES, USES + 1, USES + 2]
SHORTLIST_COLUMNS = IS_EXACT + len(_KEPT)
_NAME_USE, _LABEL_USE = SHORTLIST_COLUMNS - 3, LABEL_FACTS.index("ncbi")
_DESCRIPTOR, _IN_MEDIC = LABEL_FACTS.index("descriptor"), LABEL_FACTS.index("medic")

ODDS, SAME, FROM_CHILDREN, FROM_PARENTS = range(4)
NAME_FITS, LABEL_FITS, HEADING_FITS, TERM_FITS, CORPUS = range(4, 9)
OWN = CORPUS + 3
LABEL_FACT = OWN + SHORTLIST_COLUMNS - 1
CONTEXT_FEATURES = LABEL_FACT + len(LABEL_FACTS)


def shortlists(choices: Choices, labels: Array, p: Array) -> Array:
    """[Q, SHORTLIST, SHORTLIST_COLUMNS]: all that is kept of each name between documents."""
    Q = len(choices.starts) - 1
    owners = owners_of(choices.starts)
    none = np.maximum(1 - np.bincount(owners, p, Q), 1e-4)
    order = np.argsort(2 * owners - p.astype(np.float64), kind="stable")
    places = np.arange(len(p)) - choices.starts[owners]
    best, owners, places = (a[places < SHORTLIST] for a in (order, owners, places))
    odds = np.log(np.maximum(p[best], 1e-6) / none[owners])
    kept = choices.x[best][:, _KEPT]
    kept[:, IS_LISTED - IS_EXACT] = choices.x[best, NAME_FACT:USES].any(axis=1)
    kept[:, 1 : IS_TERM + 1 - IS_EXACT] *= kept[:, :1]  # they are facts of this very name
    lists = np.zeros((Q, SHORTLIST, SHORTLIST_COLUMNS), np.float32)
    lists[:, :, LABEL] = -1
    lists[owners, places] = np.column_stack([labels[best], p[best], odds / 4, kept])
    return lists


def in_context(lists: Array, counts: Sequence[int], likeness: Array, index: Index) -> Choices:
    """The second ranker's input. Document d has the next counts[d] shortlists."""
    sizes = np.count_nonzero(lists[:, :, LABEL] >= 0, axis=1)
    starts = starts_of(sizes)
    x = np.zeros((starts[-1], CONTEXT_FEATURES), np.float32)
    votes = np.zeros((len(index.label_facts), 2), np.float32)
    _describe(lists, starts_of(counts), likeness, index, starts, x, votes)
    return Choices(starts, x, np.empty((len(x), 0), np.int32))


@kernel
def _describe(
    lists: Array,
    documents: Array,
    likeness: Array,
    index: Index,
    starts: Array,
    x: Array,
    votes: Array,
) -> None:
    for d in range(len(likeness)):
        for q in range(documents[d], documents[d + 1]):
            _vote(lists[q], 1, index, votes)
        for q in range(documents[d], documents[d + 1]):
            _vote(lists[q], -1, index, votes)  # a name does not vouch for itself
            for c in range(starts[q], starts[q + 1]):
                _write(lists[q, c - starts[q]], likeness[d], index, votes, x[c])
            _vote(lists[q], 1, index, votes)
        for q in range(documents[d], documents[d + 1]):
            _vote(lists[q], -1, index, votes)


@inline
def _vote(shortlist: Array, sign: int, index: Index, votes: Array) -> None:
    """votes[label]: its probability, then its children's, summed over the document's names."""
    for row in shortlist:
        label = int(row[LABEL])
        p = sign * math.floor(row[PROBABILITY] * 64) / 64  # in 64ths, so that sums cancel exactly
        if label >= 0 and p:
            votes[label, 0] += p
            for at in range(index.parent_starts[label], index.parent_starts[label + 1]):
                votes[index.parent_labels[at], 1] += p


@inline
def _write(row: Array, likeness: Array, index: Index, votes: Array, x: Array) -> None:
    label = int(row[LABEL])
    x[ODDS] = 4 * row[LOG_ODDS]
    x[SAME], x[FROM_CHILDREN] = min(votes[label, 0], 1), min(votes[label, 1], 1)
    for at in range(index.parent_starts[label], index.parent_starts[label + 1]):
        x[FROM_PARENTS] = max(x[FROM_PARENTS], min(votes[index.parent_labels[at], 0], 1))
    for k in range(len(row) - 1):
        x[OWN + k] = row[1 + k]
    for k in range(index.label_facts.shape[1]):
        x[LABEL_FACT + k] = math.log1p(index.label_facts[label, k]) / 2
    for k in range(3):
        x[CORPUS + k] = likeness[k]
        x[NAME_FITS] += x[CORPUS + k] * row[_NAME_USE + k]
        x[LABEL_FITS] += x[CORPUS + k] * x[LABEL_FACT + _LABEL_USE + k]
    today = 1 - likeness[0] - likeness[1] - likeness[2]
    x[HEADING_FITS] = 4 * today * row[IS_HEADING] * index.label_facts[label, _DESCRIPTOR]
    x[TERM_FITS] = 4 * today * row[IS_TERM] * (1 - index.label_facts[label, _IN_MEDIC])
