"""The docs' examples run, their links lead somewhere, and the exercise works as written."""

import code
import contextlib
import doctest
import io
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import click
import pytest

import rnnner
from experiments import lessons
from rnnner import nn
from rnnner.cli import main
from rnnner.integrations import spacy_component  # noqa: F401 (as its entry point would)
from tests.model import toy

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]
EACH_PAGE = pytest.mark.parametrize("page", PAGES, ids=lambda page: str(page.relative_to(ROOT)))
BLOCK = re.compile(r"^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
FLAGS = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE


def blocks(page):
    return BLOCK.findall(page.read_text("utf-8"))


def shell(command, **env):
    path = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    env = os.environ | {"PATH": path} | env
    return subprocess.run(["bash", "-c", command], env=env, capture_output=True, text=True)


@EACH_PAGE
def test_the_examples_give_what_they_show(page, tmp_path, monkeypatch, request):
    if page.name == "ncbi.md":
        request.getfixturevalue("mirror")
        pytest.importorskip("matplotlib").use("agg")
    monkeypatch.chdir(tmp_path)
    names = {"__name__": "example"}
    for language, text in blocks(page):
        assert language in ("python", "console", "sh", "text", "bibtex", "json")
        if language == "python" and ">>>" not in text:
            with contextlib.redirect_stdout(io.StringIO()) as printed:
                exec(text, names)
            if shown := "".join(re.findall(r"(?m)^# → (.*\n)", text)):
                given = printed.getvalue()
                assert doctest.OutputChecker().check_output(shown, given, FLAGS), (text, given)
        elif language == "python":
            test = doctest.DocTestParser().get_doctest(text, names, page.name, None, 0)
            assert not doctest.DocTestRunner(optionflags=FLAGS).run(test, clear_globs=False).failed
            names = test.globs
        elif language == "console":
            for example in re.split(r"^\$ ", text, flags=re.MULTILINE)[1:]:
                command, shown = example.replace("\\\n", "").split("\n", 1)
                done = shell(command)
                errors = "".join(re.findall(r"(?m)^(?:Error|Warning): .*\n", done.stderr))
                assert (done.returncode != 0) == ("Error: " in shown), (command, done.stderr)
                given = errors + done.stdout
                assert doctest.OutputChecker().check_output(shown, given, FLAGS), (command, given)


def commands(group=main, path=()):
    context = click.Context(group)
    for name in group.list_commands(context):
        command = group.get_command(context, name)
        if isinstance(command, click.Group):
            yield from commands(command, (*path, name))
        else:
            yield " ".join((*path, name)), command


@EACH_PAGE
def test_commands_that_need_data_name_only_real_options_and_targets(page):
    targets = set(re.findall(r"[\w-]+", (ROOT / "Makefile").read_text("utf-8")))
    assert set(re.findall(r"(?m)(?:`|^)make ([\w-]+)", page.read_text("utf-8"))) <= targets
    script = "".join(text for language, text in blocks(page) if language == "sh")
    for name, command in commands():
        known = {"--help", *(option for p in command.params for option in p.opts)}
        for line in re.findall(rf"rnnner {name} ([^|#\n]*)", script):
            assert set(re.findall(r"(?<!\S)--?[a-z][\w-]*", line)) <= known, line


def test_every_command_has_an_example_and_is_in_the_manual():
    manual = (ROOT / "docs/commands.md").read_text("utf-8")
    for name, command in commands():
        assert f"rnnner {name}" in command.help.partition("Example")[2]
        assert f"rnnner {name}" in manual


@EACH_PAGE
def test_the_links_lead_somewhere(page):
    prose = BLOCK.sub("", page.read_text("utf-8"))
    for link in re.findall(r"\]\((?!https?:)([^)]+)\)", prose):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        assert target.exists(), link
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", target.read_text("utf-8").lower())
            assert anchor in [re.sub(r"[^\w -]", "", h).replace(" ", "-") for h in headings], link


LESSONS = [page for page in PAGES if page.parent.name == "course" and page.stem != "README"]


@pytest.mark.parametrize("page", LESSONS, ids=lambda page: page.name)
def test_a_lesson_is_listed_and_can_be_pasted_into_python_or_a_notebook(page):
    assert f"({page.name})" in page.with_name("README.md").read_text("utf-8")
    statements, errors, console = [], [], code.InteractiveConsole()
    console.runcode = statements.append
    console.showsyntaxerror = lambda *_, **__: errors.append(sys.exc_info()[1])
    for line in [*lessons.script(page).splitlines(), ""]:
        console.push(line)
    assert statements and not errors
    cells = [c["source"] for c in lessons.notebook(page)["cells"] if c["cell_type"] == "code"]
    assert cells == [text.strip() for language, text in blocks(page) if language == "python"]


@pytest.mark.parametrize("page", [p for p in LESSONS if p.stem != "ranker"], ids=lambda p: p.name)
def test_a_lesson_on_the_tagger_uses_only_public_names(page):
    source = lessons.script(page)
    used = re.findall(r"\bnn\.(\w+)", source)
    for module, names in re.findall(r"from (rnnner\S*) import (.*)", source):
        assert module in ("rnnner", "rnnner.nn")
        used += names.split(", ")
    assert set(used) <= {"nn", *nn.__all__, *rnnner.__all__} and not re.search(r"\._[a-z]", source)


def test_every_public_name_of_the_engine_is_documented():
    section = (ROOT / "docs/python.md").read_text("utf-8").partition("## `rnnner.nn`")[2]
    assert [name for name in nn.__all__ if not re.search(rf"`{name}\b", section)] == []


def test_a_new_cell_takes_one_file_and_one_line(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    _, source, line = (text for _, text in blocks(ROOT / "docs/course/your-own-cell.md")[:3])
    shutil.copytree(ROOT / "rnnner", "rnnner", ignore=shutil.ignore_patterns("__pycache__"))
    Path("rnnner/nn/layers/minimal.py").write_text(source, "utf-8")
    table = Path("rnnner/nn/__init__.py")
    table.write_text(table.read_text("utf-8").replace("CELLS = {\n", "CELLS = {\n" + line), "utf-8")
    rnnner.write(toy.corpus(), "toy.jsonl")
    done = shell(
        "python -m rnnner gradcheck minimal 'network minimal' && "
        "python -m rnnner train toy.jsonl --encoder minimal -o m "
        "--hidden 8 --epochs 10 --rate 0.02 && python -m rnnner tag --model m --text 'On gout' && "
        "python -m rnnner explain --model m --text 'On gout' --json",
        NUMBA_DISABLE_JIT="1",
    )
    assert done.returncode == 0, done.stderr
    assert "network minimal we+ce" in done.stdout and '"text": "gout"' in done.stdout
    assert '"gates": {"gate": [[[' in done.stdout
