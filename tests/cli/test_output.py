"""What reaches a terminal, a code page or a closed pipe."""

import errno
import io
import logging
import sys

import pytest
from click.testing import CliRunner

import rnnner
from rnnner import Document, Mention, formats
from rnnner.cli.display.progress import Progress
from rnnner.cli.display.terminal import show
from rnnner.cli.main import main

ESCAPES = "\x1b]0;title\x07\x1b[2J\x9b\u202e"
REPORTS = ["errors a.jsonl b.jsonl", "corpus agree a.jsonl b.jsonl", "corpus stats a.jsonl b.jsonl"]


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = f"β-thalassemia {ESCAPES}"
    for name, end in ("a.jsonl", 13), ("b.jsonl", 5):
        mention = Mention(0, end, text[:end], f"β{ESCAPES}")
        rnnner.write([Document(f"β{ESCAPES}", text, (mention,))], name)


@pytest.mark.parametrize("command", REPORTS)
def test_a_report_shows_escapes_as_text(command):
    shown = CliRunner().invoke(main, command.split(), color=True, catch_exceptions=False).output
    assert "β\\x1b]0;title" in shown and shown.replace("\n", "").isprintable()


@pytest.mark.parametrize("command", REPORTS)
def test_a_report_survives_a_code_page(command):
    result = CliRunner(charset="cp1252").invoke(main, command.split(), catch_exceptions=False)
    assert result.exit_code == 0 and "\\u03b2" in result.stdout


@pytest.mark.parametrize(("platform", "code"), [("win32", 0), ("linux", 1)])
def test_on_windows_a_closed_pipe_is_einval(monkeypatch, platform, code):
    def write(*arguments, **options):
        monkeypatch.setattr(sys, "platform", platform)
        raise OSError(errno.EINVAL, "Invalid argument")

    monkeypatch.setattr(formats, "write", write)
    assert CliRunner().invoke(main, ["convert", "a.jsonl"]).exit_code == code


def test_the_view_shows_concepts_assertions_and_overlapping_mentions(capsys, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    linked = {"concept_name": "Lung Neoplasms", "concept_score": 0.9, "assertion": "negated"}
    mentions = (
        Mention(3, 14, "lung cancer", "Disease", 0.5, "MESH:D008175", **linked),
        Mention(8, 14, "cancer", "Disease"),
    )
    show([Document("a", "No lung cancer.", mentions)], with_ids=False)
    assert capsys.readouterr().out.splitlines() == [
        "No lung cancer.",
        "  0.50  Disease  lung cancer (3-14)  negated  MESH:D008175 Lung Neoplasms (0.90)",
        "  Disease  cancer (8-14)",
    ]


def test_the_bar_starts_again_and_makes_way_for_a_message(monkeypatch):
    screen = io.StringIO()
    screen.isatty = lambda: True
    monkeypatch.setattr(sys, "stderr", screen)
    monkeypatch.setattr("rnnner.cli.display.progress._INTERVAL", 0)
    with Progress("updates") as bar:
        bar.update(4, 1.0, "epoch 1")
        bar.update(5, 0.25, "epoch 2")
        assert "[#####---------------]   25%  5 updates" in screen.getvalue()
        logging.getLogger("rnnner").warning("a message")
        assert screen.getvalue().endswith("\r\x1b[K")
