import json
import shutil
from pathlib import Path

import pytest
from click.testing import CliRunner

import rnnner
from rnnner.cli import main

TEXT = "We treated Wilson disease in Zxqy."


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copy(Path(__file__).parents[1] / "model/saved/v1.rnnner", "model")


def run(*arguments, text=TEXT):
    return CliRunner().invoke(main, ["explain", "--model", "model", "--text", text, *arguments])


def test_the_terminal_gets_each_tokens_tag_and_the_best_paths():
    lines = [line.split() for line in run().stdout.splitlines()]
    assert lines[3][:3] == ["Wilson", "known", "B-Disease"] and lines[6][:2] == ["Zxqy", "unknown"]
    assert lines[9] == ["probability", "path"] and lines[10][3:5] == ["B", "E"]


def test_escapes_in_the_text_do_not_reach_the_terminal():
    result = run(text="On \x1b[2J gout \udcff")
    assert result.exit_code == 0 and "gout" in result.stdout and "\x1b" not in result.stdout


def test_the_page_and_the_numbers_are_the_librarys():
    expected = rnnner.load("model").explain(TEXT)
    assert run("-o", "page.html").exit_code == run("-o", "all.json").exit_code == 0
    assert Path("page.html").read_text("utf-8") == run("-o", "-").stdout == expected.to_html()
    assert Path("all.json").read_text() == run("--json").stdout
    assert json.loads(run("--json").stdout) == expected.to_dict()


@pytest.mark.parametrize(
    ("arguments", "text", "words"),
    [
        (["-o", "page.csv"], TEXT, "page.csv: explain writes a page"),
        (["-o", "page.html", "--json"], TEXT, "--json does not make a page"),
        (["-o", "model"], TEXT, "would overwrite an input"),
        (["-o", "missing/page.html"], TEXT, "missing/page.html: No such file"),
        (["-o", "page.html"], " ", "the text has no tokens"),
    ],
)
def test_a_refusal_says_why_and_writes_nothing(arguments, text, words):
    result = run(*arguments, text=text)
    assert result.exit_code and words in result.stderr
    assert [path.name for path in Path().iterdir()] == ["model"]
