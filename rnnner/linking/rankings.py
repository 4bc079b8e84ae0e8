"""What a name means apart from any document. Names recur, so the latest are remembered."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from rnnner.linking.composites import is_spelt_out, readings
from rnnner.linking.context import IS_EXACT, IS_HEADING, IS_LISTED, LABEL, PROBABILITY
from rnnner.linking.model import MAX_NAME, LinkerModel
from rnnner.linking.qualifiers import unqualified
from rnnner.text.cleaning import plain

LEAST_SCORE = 0.2  # a name with no likelier link stays unlinked
REMEMBERED = 60_000  # names
_AT_ONCE = 1000
_DOUBTFUL = 0.6
_HEADING_BONUS = 2  # a list's items skip the second ranker, which would favour preferred names

# One label, a composite's several, or none; and the probability that just these are right.
Link = tuple[tuple[int, ...], float]


class Ranking(NamedTuple):
    shortlist: bytes  # see `context.py`
    as_list: Link | None = None  # its items' concepts, if it may be a list of diseases
    is_list: bool = False  # each item is a known name, and no vocabulary has the whole


class Rankings:
    """Threads may share one."""

    def __init__(self, model: LinkerModel) -> None:
        self._model = model
        self._remembered: dict[str, Ranking] = {}

    def __len__(self) -> int:
        return len(self._remembered)

    def of(self, names: Sequence[str]) -> list[Ranking]:
        remembered = self._remembered  # another thread may replace it, but never empties it
        found = {name: remembered[name] for name in names if name in remembered}
        unknown = [name for name in dict.fromkeys(names) if name not in found]
        for start in range(0, len(unknown), _AT_ONCE):
            some = unknown[start : start + _AT_ONCE]
            new = dict(zip(some, self._rank(some)))
            found |= new
            if len(self._remembered) + len(new) > REMEMBERED:
                self._remembered = {}
            self._remembered |= {name: new[name] for name in some if len(name) <= MAX_NAME}
        return [found[name] for name in names]

    def _rank(self, names: list[str]) -> list[Ranking]:
        names = [plain(name) if len(name) <= MAX_NAME else "" for name in names]
        lists = {k: items for k, name in enumerate(names) if (items := readings(name))}
        forms = list(dict.fromkeys(f for items in lists.values() for item in items for f in item))
        shortlists = self._shortlists(names + forms)
        rankings = [Ranking(own.tobytes()) for own in shortlists[: len(names)]]
        of_forms = shortlists[len(names) :]
        merits = of_forms[:, :, PROBABILITY] * (1 + _HEADING_BONUS * of_forms[:, :, IS_HEADING])
        best = dict(zip(forms, of_forms[range(len(forms)), merits.argmax(axis=1)].tolist()))
        is_listed = shortlists[:, :, IS_LISTED].max(axis=1)
        for k, items in lists.items():
            rows = [_best_reading([best[form] for form in item]) for item in items]
            if min(row[PROBABILITY] for row in rows) >= LEAST_SCORE:
                labels = tuple(dict.fromkeys(int(row[LABEL]) for row in rows))
                link = labels, math.prod(row[PROBABILITY] for row in rows)
                sure = all(row[IS_EXACT] for row in rows) and is_spelt_out(names[k])
                rankings[k] = Ranking(rankings[k].shortlist, link, sure and not is_listed[k])
        return rankings

    def _shortlists(self, names: list[str]) -> np.ndarray:
        """A doubtful name that is a known one but for its qualifiers is ranked as that one."""
        bare = {k: own for k, name in enumerate(names) if (own := unqualified(name)) != name}
        shortlists = self._model.shortlists([*names, *bare.values()])
        for k, own in zip(bare, shortlists[len(names) :]):
            best = shortlists[k, 0]
            if own[0, IS_EXACT] and not best[IS_EXACT] and best[PROBABILITY] < _DOUBTFUL:
                shortlists[k] = own
        return shortlists[: len(names)]


def _best_reading(rows: list[list[float]]) -> list[float]:
    """The fullest that is a known name, or else the likeliest."""
    exact = (row for row in rows if row[IS_EXACT])
    return next(exact, None) or max(rows, key=lambda row: row[PROBABILITY])
