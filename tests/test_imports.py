"""Imports point one way, and only at the runtime dependencies."""

import ast
import subprocess
import sys
from pathlib import Path

import pytest

import rnnner

PACKAGE = Path(rnnner.__file__).parent
# A part may import the parts on the lines above its own.
LEVELS = [
    {"errors", "cores"},
    {"files", "nn", "text"},
    {"pages", "features"},
    {"formats"},
    {"scoring", "datasets"},
    {"model", "linking", "assertion", "word2vec"},
    {"training", "pipeline", "summary"},
    {"jobs", "integrations"},
    {"cli"},
]
BELOW = {part: set().union(*LEVELS[:k]) for k, level in enumerate(LEVELS) for part in level}
BELOW["nn"] = BELOW["text"] = {"errors"}
BELOW["model"] -= {"scoring", "datasets"}
ALLOWED = {"rnnner", "charset_normalizer", "click", "numba", "llvmlite", "numpy", "scipy"}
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


def test_help_loads_neither_numba_nor_scipy():
    command = [sys.executable, "-X", "importtime", "-m", "rnnner", "--help"]
    done = subprocess.run(command, capture_output=True, text=True, check=True)
    assert "gradcheck" in done.stdout and "click" in done.stderr
    assert "numba" not in done.stderr and "scipy" not in done.stderr


def test_every_public_name_exists():
    from rnnner import nn

    assert all(getattr(module, name) for module in (rnnner, nn) for name in module.__all__)
