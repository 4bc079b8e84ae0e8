import random

import pytest

from experiments.tables import averaging


def test_every_micro_average_fits_and_few_other_figures_do():
    rng = random.Random(0)
    for _ in range(200):
        gold, predicted, correct = (
            rng.randint(850, 1000),
            rng.randint(700, 999),
            rng.randint(1, 700),
        )
        pair = round(100 * correct / predicted, 2), round(100 * correct / gold, 2)
        assert averaging.recall_fits(pair[1], gold) and averaging.pair_fits(pair, [gold])
    assert sum(averaging.recall_fits(n / 100, 954) for n in range(10_000)) == 954
    assert averaging.pair_fits((50.0, 25.0), [4]) and not averaging.pair_fits((51.0, 25.0), [4])


def test_the_evidence_from_the_authors_files(mirror):
    found = averaging.evidence()
    typed = [output for output in found["outputs"] if output["task"] == "B"]
    assert [o["f1"] for o in typed] == pytest.approx([70.0, 68.0, 69.8, 70.3], abs=0.06)
    assert [o["f1_of_means"] for o in typed] == pytest.approx([60.7, 61.9, 62.0, 66.5], abs=0.06)
    a, b = found["whole_numbers"].values()
    assert (a["best_count"], a["fit_best_count"], a["recalls"]) == (954, 8, 9)
    assert (b["fit_test_mentions"], b["recalls"]) == (1, 12)
