"""A disk cache of compiled kernels that cannot go stale.

Numba's own cache misses edits to a callee in another file, and fails at import where no folder is
writable. Here a kernel's file is named by a hash of all that shapes its machine code.
"""

import hashlib
import logging
import os
import pickle
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

import llvmlite
import numba
from numba.core.caching import NullCache
from numba.core.compiler import CompileResult
from numba.core.serialize import dumps

_ENGINE = Path(__file__).parents[1]
_KEPT_SECONDS = 90 * 24 * 3600


class KernelCache(NullCache):
    """Where a Numba dispatcher looks before it compiles. Any fault here only costs a compile."""

    def __init__(self, function: Callable[..., Any]) -> None:
        captured = [cell.cell_contents for cell in function.__closure__ or ()]
        self._parts = [function, *captured]

    def load_overload(self, sig: Any, target_context: Any) -> CompileResult | None:
        path = self._path(sig, target_context.codegen())
        if path is not None:
            with suppress(Exception):
                stored = path.read_bytes()
                if hashlib.sha256(stored[32:]).digest() == stored[:32]:
                    return CompileResult._rebuild(target_context, *pickle.loads(stored[32:]))
        _announce_compiling()
        return None

    def save_overload(self, sig: Any, cres: CompileResult) -> None:
        path = self._path(sig, cres.codegen)
        if path is None or cres.library.has_dynamic_globals:
            return
        payload = dumps(cres._reduce())
        with suppress(OSError):
            with tempfile.NamedTemporaryFile(dir=path.parent, delete=False) as file:
                file.write(hashlib.sha256(payload).digest() + payload)
            os.replace(file.name, path)
            _remove_old(path.parent)

    def _path(self, sig: Any, codegen: Any) -> Path | None:
        folder = _private_folder()
        if folder is None:
            return None
        key: list[Any] = [str(sig), codegen.magic_tuple(), _engine_digest()]
        for part in self._parts:
            if callable(part):
                source = Path(part.__code__.co_filename)
                if _ENGINE.parent not in source.parents:
                    return None  # someone else's code may call code that we cannot see change
                key += [part.__qualname__, _digest(source)]
            else:
                key.append(part)
        return folder / f"{hashlib.sha256(repr(key).encode()).hexdigest()[:32]}.kernel"


@cache
def _digest(source: Path) -> str:
    return hashlib.sha256(source.read_bytes()).hexdigest()


@cache
def _engine_digest() -> tuple[Any, ...]:
    """The compiler, its settings, and every file that a kernel may call into."""
    settings = sorted(item for item in os.environ.items() if item[0].startswith("NUMBA_"))
    sources = [_digest(source) for source in sorted(_ENGINE.rglob("*.py"))]
    return sys.version, numba.__version__, llvmlite.__version__, settings, sources


@cache
def _private_folder() -> Path | None:
    """A folder that only this user can write to: the files in it are pickles."""
    try:
        base = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
        folder = Path(os.environ.get("RNNNER_CACHE") or base / "rnnner") / "kernels"
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        status = folder.stat()
    except (OSError, RuntimeError):
        return None
    if hasattr(os, "getuid") and (status.st_uid != os.getuid() or status.st_mode & 0o022):
        return None
    return folder


@cache
def _remove_old(folder: Path) -> None:
    """Each edit or upgrade strands the kernels before it. One still in use is compiled again."""
    for path in folder.glob("*.kernel"):
        if time.time() - path.stat().st_mtime > _KEPT_SECONDS:
            path.unlink()


@cache
def _announce_compiling() -> None:
    later = "later runs reuse them" if _private_folder() else "no private cache folder to keep them"
    logging.getLogger("rnnner").info("compiling kernels for this machine (%s)", later)
