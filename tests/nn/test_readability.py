"""What exists only for speed stays in `tuned/`."""

import ast
import re
from pathlib import Path

import pytest

import rnnner

PACKAGE = Path(rnnner.__file__).parent
PATTERNS = "nn/*.py", "nn/layers/*.py", "nn/optimisers/*.py", "word2vec/*.py"
TEACHING = [path for pattern in PATTERNS for path in sorted(PACKAGE.glob(pattern))]
TUNING = re.compile(
    r"load|store|width|lanes?|prefetch|aligned\w*|\w*tiles?|registers?|Vector"
    r"|TALL|WIDE|SHORT|DOTS|BAND|LONG|REGISTER_\w+|numba|llvmlite"
)


def names(path):
    for node in ast.walk(ast.parse(path.read_bytes())):
        for field in "id", "attr", "name", "module", "arg":
            yield from str(getattr(node, field, "")).split(".")


@pytest.mark.parametrize("path", TEACHING, ids=lambda path: str(path.relative_to(PACKAGE)))
def test_no_lanes_prefetches_alignment_or_tiles(path):
    assert not set(filter(TUNING.fullmatch, names(path)))


def test_the_search_finds_them_where_they_are():
    found = set(filter(TUNING.fullmatch, names(PACKAGE / "nn/tuned/products.py")))
    assert found >= {"load", "store", "width", "lanes", "tile", "TALL"}
