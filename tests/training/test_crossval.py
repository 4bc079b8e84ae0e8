import json
from itertools import product

import pytest
from click.testing import CliRunner

import rnnner
from rnnner.cli.main import main
from rnnner.training import crossval
from tests.scoring.marked import marked

CORPUS = [
    marked(f"The {who} had [{disease}|{kind}] {when}.", str(i))
    for i, (who, (disease, kind), when) in enumerate(
        product(
            ["boy", "girl", "nurse", "farmer"],
            [("gout", "A"), ("asthma", "A"), ("lung cancer", "B")],
            ["twice", "again", "in May"],
        )
    )
]
RECIPE = "--recipe paper --vectors random --hidden 16 --epochs 8 --rate 0.5"


def run(line):
    return CliRunner().invoke(main, line.split(), catch_exceptions=False)


@pytest.fixture(autouse=True)
def corpus(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    rnnner.write(CORPUS, "corpus.jsonl")


def test_no_model_sees_its_fold_even_to_choose_an_epoch(monkeypatch):
    seen = []

    def train(documents, dev, config):
        assert dev and not set(documents) & set(dev)
        seen.append({*documents, *dev})
        return rnnner.train(documents, dev, config)

    monkeypatch.setattr(crossval, "train", train)
    config = rnnner.Config.paper(word_init="random", hidden=16, epochs=1)
    folds = list(crossval.cross_validate([*CORPUS, CORPUS[0]], 3, config))
    assert sum(map(len, folds)) == len(CORPUS) + 1
    for known, pairs in zip(seen, folds, strict=True):
        assert known == set(CORPUS) - {gold for gold, _ in pairs}


def test_it_learns_and_the_written_folds_give_its_score(tmp_path):
    line = f"corpus crossval corpus.jsonl --folds 3 --untyped {RECIPE}"
    report = json.loads(run(f"{line} -o out --json").stdout)
    assert report["f1"] > 90 and list(report["by_type"]) == ["Disease"]
    assert [fold["documents"] for fold in report["folds"]] == [12, 12, 12]
    assert sorted(path.name for path in tmp_path.glob("out/*")) == [
        f"fold-{i}.jsonl" for i in "123"
    ]
    assert all(m.score for document in rnnner.read("out") for m in document.mentions)
    again = json.loads(run("evaluate corpus.jsonl out --untyped --json").stdout)
    assert again["by_type"] == report["by_type"]
    edited = tmp_path / "out/fold-2.jsonl"
    edited.write_text(edited.read_text() + "\n")
    refused = run(f"{line} -o out")
    assert refused.exit_code and "fold-2.jsonl" in refused.stderr and "fold 1" not in refused.stderr
    assert "a fold of another run" in run(f"{line} -o out --folds 2").stderr
    repeated = run(f"{line} -o out --overwrite")
    assert f"Mean F1 of the folds: {report['mean_f1']:.2f}" in repeated.stdout


@pytest.mark.parametrize(
    ("documents", "message"),
    [
        (CORPUS[:1], "cannot split 1 distinct documents"),
        (CORPUS[:2], "fold 1: too few documents"),
        ([marked("None.")], "holds no annotated mentions"),
    ],
)
def test_too_little_data(documents, message):
    rnnner.write(documents, "small.jsonl")
    result = run(f"corpus crossval small.jsonl --folds 2 {RECIPE}")
    assert result.exit_code == 1 and message in result.stderr
