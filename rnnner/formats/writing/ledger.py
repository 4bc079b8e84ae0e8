"""What was last written to an output, so that nothing of the user's is replaced unasked.

The ledger is in the user's cache, since a program that saves a file keeps no mark on it.
"""

import hashlib
import json
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from rnnner.errors import RnnnerError
from rnnner.files import atomic_write, file_digest
from rnnner.user_cache import user_cache


def not_replaced(path: str | Path, was_written: bool) -> RnnnerError:
    cause = "has changed since rnnner wrote it" if was_written else "was not written by rnnner"
    return RnnnerError(f"{path}: {cause}; move it, choose another output, or use --overwrite")


@contextmanager
def replacing_file(path: str | Path, named: bool, overwrite: bool) -> Iterator[None]:
    """Around the writing of a file. To name one is to ask that it be replaced, but for edits."""
    path = Path(path)
    before = _identity(path)
    if before and not overwrite:
        digest = _read(path).get("")
        if (digest or not named) and digest != file_digest(path):
            raise not_replaced(path, bool(digest))
    try:
        yield
    finally:
        if _identity(path) not in (None, before):
            _write(path, {"": file_digest(path)})


def claim_in_folder(folder: str | Path, drafts: Iterable[Path], overwrite: bool) -> None:
    """Before `drafts` move into the folder, where they take the place of any namesakes."""
    digests, written = {draft.name: file_digest(draft) for draft in drafts}, _read(folder)
    for name in () if overwrite else sorted(digests):
        old = Path(folder, name)
        if old.is_file() and file_digest(old) not in (digests[name], written.get(name)):
            raise not_replaced(old, name in written)
    _write(folder, written | digests)


def _identity(path: Path) -> tuple[int, int] | None:
    return (path.stat().st_ino, path.stat().st_mtime_ns) if path.is_file() else None


def _entry(output: str | Path) -> Path:
    name = hashlib.sha256(os.fsencode(os.path.realpath(output))).hexdigest()
    return user_cache() / "written" / name


def _read(output: str | Path) -> dict[str, str]:
    try:
        return dict(json.loads(_entry(output).read_bytes()))
    except (OSError, ValueError, TypeError):
        return {}


def _write(output: str | Path, digests: dict[str, str]) -> None:
    with suppress(OSError):  # the cache may be read-only
        _entry(output).parent.mkdir(parents=True, exist_ok=True)
        with atomic_write(_entry(output)) as file:
            file.write(json.dumps(digests).encode())
