"""Digests of the data and the code behind a run, which change only when its result could."""

import ast
import hashlib
import re
from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np

ROOT = Path(__file__).resolve().parents[1]

# What these produce is in the data's digest, so their code need not be.
READERS = ("rnnner.datasets", "rnnner.formats", "rnnner.files")
# Named by modules that a run imports, but never imported during one.
UNUSED = ("rnnner.nn.gradcheck",)

_DOTTED = re.compile(r"\w+(\.\w+)+")


def data_digest(*collections: Iterable | np.ndarray) -> str:
    """A digest of data as read: arrays, or collections of Documents or strings."""
    digest = hashlib.sha256()
    for collection in collections:
        if isinstance(collection, np.ndarray):
            digest.update(f"{collection.dtype}{collection.shape}".encode() + collection.tobytes())
        else:
            digest.update(repr(list(collection)).encode())
    return digest.hexdigest()


def code_digest(module: str, root: Path = ROOT) -> str:
    """A digest of a module and those it imports, blind to comments, docstrings and layout."""
    return data_digest((name, ast.dump(tree)) for name, tree in syntax_trees(module, root).items())


def syntax_trees(module: str, root: Path = ROOT) -> dict[str, ast.Module]:
    """`module` and the modules under `root` that it imports at any depth, by name."""
    if _source(module, root) is None:
        raise ValueError(f"{module} is not a module under {root}")
    trees: dict[str, ast.Module] = {}
    waiting = [module]
    while waiting:
        name = waiting.pop()
        source = _source(name, root)
        if source and name not in trees and not is_left_out(name):
            trees[name] = _without_docstrings(ast.parse(source.read_bytes()))
            package = ".".join(source.relative_to(root).parts[:-1])
            waiting += _imports(trees[name], package, root)
    return dict(sorted(trees.items()))


def is_left_out(module: str) -> bool:
    return any(f"{module}.".startswith(f"{name}.") for name in READERS + UNUSED)


def _source(module: str, root: Path) -> Path | None:
    path = root.joinpath(*module.split("."))
    return next((p for p in (path / "__init__.py", path.with_suffix(".py")) if p.is_file()), None)


def _imports(tree: ast.Module, package: str, root: Path) -> Iterator[str]:
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            above = [package.rsplit(".", node.level - 1)[0]] if node.level else []
            parent = ".".join(filter(None, [*above, node.module]))
            for alias in node.names:
                child = f"{parent}.{alias.name}"
                yield child if _source(child, root) else parent
        elif isinstance(node, ast.Constant) and _DOTTED.fullmatch(str(node.value)):
            yield str(node.value)  # perhaps for `import_module`, as in the table of cells


def _without_docstrings(tree: ast.Module) -> ast.Module:
    for node in ast.walk(tree):
        if isinstance(node, ast.Module | ast.ClassDef | ast.FunctionDef) and ast.get_docstring(
            node
        ):
            del node.body[0]
    return tree
