import re

import pytest
from click.testing import CliRunner

from rnnner.cli import main
from rnnner.nn import CELLS
from rnnner.nn.layers import linear


def run(*names):
    return CliRunner().invoke(main, ["gradcheck", *names])


def checked(result):
    return list(dict.fromkeys(line[:22].strip() for line in result.stdout.splitlines()[:-1]))


def test_with_no_name_everything_is_checked():
    result = run()
    assert result.exit_code == 0
    assert "network lstm we+ce     encoder.W_right" in result.stdout
    assert {"charcnn", "ranker", "name-encoder", "network modern"} < set(checked(result))


def test_names_choose_the_checks_and_a_broken_cell_stops_no_other(monkeypatch):
    monkeypatch.setitem(CELLS, "broken", "no_such_cell")
    assert checked(run("lstm", "CRF", "lstm")) == ["lstm", "crf bio", "crf bioes"]
    assert checked(run("network gru")) == [f"network gru {f}" for f in ("we", "ce", "we+ce")]
    assert "the cell 'broken' is not installed" in run("broken").stderr


@pytest.mark.parametrize("name", ["lst", ""])
def test_an_unknown_name_is_refused_before_anything_runs(name):
    result = run("lstm", name)
    assert (result.exit_code, result.stdout) == (1, "")
    assert f"no check named {name!r}; choose from embedding, charcnn" in result.stderr


def test_a_failure_gives_the_parameter_the_entry_and_both_values(monkeypatch):
    monkeypatch.setattr(linear, "sum_rows", lambda dy: dy.sum(axis=0) * [1, 1, 2, 1])
    result = run("linear")
    assert result.exit_code == 1 and "1 of 3 gradients are wrong" in result.stderr
    pattern = r"FAILED at b\[0, 2\]: backward gives (\S+), central differences give (\S+)"
    ((grad, slope),) = re.findall(pattern, result.stdout)
    assert float(grad) == pytest.approx(2 * float(slope))
