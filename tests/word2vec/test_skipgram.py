import numpy as np
import pytest

from rnnner.word2vec.skipgram import BREAK, Windows, train_windows

WORDS = np.array([0, 1, 2, 1, BREAK, 3, BREAK, 4, 5, 0], np.int32)
REACH = np.array([3, 1, 2, 3, 3, 3, 1, 3, 1, 3], np.int32)


def setting(k, rate, dtype=np.float64):
    rng = np.random.default_rng(k)
    tables = rng.normal(0, 0.4, (2, 7, 32)).astype(dtype)
    negatives = rng.integers(7, size=(len(WORDS), k), dtype=np.int32)  # repeats, and the centre
    return tables, Windows(WORDS, REACH, negatives, np.full(len(WORDS), rate, dtype))


def loss(tables, windows):
    """Pair by pair, as in word2vec."""
    total = 0.0
    for t, centre in enumerate(WORDS):
        for u, word in enumerate(WORDS):
            near = windows.nearest <= abs(t - u) <= REACH[t] and np.sign(u - t) in windows.sides
            if near and BREAK not in WORDS[min(t, u) : max(t, u) + 1]:
                z = tables[1] @ tables[0][word]
                noise = windows.negatives[t][windows.negatives[t] != centre]
                total += np.logaddexp(0, -z[centre]) + np.logaddexp(0, z[noise]).sum()
    return total


@pytest.mark.parametrize(
    ("k", "part"),
    [
        (1, {}),
        (5, {}),
        (13, {}),
        (5, {"nearest": 2}),
        (5, {"sides": (1, 1)}),
        (5, {"sides": (-1, -1)}),
    ],
)
def test_the_step_is_the_gradient_by_finite_differences(k, part):
    rate, h = 1e-8, 1e-5
    tables, windows = setting(k, rate)
    windows = windows._replace(**part)
    numeric = np.zeros_like(tables)
    for index in np.ndindex(tables.shape):
        nudge = np.zeros_like(tables)
        nudge[index] = h
        numeric[index] = (loss(tables + nudge, windows) - loss(tables - nudge, windows)) / (2 * h)
    after = tables.copy()
    train_windows(after[0], after[1], windows)
    np.testing.assert_allclose((tables - after) / rate, numeric, atol=2e-5)


def test_float32_follows_float64():
    results = []
    for dtype in np.float32, np.float64:
        tables, windows = setting(5, 0.05, dtype)
        train_windows(tables[0], tables[1], windows)
        results.append(tables)
    np.testing.assert_allclose(*results, atol=1e-5)


def test_rows_that_end_inside_a_register_are_refused():
    tables, windows = setting(5, 0.05)
    with pytest.raises(ValueError, match="multiple of 16"):
        train_windows(tables[0, :, :20].copy(), tables[1, :, :20].copy(), windows)
