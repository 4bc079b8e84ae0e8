import signal
import subprocess
import sys

import pytest
from click.testing import CliRunner

import rnnner
from rnnner.cli import main
from rnnner.cli.options.recipe import Recipe
from tests.model import toy

QUICK = "--vectors random --hidden 12 --batch-size 2 --rate 0.02"


@pytest.fixture(autouse=True)
def corpus(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    rnnner.write(toy.corpus(), "diseases.pubtator")
    rnnner.write(toy.corpus(Drug=toy.DRUGS), "drugs.jsonl")
    rnnner.write(toy.corpus()[:1], "bare.jsonl")


def run(arguments):
    return CliRunner().invoke(main, arguments.split(), catch_exceptions=False)


def test_several_corpora_train_one_model_and_it_can_be_fine_tuned():
    result = run(f"train diseases.pubtator drugs.jsonl --dev diseases.pubtator -o m {QUICK}")
    assert result.exit_code == 0 and result.stdout == ""
    assert "dev F1 100.00  (best)" in result.stderr
    assert rnnner.load("m").types == ("Disease", "Drug")
    assert run("train drugs.jsonl diseases.pubtator --types Drug --init m -o n").exit_code == 0
    assert rnnner.load("n").types == ("Drug",)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("bare.jsonl -o m", "bare.jsonl: holds no annotated mentions"),
        ("drugs.jsonl -o drugs.jsonl", "drugs.jsonl"),
        ("drugs.jsonl -o absent/m", "absent is not a folder"),
        ("drugs.jsonl -o m --epochs 0", "epochs must be at least 1"),
        ("drugs.jsonl -o m --vectors absent.vec", "absent.vec"),
        ("drugs.jsonl -o m --init general --encoder gru", "--init brings its own network"),
    ],
)
def test_a_mistake_is_refused_before_training(arguments, message):
    result = run(f"train {arguments}")
    assert result.exit_code != 0 and message in result.stderr.splitlines()[-1]
    assert "epoch 1" not in result.stderr


@pytest.mark.parametrize(
    ("init", "dev", "warned"),
    [
        ("general", "ncbi:dev", True),
        ("ncbi", "paper-a", True),
        ("general", "ncbi:test", False),
        ("general", "mine.pubtator", False),
        ("my.rnnner", "ncbi:dev", False),
        (None, "ncbi:dev", False),  # the default vectors have learned no label
    ],
)
def test_scoring_on_what_the_bundled_weights_have_seen_is_warned_of(caplog, init, dev, warned):
    Recipe(None, {}, None, None, init).warn_if_seen([dev])
    assert (f"{dev}: scores on it will be too high" in caplog.text) == warned


def test_help_shows_the_defaults_of_each_recipe():
    shown = " ".join(run("train --help").stdout.split()).replace("- ", "-")
    assert f"0.05 for paper, {rnnner.Config.fine_tuning().rate} for fine-tuning]" in shown


def test_ctrl_c_saves_the_best_model_so_far():
    arguments = f"-m rnnner train diseases.pubtator -o m --epochs 999999 {QUICK}".split()
    with subprocess.Popen(
        [sys.executable, *arguments],
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        next(line for line in process.stderr if line.startswith("epoch 20 "))
        process.send_signal(signal.SIGINT)
        assert "saved the best model so far" in process.stderr.read()
    assert process.returncode == 130
    assert [m.text for m in rnnner.load("m").tag("On gout")] == ["gout"]
