"""Imports point one way, and only at the runtime dependencies."""

import ast
import subprocess
import sys
from graphlib import TopologicalSorter
from pathlib import Path

import pytest

import rnnner

PACKAGE = Path(rnnner.__file__).parent
# A part may import the parts on the lines above its own.
LEVELS = [
    {"errors", "cores", "user_cache"},
    {"files", "nn"},
    {"text", "archives"},
    {"pages", "features"},
    {"formats"},
    {"concepts"},
    {"scoring", "datasets"},
    {"model", "linking", "assertion", "word2vec"},
    {"training", "summary"},
    {"pipeline"},
    {"jobs"},
    {"cli", "integrations"},
]
BELOW = {part: set().union(*LEVELS[:k]) for k, level in enumerate(LEVELS) for part in level}
BELOW["nn"], BELOW["text"] = {"errors", "user_cache"}, {"errors", "nn"}
BELOW["model"] -= {"scoring", "datasets"}
ALLOWED = {
    "rnnner",
    "chardet",
    "click",
    "numba",
    "llvmlite",
    "numpy",
    "scipy",
}
ALLOWED |= sys.stdlib_module_names
OPTIONAL = {
    "formats": {"openpyxl", "pyarrow"},
    "integrations": {"spacy"},
    "jobs": {"distributed", "dask"},
}


def imports(path):
    for node in ast.walk(ast.parse(path.read_bytes())):
        if isinstance(node, ast.Import):
            yield from (alias.name.split(".") for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, f"{path}: a relative import"
            yield from ([*node.module.split("."), alias.name] for alias in node.names)


@pytest.mark.parametrize(
    "part", [p for p in PACKAGE.iterdir() if p.stem[0] != "_"], ids=lambda p: p.name
)
def test_a_part_imports_only_what_is_below_it(part):
    for path in [part] if part.suffix == ".py" else part.rglob("*.py"):
        for name in imports(path):
            assert name[0] in ALLOWED | OPTIONAL.get(part.stem, set()), (path, name)
            if name[0] == "rnnner":
                assert name[1] in BELOW[part.stem] | {part.stem, "__version__"}, (path, name)


def test_no_modules_import_each_other():
    """Imports within functions and for type checkers count too."""
    paths = {
        path.relative_to(PACKAGE.parent).with_name(path.stem).parts: path
        for path in PACKAGE.rglob("*.py")
    }
    paths = {name[:-1] if name[-1] == "__init__" else name: path for name, path in paths.items()}

    def module_of(name):
        return tuple(name if tuple(name) in paths else name[:-1])

    # The package's own `__init__` holds the version, and imports the rest only on demand.
    graph = {m: set(map(module_of, imports(p))) - {m, ("rnnner",)} for m, p in paths.items()}
    assert ("rnnner", "model", "model") in graph["rnnner", "model", "tagger"]
    TopologicalSorter(graph).prepare()  # names a cycle, if there is one


def loaded_by(code):
    """The parts of the package that `code` loads, each with its modules."""
    script = f"import sys, rnnner; {code}; print(*sys.modules, file=sys.stderr)"
    done = subprocess.run(
        [sys.executable, "-c", script], capture_output=True, text=True, check=True
    )
    parts = {}
    for name in done.stderr.split():
        if name.startswith("rnnner."):
            parts.setdefault(name.split(".")[1], set()).update(name.split(".")[2:3])
    return parts


UNUSED_BY_TAGGING = {"training", "scoring", "word2vec", "linking", "assertion", "summary"}


def test_tagging_loads_only_what_it_uses():
    parts = loaded_by("rnnner.load().tag('On gout')")
    assert "nn" in parts and not parts.keys() & {*UNUSED_BY_TAGGING, "datasets", "formats", "jobs"}


def test_the_tag_command_adds_only_the_names_of_datasets():
    parts = loaded_by(
        "from rnnner.cli import main; main(['tag', '--text', 'On gout'], standalone_mode=False)"
    )
    assert "nn" in parts and not parts.keys() & UNUSED_BY_TAGGING
    assert parts["datasets"] <= {"inputs", "corpora", "fetch", "sources"}


def test_every_public_name_exists():
    from rnnner import nn

    assert all(getattr(module, name) for module in (rnnner, nn) for name in module.__all__)
