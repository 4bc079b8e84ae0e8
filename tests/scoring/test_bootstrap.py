from itertools import product

import numpy as np
import pytest

from rnnner.scoring.bootstrap import f1_interval, paired_test
from rnnner.scoring.metrics import score_pairs
from tests.scoring.marked import marked


def system(found, size=4):
    """Document i has `size` gold mentions, of which the system finds found[i]."""
    return [(marked("[a] " * size), marked("[a] " * n + "a " * (size - n))) for n in found]


def test_interval_matches_a_plain_bootstrap():
    rng = np.random.default_rng(1)
    found = rng.integers(0, 5, 60)
    totals = rng.choice(found, (20_000, 60)).sum(axis=1)
    expected = np.percentile(200 * totals / (totals + 240), [2.5, 97.5])
    assert f1_interval(system(found)) == pytest.approx(expected, abs=0.5)
    assert f1_interval(system(found)) == f1_interval(system(found))


def test_the_unit_is_the_document():
    assert f1_interval(system([0, 50], size=50)) == (0, 100)
    assert f1_interval([]) == (0, 0)


def test_p_value_matches_enumeration_of_every_swap():
    a, b = system([4, 4, 3, 4, 2, 3, 4, 1]), system([2, 3, 3, 2, 3, 1, 3, 1])
    gaps = []
    for swaps in product([False, True], repeat=len(a)):
        first, second = zip(*((y, x) if swap else (x, y) for x, y, swap in zip(a, b, swaps)))
        gaps.append(score_pairs(first).f1 - score_pairs(second).f1)
    result = paired_test(a, b)
    assert result.difference == pytest.approx(gaps[0])
    assert result.p_value == pytest.approx(np.mean(np.abs(gaps) >= gaps[0] - 1e-9), abs=0.015)
    assert result.interval[0] < result.difference < result.interval[1]


def test_a_system_does_not_differ_from_itself():
    a = system([4, 0, 2, 3])
    assert paired_test(a, a) == (0, (0, 0), 1)
    with pytest.raises(ValueError, match="same gold"):
        paired_test(a, a[1:])
