"""From a wrong answer, through the page, to the right one on the next run."""

import json

from click.testing import CliRunner

from rnnner.cli.main import main

TEXTS = [
    "Many had asthma and gout after long haul.",
    "We saw long haul in adults with asthma or gout.",
    "Both gout and asthma are common in long haul.",
]
NEW = "Patients with long haul often have gout and asthma."
LONG_HAUL, BRONCHITIS = "MESH:D000094024", "MESH:D001991"


def run(*arguments):
    result = CliRunner().invoke(main, arguments, catch_exceptions=False)
    assert result.exit_code == 0, result.stderr
    return result


def found(*options):
    mentions = json.loads(run("tag", "--text", NEW, "--link", *options).stdout)["mentions"]
    return {mention["text"]: mention.get("concept") for mention in mentions}


def test_a_mistake_is_corrected_once(anyone, tmp_path, monkeypatch):
    """The curator's corrections are arbitrary, so that no model can have them right already."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "notes.txt").write_text("\n".join(TEXTS))
    assert found() == {"gout": "MESH:D006073", "asthma": "MESH:D001249"}
    run("tag", "notes.txt", "--one-per-line", "--link", "-o", "page.html")
    anyone.visit()
    anyone.press("j")
    anyone.type_concept("bronchitis", "Enter", "Shift+R", "j", "Delete", "Shift+R")
    anyone.select("long haul")
    anyone.press("1")
    anyone.type_concept(LONG_HAUL, "Enter", "Shift+R")
    anyone.listed_names("always"), anyone.listed_names("never"), anyone.download()

    lists = "--always", "always.txt", "--never", "never.txt"
    assert found(*lists) == {"long haul": LONG_HAUL, "asthma": BRONCHITIS}
    for source in ["notes.txt", "--one-per-line", *lists], ["annotations.jsonl"]:
        report = json.loads(run("summary", *source, "--json").stdout)
        assert {c["concept"]: c["documents"] for c in report["concepts"]} == {
            LONG_HAUL: 3,
            BRONCHITIS: 3,
        }
    trained = run("train", "annotations.jsonl", "--init", "general", "-o", "mine.rnnner")
    assert "recipe: fine-tuning" in trained.stderr
    assert list(found("--model", "mine.rnnner")) == ["long haul", "asthma"]
