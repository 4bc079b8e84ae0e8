import numpy as np
import pytest
from click.testing import CliRunner

from experiments import runner
from experiments.tables import networks, report, right_context
from experiments.tables.__main__ import main
from experiments.tables.build import build
from experiments.tables.leakage import documents
from experiments.tables.left_only import LeftToRight
from experiments.tables.neural import train_and_score
from experiments.tables.predictions import pack, unpack
from experiments.tables.rows import MEANS, METRICS
from rnnner import Config, evaluate, train
from rnnner.model import network
from tests.model import toy


def settings(job):
    return {
        name: value for name, value in job.settings.items() if name not in ("corpus", "vectors")
    }


def test_each_row_is_its_own_configuration_of_the_papers_recipe(mirror):
    jobs = {
        (number, row.task, row.model, seed): job
        for number in (3, 4, 5, 6)
        for row in networks.rows(number, 2)
        for seed, job in enumerate(row.jobs)
    }
    assert len({job.key for job in jobs.values()}) == 2 * (8 + 16 + 4 + 8)
    configs = {name: Config.paper(**settings(job)) for name, job in jobs.items()}
    assert configs[4, "B", "Bi-GRU+WE+CE", 1] == Config.paper(
        encoder="gru", features="we+ce", seed=1
    )
    assert configs[5, "A", "NN+WE", 0] == Config.paper(encoder="nn", freeze_words=True)
    assert configs[6, "A", "Bi-LSTM+ZV", 0] == Config.paper(word_init="zero")
    assert jobs[4, "B", "NN+WE", 0].settings["corpus"] == "paper-b"
    on_vectors = {(n, model) for (n, _, model, _), job in jobs.items() if "vectors" in job.settings}
    assert {n for n, _ in on_vectors} == {4, 5} and len(on_vectors) == 8 + 4


def test_a_short_real_run_learns_and_keeps_its_predictions(mirror):
    run = train_and_score("paper-a", "paper", encoder="nn", features="we", seed=1, epochs=2)
    gold = documents("A", "test")
    assert run["test"]["f1"] > 40
    assert evaluate(gold, unpack(run["predictions"]["test"], gold)).as_dict() == run["test"]
    assert run["curve"][run["epoch"] - 1]["dev_f1"] == pytest.approx(run["dev"]["f1"])
    assert run["predictions"]["test, training"] != run["predictions"]["test"]


def test_every_table_is_built_from_one_batch_of_runs(mirror, monkeypatch):
    """The window networks find nothing, and every other system finds everything."""
    batches = []

    def pretend(job):
        task = "B" if job.settings["corpus"] == "paper-b" else "A"
        found = job.settings.get("encoder") != "nn"
        scores = dict.fromkeys((*METRICS, *MEANS, "macro_f1"), 100.0 * found)
        gold = {split: documents(task, split) for split in ("dev", "test")}
        return {
            **{"key": job.key, "seed": job.settings.get("seed", 0), "dev": scores, "test": scores},
            **{"epoch": 1, "curve": [{}] * (3 if found else 2), "config": {"patience": 2}},
            "predictions": {s: pack(d) if found else [[]] * len(d) for s, d in gold.items()},
        }

    def run(jobs, processes, folder):
        batches.append({job.key for job in jobs})
        return list(map(pretend, jobs))

    monkeypatch.setattr(runner, "run", run)
    reports = {r.name: r for r in build(["3", "4", "5", "6", "7", "claims", "right-context"], 2, 1)}

    twins = sum(row["model"].endswith("left only") for row in reports["right-context"].data["rows"])
    assert twins == 2 * len(right_context.MODELS)
    assert [len(batch) for batch in batches] == [2 * (36 + twins) + 5]  # with Table 7's baselines
    rows = reports["table4"].data["rows"]
    assert (rows[3]["task"], rows[3]["model"]) == ("A", "Bi-LSTM+WE")
    assert [run["seed"] for run in rows[3]["runs"]] == [0, 1]
    assert reports["table7"].data["rows"][0] == rows[3]
    assert "BANNER (published)" in reports["table7"].markdown
    assert all("25-d CBOW" in reports[f"table{n}"].markdown for n in (4, 5, 7))

    evidence = reports["claims"].data
    verdicts = {(c["claim"], c["task"]): c["mean"]["verdict"] for c in evidence["claims"]}
    assert verdicts["RNNs beat the window network", "B"] == "for"
    assert verdicts["WE alone beats WE+CE", "A"] == "undecided"
    assert {r["model"][:3] for r in evidence["under"] + evidence["cut_short"]} == {"NN+"}
    assert evidence["failures"]["A"][0]["total"] == 0


def test_table2_has_the_papers_counts(mirror, monkeypatch, tmp_path):
    monkeypatch.setattr(report, "RESULTS", tmp_path)
    result = CliRunner().invoke(main, ["2"])
    assert result.exit_code == 0
    assert result.stdout == (tmp_path / "table2.md").read_text() + "\n"
    assert result.stdout.count("5,148 / 791 / 961") == result.stdout.count("5,661 / 939 / 961") == 2


def test_a_left_only_network_learns_nothing_from_the_right(monkeypatch):
    config = Config.paper(encoder="rnn", word_init="random", hidden=8, epochs=2)
    monkeypatch.setattr(network, "Recurrent", LeftToRight)
    left, right = np.split(train(toy.corpus(), None, config)._model.network.output.W.value, 2)
    assert left.all() and not right.any()
