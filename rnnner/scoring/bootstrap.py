"""How far an F1 would move on another sample of documents, and whether two systems differ.

Mentions of one abstract are far from independent, so the document is the unit throughout.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from rnnner.scoring.metrics import by_label
from rnnner.scoring.pairing import Pair

SAMPLES = 10_000
_CELLS = 1 << 20  # samples x documents drawn at a time, to bound memory


class Comparison(NamedTuple):
    difference: float  # the first system's F1 minus the second's
    interval: tuple[float, float]  # 95%, by paired bootstrap
    p_value: float  # two-sided, by approximate randomisation


def f1_interval(pairs: Sequence[Pair], seed: int = 0) -> tuple[float, float]:
    """The 95% percentile interval of micro F1, drawing documents with replacement."""
    return _middle(_f1(_resampled_totals(_counts(pairs), np.random.default_rng(seed))))


def paired_test(first: Sequence[Pair], second: Sequence[Pair], seed: int = 0) -> Comparison:
    """Compare two systems, each paired with the same gold documents in the same order."""
    if [gold for gold, _ in first] != [gold for gold, _ in second]:
        raise ValueError("the two systems must be paired with the same gold documents")
    rng = np.random.default_rng(seed)
    a, b = _counts(first), _counts(second)
    total_a, total_b = a.sum(axis=0), b.sum(axis=0)
    difference = float(_f1(total_a) - _f1(total_b))
    totals = _resampled_totals(np.hstack([a, b]), rng)

    # If the systems are alike, swapping their outputs on any documents changes nothing.
    rows, repeats = np.unique(b - a, axis=0, return_counts=True)
    moved = np.vstack([rng.binomial(repeats, 0.5, (n, len(rows))) @ rows for n in _blocks(rows)])
    swapped = _f1(total_a + moved) - _f1(total_b - moved)
    as_large = np.count_nonzero(np.abs(swapped) >= abs(difference) - 1e-9)
    interval = _middle(_f1(totals[:, :2]) - _f1(totals[:, 2:]))
    return Comparison(difference, interval, float((as_large + 1) / (SAMPLES + 1)))


def _counts(pairs: Sequence[Pair]) -> np.ndarray:
    """[documents, 2]: F1's numerator, 2 x correct, and its denominator, gold + predicted."""
    labels = ((by_label(gold).keys(), by_label(found).keys()) for gold, found in pairs)
    rows = [(2 * len(gold & found), len(gold) + len(found)) for gold, found in labels]
    return np.array(rows or [(0, 0)], dtype=np.int64)


def _resampled_totals(counts: np.ndarray, rng: np.random.Generator) -> np.ndarray:
    """[SAMPLES, columns]. Documents with equal counts are drawn as one, so size costs little."""
    rows, repeats = np.unique(counts, axis=0, return_counts=True)
    shares = repeats / len(counts)
    return np.vstack([rng.multinomial(len(counts), shares, n) @ rows for n in _blocks(rows)])


def _blocks(rows: np.ndarray) -> Iterator[int]:
    size = max(1, _CELLS // len(rows))
    return (min(size, SAMPLES - done) for done in range(0, SAMPLES, size))


def _f1(totals: np.ndarray) -> np.ndarray:
    return 100 * totals[..., 0] / np.maximum(totals[..., 1], 1)


def _middle(values: np.ndarray) -> tuple[float, float]:
    low, high = np.percentile(values, [2.5, 97.5])
    return float(low), float(high)
