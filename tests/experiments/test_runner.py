import multiprocessing
from dataclasses import replace

import pytest

from experiments import runner
from experiments.runner import Job, run
from rnnner import RnnnerError
from tests.experiments.jobs import note


@pytest.fixture
def log(tmp_path):
    return tmp_path / "log"


def job(log, word, cost=1.0):
    return Job(word, note, {"log": str(log), "word": word}, "data", cost)


def test_runs_longest_first_once_each_and_answers_in_order(log, tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("OPENBLAS_NUM_THREADS", "8")
    jobs = [job(log, "short", 1), job(log, "long", 9), job(log, "short", 1)]
    results = run(jobs, 1, tmp_path / "runs")
    assert [result["word"] for result in results] == ["short", "long", "short"]
    assert results[0]["threads"] == "1"
    assert "[2/2] short" in capsys.readouterr().err
    assert run(jobs, 1, tmp_path / "runs") == results
    assert log.read_text().split() == ["long", "short"]


def test_settings_data_and_code_each_change_the_key(log, monkeypatch):
    first = job(log, "a")
    keys = {first.key, job(log, "b").key, replace(first, data="other").key}
    assert replace(first, name="renamed", cost=5).key == first.key
    monkeypatch.setattr(runner, "_code", lambda module: ["edited"])
    assert len(keys | {job(log, "a").key}) == 4


def test_a_damaged_result_is_run_again(log, tmp_path):
    job(log, "a").path(tmp_path).write_text('{"word": ')
    assert run([job(log, "a")], 1, tmp_path)[0]["word"] == "a"


def test_a_failure_loses_no_other_run(log, tmp_path):
    with pytest.raises(RnnnerError, match="1 of 2 runs failed.*fail: as asked"):
        run([job(log, "fail", 9), job(log, "fine")], 2, tmp_path)
    assert [path.name for path in tmp_path.glob("*.json")] == [job(log, "fine").path(tmp_path).name]


def test_an_interrupted_batch_stops_its_workers_and_resumes(log, tmp_path, monkeypatch):
    def interrupt_after_one(line):
        if line.startswith("[1/"):
            raise KeyboardInterrupt

    jobs = [job(log, "quick", 9), job(log, "wait")]
    before = set(multiprocessing.active_children())
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(runner, "_say", interrupt_after_one)
        run(jobs, 1, tmp_path)
    assert set(multiprocessing.active_children()) <= before

    (tmp_path / "log.go").touch()
    assert [result["word"] for result in run(jobs, 1, tmp_path)] == ["quick", "wait"]
    assert log.read_text().split().count("quick") == 1
