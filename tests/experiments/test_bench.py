import json

import pytest

from experiments.bench import page, timing
from experiments.bench.pipeline import negation_f1
from experiments.fingerprint import ROOT
from experiments.tables.report import RESULTS
from rnnner import Document, Mention


def test_a_ratio_is_taken_within_each_round_so_that_drift_cancels():
    spread = timing.ratio([2, 30, 8], [1, 10, 2])
    assert spread == {"median": 3, "least": 2, "most": 4}
    assert page.times(spread) == "3.00× (2.00 to 4.00)"


def test_a_new_process_does_not_inherit_our_peak_memory(monkeypatch):
    monkeypatch.chdir(ROOT)
    ballast = b"x" * 300_000_000
    assert 10 < timing.in_new_process(timing.__name__, "peak_megabytes()") < len(ballast) / 2e6


def test_the_page_shows_the_stored_figures():
    blocks = page.sections(json.loads((RESULTS / "bench.json").read_text()))
    text = (ROOT / "docs/performance.md").read_text("utf-8")
    assert blocks and [part for part, block in blocks.items() if block not in text] == []


def test_negation_is_scored_on_the_mentions_that_every_side_found():
    def note(*labels):
        spans = [Mention(k, k + 1, "x", "D", assertion=a) for k, a in enumerate(labels) if a]
        return [Document("", "xxx", tuple(spans))]

    gold = note("negated", "affirmed", "negated")
    found = {"a": note("negated", "affirmed", None), "b": note("negated", "negated", "negated")}
    assert negation_f1(gold, found) == (1, {"a": 100, "b": pytest.approx(200 / 3)})
