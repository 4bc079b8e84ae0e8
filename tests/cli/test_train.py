import signal
import subprocess
import sys
from dataclasses import replace

import pytest
from click.testing import CliRunner

import rnnner
from rnnner.cli import main
from rnnner.cli.options.recipe import Recipe
from tests.model import toy
from tests.scoring.marked import marked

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


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_saves_the_best_model_so_far_and_the_run_can_go_on(number):
    recipe = "--recipe paper --vectors random --hidden 12 --rate 0.3"
    arguments = f"-m rnnner train diseases.pubtator -o m --epochs 999999 {recipe}".split()
    with subprocess.Popen(
        [sys.executable, *arguments],
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        next(line for line in process.stderr if line.startswith("epoch 20 "))
        process.send_signal(number)
        assert "saved the best model so far" in process.stderr.read()
    assert process.returncode == 128 + number
    stopped = rnnner.load("m")
    assert [m.text for m in stopped.tag("On gout")] == ["gout"]
    assert "recipe: paper" in run("train diseases.pubtator --init m --epochs 2 -o n").stderr
    assert rnnner.load("n").config == replace(stopped.config, epochs=2)


def test_the_vectors_coverage_is_reported(tmp_path):
    rnnner.write([marked("The [gout] and [zorbosis], the end")], "one.jsonl")
    (tmp_path / "few.vec").write_text("2 2\nthe 1 2\ngout 3 1\n")
    for recipe in "paper", "modern":
        result = run(f"train one.jsonl --vectors few.vec --recipe {recipe} --epochs 1 -o m")
        assert "cover 50.0% of the training words, and 50.0% of those in mentions" in result.stderr


def test_the_model_is_saved_although_nobody_reads_the_messages():
    arguments = f"-m rnnner train diseases.pubtator -o m --epochs 3 {QUICK}".split()
    pipe = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen([sys.executable, *arguments], **pipe) as process:
        process.stdout.close()
    assert process.returncode == 0 and rnnner.load("m").types == ("Disease",)
