"""A disk cache of compiled kernels that cannot go stale.

Numba's own cache misses edits to a callee in another file, and fails at import where no folder is
writable. Here a kernel's file is named by its fingerprint, its arguments' types and the processor.

Saving and loading go through names that Numba keeps private. A fault in them only costs a compile.
"""

import hashlib
import logging
import os
import pickle
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any

from rnnner.nn.tuned.fingerprints import fingerprint, primitives_were_edited
from rnnner.user_cache import user_cache

_KEPT_SECONDS = 90 * 24 * 3600


class KernelCache:
    """Where a Numba dispatcher looks before it compiles."""

    cache_path = None

    def __init__(self, function: Callable[..., Any], allocates: bool = False) -> None:
        self._function, self._allocates = function, allocates

    def load_overload(self, sig: Any, target_context: Any) -> Any:
        with suppress(Exception):
            from numba.core.compiler import CompileResult
            from numba.core.runtime import rtsys

            if self._allocates:
                rtsys.initialize(target_context)  # the stored code calls the allocator by name
            stored = self._path(sig, target_context.codegen()).read_bytes()
            if hashlib.sha256(stored[32:]).digest() == stored[:32]:
                kernel = CompileResult._rebuild(target_context, *pickle.loads(stored[32:]))
                if kernel.signature.args == tuple(sig):  # else Numba would ask again at each call
                    return kernel
        _announce_compiling()
        return None

    def save_overload(self, sig: Any, cres: Any) -> None:
        with suppress(Exception):
            from numba.core.serialize import dumps

            if cres.library.has_dynamic_globals or primitives_were_edited():
                return
            path, payload = self._path(sig, cres.codegen), dumps(cres._reduce())
            with tempfile.NamedTemporaryFile(dir=path.parent, delete=False) as file:
                file.write(hashlib.sha256(payload).digest() + payload)
            os.replace(file.name, path)
            _remove_old(path.parent)

    def flush(self) -> None:
        """Numba calls this before it compiles again. Nothing stored can be stale."""

    def _path(self, sig: Any, codegen: Any) -> Path:
        folder, code = _private_folder(), fingerprint(self._function)
        if folder is None or code is None:
            raise LookupError("this kernel cannot be kept")
        # A type's name omits a named tuple's fields, and whether a tuple came from `*arguments`.
        kinds = [(type(kind).__name__, getattr(kind, "fields", None)) for kind in sig]
        key = repr([code, self._allocates, str(sig), kinds, codegen.magic_tuple()])
        return folder / f"{hashlib.sha256(key.encode()).hexdigest()[:32]}.kernel"


@cache
def _private_folder() -> Path | None:
    """A folder that only this user can write to: the files in it are pickles."""
    try:
        folder = user_cache() / "kernels"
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
