import json

import pytest

from experiments.bench import page, timing
from experiments.fingerprint import ROOT
from experiments.tables.report import RESULTS


def test_a_ratio_is_taken_within_each_round_so_that_drift_cancels():
    spread = timing.ratio([2, 30, 8], [1, 10, 2])
    assert spread == {"median": 3, "least": 2, "most": 4}
    assert page.times(spread) == "3.00× (2.00 to 4.00)"


def test_a_new_process_does_not_inherit_our_peak_memory(monkeypatch):
    monkeypatch.chdir(ROOT)
    ballast = b"x" * 300_000_000
    assert 10 < timing.in_new_process(timing.__name__, "peak_megabytes()") < len(ballast) / 2e6


@pytest.mark.parametrize("part", page._WRITERS)
def test_the_page_shows_the_stored_figures(part):
    block = page.sections(json.loads((RESULTS / "bench.json").read_text()))[part]
    assert block in (ROOT / "docs/performance.md").read_text("utf-8")
