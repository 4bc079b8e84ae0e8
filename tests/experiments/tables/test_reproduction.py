"""The command, with a pretended runner: what it overwrites, and what it says of the figures."""

import csv
import json
import subprocess

import pytest
from click.testing import CliRunner

from experiments import runner
from experiments.tables import claims, networks, report, reproduction
from experiments.tables.__main__ import main
from experiments.tables.rows import MEANS, METRICS, Row
from rnnner import RnnnerError


@pytest.fixture
def tables(monkeypatch, tmp_path):
    """Run the command into `tmp_path`. Each run scores `base` plus its seed."""
    monkeypatch.setattr(report, "RESULTS", tmp_path)
    monkeypatch.setattr(networks, "_data", lambda corpus, vectors: f"{corpus} {vectors}")

    def invoke(line, base=70.0):
        def pretend(job):
            scores = dict.fromkeys((*METRICS, *MEANS, "macro_f1"), base + job.settings["seed"])
            return {"key": job.key, "dev": scores, "test": scores, **job.settings}

        monkeypatch.setattr(runner, "run", lambda jobs, *_: list(map(pretend, jobs)))
        result = CliRunner().invoke(main, line.split(), catch_exceptions=False)
        assert result.exit_code == 0, result.output
        return result

    return invoke


def line_of(result, model):
    compared = result.stdout.partition("## Fresh figures")[2]
    line = next(line for line in compared.split("\n") if model in line)
    return [cell.strip() for cell in line.split("|")[5:-1]]


def test_each_quick_look_stands_beside_the_committed_figures(tables, tmp_path):
    assert "Fresh" not in tables("3").stdout
    git = ["git", "-C", tmp_path, "-c", "user.name=a", "-c", "user.email=a@example.org"]
    for arguments in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "Results"]):
        subprocess.run([*git, *arguments], check=True, capture_output=True)

    for base, cells in [
        (60.0, ["-11.00", "OUTSIDE the seeds' spread"]),
        (72.0, ["+1.00", "within the seeds' spread"]),
        (70.0, ["-1.00", "identical"]),
    ]:
        result = tables("3 --seeds 1", base)
        assert line_of(result, "NN+CE") == [f"{base:.2f} (1 run)", "71.00 ± 1.00 (3 runs)", *cells]
        assert "beside the committed table3.json" in result.stdout
        assert "will overwrite table3" in result.stderr and "git restore" in result.stderr
    assert "one seed" in (tmp_path / "table3.md").read_text("utf-8")
    assert "Fresh" not in (tmp_path / "table3.md").read_text("utf-8")


def test_outside_git_the_reference_is_the_file_overwritten(tables):
    tables("5")
    result = tables("5 --seeds 1", base=71.0)
    assert "beside the previous table5.json" in result.stdout
    assert line_of(result, "NN+WE")[1:3] == ["71.00 ± 1.00 (3 runs)", "+0.00"]


def test_results_with_the_50d_vectors_are_kept_apart(tables, tmp_path):
    tables("4")
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    result = tables("4 --vectors paper-50d", base=72.0)
    assert {path: path.read_bytes() for path in before} == before
    assert line_of(result, "NN+WE")[2] == "+2.00" and "verwr" not in result.stderr

    page = (tmp_path / "paper-50d/table4.md").read_text("utf-8")
    assert "`make table4 VECTORS=paper-50d`" in page and "25-d" not in page
    for folder, vectors in ((tmp_path, "paper"), (tmp_path / "paper-50d", "paper-50d")):
        rows = json.loads((folder / "table4.json").read_bytes())["rows"]
        assert {run["vectors"] for row in rows for run in row["runs"]} == {vectors}


def test_a_page_is_rewritten_from_its_recorded_runs(tables, tmp_path):
    page = tables("4 --seeds 2").stdout
    (tmp_path / "table4.md").unlink()
    assert tables("4 --rewrite", base=0.0).stdout == page
    assert (tmp_path / "table4.md").read_text("utf-8") + "\n" == page


def test_recorded_analyses_are_refused_beside_other_runs():
    row = Row("A", "Net", {"test": (None, None, 80.0)}, runs=[{"test": {"f1": 81.0}}])
    recorded = {"table": 3, "task": "A", "model": "Net", "lead": 1.0}
    claims.check_same_runs({3: [row]}, {"leakage": {"rows": [recorded]}})
    with pytest.raises(RnnnerError, match="table3.json holds other runs"):
        claims.check_same_runs({3: [row]}, {"leakage": {"rows": [recorded | {"lead": 2.0}]}})


def test_the_spread_is_pooled_and_needs_several_seeds():
    steady, wide = [70.0, 70.1, 70.2], [60.0, 63.0, 66.0]
    assert reproduction.verdict([72.0], steady, [steady]) == reproduction.OUTSIDE
    assert reproduction.verdict([72.0], steady, [steady, wide]) == reproduction.WITHIN
    assert reproduction.verdict([72.0], [70.0], [[70.0], wide]) is None


def test_chosen_rows_with_other_settings_are_kept_apart_beside_the_committed(tables, tmp_path):
    tables("4")
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    result = tables("4 --rows bi-lstm+we,A:NN+WE --set hidden=50,window=9", 72.0)
    assert {path: path.read_bytes() for path in before} == before
    assert line_of(result, "Bi-LSTM+WE")[1:3] == ["71.00 ± 1.00 (3 runs)", "+2.00"]
    (folder,) = (tmp_path / "variants").iterdir()
    assert {path.suffix for path in folder.iterdir()} == {".md", ".json", ".csv", ".tex"}
    rows = json.loads((folder / "table4.json").read_bytes())["rows"]
    names = [f"{row['task']} {row['model']}" for row in rows]
    assert names == ["A NN+WE", "A Bi-LSTM+WE", "B Bi-LSTM+WE"]
    assert {(run["hidden"], run["window"]) for row in rows for run in row["runs"]} == {(50, 9)}
    assert 'SET="hidden=50 window=9"' in (folder / "table4.md").read_text("utf-8")


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("4 --rows LSTM", "no row 'LSTM'; choose from NN+WE"),
        ("3 --rows Bi-LSTM+WE", "no row"),
        ("4 --set hiden=50", "no setting 'hiden'"),
        ("4 --set hidden", "name=value"),
        ("4 --set hidden=many", "hidden must be a whole number"),
        ("4 --set window=4", "window must be odd"),
        ("4 --set freeze_words=maybe", "must be True or False"),
        ("4 --rows Bi-GRU+WE --set window=9", "window would change none"),
        ("4 --set word_size=20", "word_size would change none"),
        ("claims --set hidden=50", "ROWS and SET are for"),
    ],
)
def test_a_mistake_in_rows_or_settings_is_one_line(tables, tmp_path, line, words):
    result = CliRunner().invoke(main, line.split(), catch_exceptions=False)
    assert result.exit_code and words in result.stderr and not list(tmp_path.iterdir())


def test_a_table_is_also_numbers_in_csv_and_rows_in_latex(tables, tmp_path):
    tables("4")
    records = list(csv.DictReader((tmp_path / "table4.csv").read_text("utf-8").splitlines()))
    ours = next(r for r in records if (r["Task"], r["Model"]) == ("B", "Bi-LSTM+WE"))
    names = "F of means", "F of means sd", "Published P", "Published F"
    assert [float(ours[name]) for name in names] == [71, 1, 68.97, 63.16]
    latex = (tmp_path / "table4.tex").read_text("ascii")
    assert r"71.00 $\pm$ 1.00 & 84.87 / 74.11 / 79.13 & $-$8.13 \\" in latex
    assert latex.count(r"\\") == len(records) + latex.count(r"\toprule")
