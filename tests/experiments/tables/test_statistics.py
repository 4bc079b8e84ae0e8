import json

import numpy as np
import pytest
from scipy import stats

from experiments.tables import claims, contrasts, leakage
from experiments.tables.exports import tables_of
from experiments.tables.neural import mask, vocabularies
from experiments.tables.predictions import pack, unpack
from experiments.tables.published import SAHU_ANAND
from experiments.tables.report import Report
from experiments.tables.rows import MEANS, METRICS, Row, score_tables
from rnnner import Document, Mention
from rnnner.formats.vectors import Vectors


def row(scores, paper=80.0):
    runs = [dict.fromkeys(("dev", "test"), dict.fromkeys(METRICS, score)) for score in scores]
    return Row("A", "Net", {"test": (None, None, paper)}, runs=runs)


def test_published_figures_were_copied_consistently():
    for rows in SAHU_ANAND.values():
        for precision, recall, f1 in (figures for splits in rows.values() for figures in splits):
            assert 2 * precision * recall / (precision + recall) == pytest.approx(f1, abs=0.035)


def test_a_row_shows_mean_deviation_and_difference():
    assert "| 79.00 ± 1.00 | – / – / 80.00" in score_tables([row([78.0, 79.0, 80.0])])[1]
    assert "-1.00" in score_tables([row([78.0, 79.0, 80.0])])[1]
    assert "±" not in score_tables([row([78.0])])[1]


def test_outliers_are_more_than_the_limits_away():
    rows = [row([score]) for score in (78.25, 78.5, 83.0, 83.25)]
    found = claims.outliers({3: rows}, like_for_like=True)
    assert [[r["lead"] for r in found[side]] for side in ("under", "over")] == [[-1.75], [3.25]]


def typed_row(model, micro, of_means):
    scores = dict.fromkeys((*METRICS, "macro_f1"), micro) | dict.fromkeys(MEANS, of_means)
    return Row("B", model, {"test": (61.0, 59.0, 60.0)}, runs=[{"dev": scores, "test": scores}] * 2)


def test_task_b_meets_the_paper_on_the_f_of_means_and_keeps_micro_f1():
    rows = [typed_row("Net", micro=70.0, of_means=58.0)]
    first, _, other, _ = tables_of(score_tables(rows))
    assert "Micro F1" not in first.header
    cells = dict(zip(first.header + other.header, first.rows[0] + other.rows[0]))
    assert (cells["F of means"], cells["Micro F1"]) == ("58.00 ± 0.00", "70.00 ± 0.00")
    assert cells["F of means − published"] == "-2.00"
    (under,) = claims.outliers({3: rows}, like_for_like=True)["under"]
    (over,) = claims.outliers({3: rows}, like_for_like=False)["over"]
    assert (under["lead"], under["micro_lead"], over["lead"]) == (-2, 10, 10)


def test_a_claim_is_judged_on_both_measures(monkeypatch):
    pair = typed_row("Better", micro=70.0, of_means=58.0), typed_row("Worse", 69.0, 61.0)
    monkeypatch.setattr(contrasts, "contrasts", lambda _: [contrasts.Contrast("Claim", *pair)])
    (found,) = contrasts.evidence({5: []})
    assert (found["mean"]["difference"], found["mean"]["verdict"]) == (1, "for")
    assert found["mean"]["like_for_like"]["difference"] == -3
    assert "| -3.00 | -3.00 to -3.00 | against  | +1.00, for |" in contrasts.blocks([found])[2]


def test_the_interval_is_welchs():
    a, b = [80.3, 80.0, 82.0], [77.1, 77.5, 77.2]
    expected = stats.ttest_ind(a, b, equal_var=False).confidence_interval()
    assert contrasts.difference(a, b)["interval"] == pytest.approx(list(expected))


@pytest.mark.parametrize(
    "a, b, verdict",
    [
        ([9, 9.1, 9.2], [1, 1.1, 1.2], "for"),
        ([1, 1.1, 1.2], [9, 9.1, 9.2], "against"),
        ([1, 5, 9], [2, 4, 6], "undecided"),
        ([1, 1], [1, 1], "undecided"),
        ([9], [1], "undecided"),
    ],
)
def test_verdicts(a, b, verdict):
    assert contrasts.difference(a, b)["verdict"] == verdict


def test_leakage_is_the_score_without_the_suspect_sentences():
    texts = ["flu again", "flu category= x", "flu is new"]
    gold = [Document(str(i), t, (Mention(0, 3, "flu", "D"),)) for i, t in enumerate(texts)]
    dropped = leakage.suspects(gold, [Document("t", "Flu again")])
    assert dropped == {"shared": {0}, "markup": {1}}

    only_first = [pack(gold)[0], [], []]
    predictions = {"test": only_first, "test, training": pack(gold)}
    measured = Row("A", "Net", {}, runs=[{"test": {"f1": 50.0}, "predictions": predictions}])
    expected = {"shared": -50, "markup": 100 * 2 / 3 - 50, "training": 50}
    assert leakage.changes(measured, "test", gold, dropped) == pytest.approx(expected)
    assert unpack(pack(gold), gold) == gold


def test_masking_keeps_offsets_and_the_words_of_the_vocabulary():
    training = [Document("1", "rare flu", tokens=(((0, 4), (5, 8)),))]
    vectors = Vectors(["pox", "x9"], np.array([[-0.1, 0.2], [0.3, 0.9]], np.float32))
    held_out = Document("2", "Rare pox x9", tokens=(((0, 4), (5, 8), (9, 11)),))
    masked = {
        name: mask(held_out, words).text.replace("\ufffd", "?")
        for name, words in vocabularies(training, vectors).items()
    }
    assert masked == {"training and PubMed": "Rare pox ??", "training": "Rare ??? ??"}


def test_a_saved_report_reads_back(tmp_path):
    data = {
        "rows": [{"runs": [{"dev": {"f1": 1.5}, "curve": [{"a": []}]}], "paper": {}}],
        "é": None,
    }
    Report("t", ["# Title", "text"], data).save(tmp_path)
    assert json.loads((tmp_path / "t.json").read_bytes()) == data
    assert (tmp_path / "t.md").read_text() == "# Title\n\ntext\n"
