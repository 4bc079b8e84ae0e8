"""What a short form means in a document that does not define it.

Its senses are the long forms that other papers give it, and the diseases that have it as their
initials or as a listed name. Some are no disease. A sense has a profile: the words that are much
commoner around it than elsewhere, each weighed by the log of that ratio. A ranker chooses by how
often each sense is defined, how well its profile fits, and which diseases the document names.
"""

import re
from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple
from zlib import crc32

import numpy as np

from rnnner.linking.known import Link, text_key
from rnnner.linking.ranker import Choices, Weights, probabilities
from rnnner.linking.search.ragged import owners_of, starts_of
from rnnner.nn.tuned.jit import kernel
from rnnner.text.spelling import word_key

Array = np.ndarray
WORDS = 1 << 20  # hashed; 0 is no word
REACH = 250  # tokens on each side of a short form
NO_DISEASE = -1
WEIGHT_SCALE = 4  # a profile's weights are kept in whole quarters
_SIGNS = re.compile(r"[\W_]+|(?<=[A-Z]{2})s$")


class SenseFacts(NamedTuple):
    defined: int = 0  # in how many documents
    used: int = 0  # how many labelled documents use it so without defining it
    listed: int = 0  # the vocabularies have the short form as a name of the concept
    initials: int = 0  # of a name of the concept
    passages: int = 0  # the root of the number that name the sense, by any name


SENSE_FEATURES = len(SenseFacts._fields) + 13


class Senses(NamedTuple):
    """K short forms, S senses of them all, and P profiles."""

    keys: Array  # [K] int64, sorted
    starts: Array  # [K + 1]
    labels: Array  # [S] int32: a concept's row, or NO_DISEASE
    facts: Array  # [S, SenseFacts] uint8
    profiles: Array  # [S] int32
    profile_starts: Array  # [P + 1]
    profile_words: Array
    profile_weights: Array  # uint8

    def row(self, short: str) -> int | None:
        """A short form in mixed case, such as "PsA", may have senses apart from those of "PSA"."""
        bare = bare_form(short)
        for key in text_key(bare), text_key(bare.upper()):
            row = int(self.keys.searchsorted(key))
            if row < len(self.keys) and self.keys[row] == key:
                return row
        return None


class Use(NamedTuple):
    """A short form in a document."""

    row: int  # of Senses
    letters: int  # how many
    words: Array  # `word_number` of each token around it
    named: Collection[int]  # the concepts of the document's other mentions


def bare_form(short: str) -> str:
    """Without signs or the s of a plural."""
    return _SIGNS.sub("", short)


def word_number(word: str) -> int:
    if len(word) < 2 or not word[0].isalpha():
        return 0
    return crc32(word_key(word.lower()).encode(errors="replace")) & (WORDS - 1)


def likeliest(
    uses: Sequence[Use], senses: Senses, weights: Weights, above: Callable[[int], Collection[int]]
) -> list[Link]:
    """Each use's likeliest disease. `above` gives a concept's ancestors."""
    choices, rows = describe(uses, senses, above)
    labels = senses.labels[rows]
    p = probabilities(weights, choices) * (labels != NO_DISEASE)
    best = np.lexsort((-p, owners_of(choices.starts)))[choices.starts[:-1]]
    return [Link((k,), round(s, 4)) for k, s in zip(labels[best].tolist(), p[best].tolist())]


def describe(
    uses: Sequence[Use], senses: Senses, above: Callable[[int], Collection[int]]
) -> tuple[Choices, Array]:
    """The ranker's input, and the row of each of its senses."""
    forms = np.array([use.row for use in uses])
    starts = starts_of(senses.starts[forms + 1] - senses.starts[forms])
    owners = owners_of(starts)
    rows = np.arange(starts[-1]) + (senses.starts[forms] - starts[:-1])[owners]
    sizes = [len(use.words) for use in uses]
    words = np.concatenate([use.words for use in uses]).astype(np.int32)
    fit = np.zeros(len(rows), np.float32)
    _fit(senses, starts, rows, starts_of(sizes), words, np.zeros(WORDS, np.bool_), fit)

    named, kindred = np.zeros((2, len(rows)))
    labels = senses.labels[rows]
    for k, use in enumerate(uses):
        broader = {row for own in use.named for row in above(own)}
        for c in range(starts[k], starts[k + 1]) if use.named else ():
            if (label := int(labels[c])) != NO_DISEASE:
                named[c] = label in use.named
                kindred[c] = label in broader or any(row in use.named for row in above(label))

    def total(values: Array) -> Array:
        return np.add.reduceat(values, starts[:-1])[owners]

    def best(values: Array) -> Array:
        return np.maximum.reduceat(values, starts[:-1])[owners]

    facts = senses.facts[rows].astype(np.float32)
    defined, used, *_ = facts.T
    seen = defined + used
    is_disease, length = labels != NO_DISEASE, np.log1p(sizes)[owners]
    columns = (
        np.log1p(facts) / 2,
        is_disease,
        seen / (total(seen) + 1),
        np.log1p(total(seen)) / 3,
        total(seen * is_disease) / (total(seen) + 1),
        np.log1p(fit),
        fit / (length + 1) / 4,
        np.log1p(best(fit) - fit),
        np.diff(senses.profile_starts)[senses.profiles[rows]] / 48,
        named,
        kindred,
        best(named),
        length / 3,
        np.array([min(use.letters, 6) / 3 for use in uses])[owners],
    )
    x = np.column_stack(columns).astype(np.float32)
    return Choices(starts, x, np.empty((len(x), 0), np.int32)), rows


@kernel
def _fit(
    senses: Senses,
    starts: Array,
    rows: Array,
    word_starts: Array,
    words: Array,
    is_there: Array,
    fit: Array,
) -> None:
    """fit[c]: the summed weights of the words of sense c's profile that are around its use."""
    for use in range(len(starts) - 1):
        for at in range(word_starts[use], word_starts[use + 1]):
            is_there[words[at]] = True
        for c in range(starts[use], starts[use + 1]):
            profile = senses.profiles[rows[c]]
            for at in range(senses.profile_starts[profile], senses.profile_starts[profile + 1]):
                if is_there[senses.profile_words[at]]:
                    fit[c] += senses.profile_weights[at] / WEIGHT_SCALE
        for at in range(word_starts[use], word_starts[use + 1]):
            is_there[words[at]] = False
