"""From the score that links are chosen by to the probability that a link is right.

Each kind of link has one factor. `python -m experiments.linker calibration` fits them on the
development sets, with a linker that is trained without those.
"""

TRUST = {"listed": 0.98, "other": 0.941, "several": 0.555}
_LEAST_LISTED = 0.95  # what MeSH's names score, and the few that many documents agree on


def kind_of(concepts: int, score: float) -> str:
    if concepts > 1:
        return "several"
    return "listed" if score >= _LEAST_LISTED else "other"


def calibrated(concepts: int, score: float) -> float:
    return round(score * TRUST[kind_of(concepts, score)], 4)
