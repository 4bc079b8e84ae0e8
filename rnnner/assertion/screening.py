"""Find, with arrays, the few statements that the rules have to read. This only saves time."""

from collections.abc import Iterable

import numpy as np

from rnnner.assertion import roles as r
from rnnner.assertion.headings import HEADINGS
from rnnner.assertion.reading import Reading
from rnnner.assertion.rules import CUES

# Common cues that do nothing without one of these roles just before them, or just after.
_NEEDS_BEFORE = {r.FALSE: [r.COLON], r.UNKNOWN: [r.COLON, r.NAME], r.FREE: [r.NAME]}
_NEEDS_BEFORE |= {r.ENROLLED: [r.BE, r.ADVERB]}
_NEEDS_AFTER = {r.MAY: [r.BE, r.HAVE, r.SHOW, r.PRESENT, r.ADVERB], r.NON: [r.NAME]}
# These reach back to an earlier name only after one of the roles given.
_LOOKS_AHEAD = {
    r.POSSIBLE: [r.BE, r.HAVE, r.AUXILIARY, r.MAY, r.NOT, r.ADVERB, r.TO],
    r.WITHOUT: [r.COLON],
    r.EARLIER: [],
    r.CHILDHOOD: [],
    r.FORMERLY: [],
    r.EXCEPT: [],
    r.OTHER_THAN: [],
}


def _pairs(roles_by_cue: dict[int, list[int]]) -> np.ndarray:
    """[cue, neighbour]: whether the neighbour has a listed role, or the cue is not listed."""
    table = np.ones((256, 256), bool)
    for cue, roles in roles_by_cue.items():
        table[cue] = np.isin(list(r.ROLE_OF_SENSE), roles)
    return table


def _table(senses: Iterable[int]) -> np.ndarray:
    return np.isin(np.arange(256), list(senses))


_FITS_BEFORE, _FITS_AFTER, _LOOKS_BACK = map(_pairs, (_NEEDS_BEFORE, _NEEDS_AFTER, _LOOKS_AHEAD))
_IS_CUE, _IS_HEADING = _table(CUES | HEADINGS), _table(HEADINGS)


def screen(reading: Reading, items: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The statements in which a cue may apply to a name, and those that may head a list."""
    senses, offsets = reading.senses, reading.offsets
    cues = np.flatnonzero(_IS_CUE.take(senses))
    own, before, after = (senses.take(cues + step, mode="clip") for step in (0, -1, 1))
    statements = offsets.searchsorted(cues, "right") - 1
    start = np.where(_LOOKS_BACK[own, before], offsets[statements], cues)
    has_name = reading.names.searchsorted(start) < reading.names.searchsorted(
        offsets[statements + 1]
    )
    applies = has_name & _FITS_BEFORE[own, before] & _FITS_AFTER[own, after]

    leads_on = senses[offsets[statements + 1] - 1] == r.COLON
    leads_on |= np.isin(reading.openings.take(statements + 1, mode="clip"), items)
    return np.unique(statements[applies]), np.unique(statements[_IS_HEADING[own] | leads_on])
