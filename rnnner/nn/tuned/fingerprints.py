"""A hash of all that shapes a kernel's machine code.

It is taken from the functions as they are in memory, so what has become of their files since the
import does not matter, and an edit recompiles only the kernels that reach it. The primitives of
this folder act through Numba's tables, where they cannot be followed, so their source is hashed
when this module is imported.
"""

import hashlib
import inspect
import os
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any

import llvmlite
import numba
import numpy as np

_TRUSTED = {"numba", "numpy", "llvmlite", *sys.stdlib_module_names}  # their versions are hashed


def _primitives() -> str:
    sources = sorted(Path(__file__).parent.glob("*.py"))
    return hashlib.sha256(b"".join(source.read_bytes() for source in sources)).hexdigest()


_PRIMITIVES = _primitives()
_COMPILER = (
    (sys.version, numba.__version__, llvmlite.__version__, np.__version__),
    sorted(item for item in os.environ.items() if item[0].startswith("NUMBA_")),
)


def primitives_were_edited() -> bool:
    """Whether a module of this folder may have been imported in another state than was hashed."""
    return _primitives() != _PRIMITIVES


class _Foreign(Exception):
    """Someone else's code, which may be compiled in a way that we cannot see change."""


def fingerprint(function: Callable[..., Any]) -> str | None:
    """None if the function reaches code from outside the package."""
    try:
        parts = [_COMPILER, _PRIMITIVES, *_describe(function, [], set())]
    except _Foreign:
        return None
    return hashlib.sha256(repr(parts).encode()).hexdigest()


def _describe(value: Any, attributes: list[str], seen: set[Any]) -> Iterator[Any]:
    """What the compiler can learn from a value, given the attributes that may be asked of it."""
    if callable(value):
        value = inspect.unwrap(value)  # from a kernel or an intrinsic to its Python
    if isinstance(value, FunctionType):
        yield value.__module__, value.__qualname__
        if _is_ours(value.__module__) and value not in seen:
            seen.add(value)
            yield from _describe_function(value, seen)
    elif isinstance(value, ModuleType):
        yield value.__name__
        if _is_ours(value.__name__):
            for name in attributes:
                if name in vars(value):
                    yield from _describe(vars(value)[name], attributes, seen)
    elif isinstance(value, np.ndarray):
        yield value.dtype, value.shape, hashlib.sha256(value.tobytes()).digest()
    else:
        yield value, getattr(value, "_fields", None)


def _describe_function(function: FunctionType, seen: set[Any]) -> Iterator[Any]:
    names: list[str] = []
    if not function.__module__.startswith(f"{__package__}."):
        for code in _with_nested(function.__code__):
            constants = [c for c in code.co_consts if not isinstance(c, CodeType)]
            yield code.co_code, code.co_argcount, code.co_names, constants
            names += code.co_names
    reached = [function.__globals__[name] for name in names if name in function.__globals__]
    reached += [cell.cell_contents for cell in function.__closure__ or ()]
    for value in *reached, *(function.__defaults__ or ()):
        yield from _describe(value, names, seen)


def _with_nested(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _with_nested(constant)


def _is_ours(module: str) -> bool:
    package = module.partition(".")[0]
    if package != "rnnner" and package not in _TRUSTED:
        raise _Foreign
    return package == "rnnner"
