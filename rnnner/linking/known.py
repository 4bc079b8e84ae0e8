"""The names whose link is settled: those that a vocabulary lists, or that the corpora taught.

A name is kept as two hashes. That of its spelling tells apart names with the same stems, such as
"pulmonary heart disease" and "heart and pulmonary diseases". That of its stems finds it however it
is written.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple
from zlib import crc32

import numpy as np

from rnnner.concepts.names import Stems, spelling

Array = np.ndarray
LISTED = 0.97  # the score of a name that the vocabulary lists under one heading; no other has it


class Link(NamedTuple):
    labels: tuple[int, ...]  # one, a coordination's several, or none
    score: float  # the probability that just these are right

    def trusted(self, trust: float) -> "Link":
        """The link as another name's, which is as likely as this to mean the same."""
        return Link(self.labels, round(self.score * trust, 4))


NO_LINK = Link((), 0.0)


class Known(NamedTuple):
    keys: Array  # [K] int64, sorted
    labels: Array  # [K] int32
    scores: Array  # [K] uint8, in hundredths; 0 for a name that is known to have no link

    @classmethod
    def of(cls, links: Mapping[int, tuple[int, float]]) -> "Known":
        """From each key's label and score."""
        keys = sorted(links)
        labels = np.array([links[key][0] for key in keys], np.int32)
        scores = np.array([round(100 * links[key][1]) for key in keys], np.uint8)
        return cls(np.array(keys, np.int64), labels, scores)

    def links(self, keys: Sequence[int]) -> list[Link | None]:
        rows = np.searchsorted(self.keys, keys).clip(max=len(self.keys) - 1)
        found = zip(keys, *(own[rows].tolist() for own in self))
        return [_link(k, score) if key == own else None for key, own, k, score in found]


def _link(label: int, score: int) -> Link:
    return Link((label,), score / 100) if score else NO_LINK


def spelling_key(name: str) -> int:
    return text_key(spelling(name))


def stems_key(words: Stems) -> int:
    return text_key("|" + "|".join(words))


def text_key(text: str) -> int:
    data = text.encode(errors="replace")
    return crc32(data) + (len(data) << 32)
