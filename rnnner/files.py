"""Output that appears whole or not at all, and never in place of an input."""

import errno
import hashlib
import os
import shutil
import stat
import tempfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from rnnner.errors import RnnnerError

_DESCRIPTORS = ("/dev/stdout", "/dev/stderr", "/dev/fd/", "/proc/self/fd/")
_open_drafts: set[Path] = set()


@contextmanager
def atomic_write(path: str | Path) -> Iterator[BinaryIO]:
    """Give a binary file that takes the name `path` only once the block has ended well.

    A device or a pipe cannot be replaced, so it is written directly.
    """
    path = Path(path)
    if is_descriptor(path) or (path.exists() and not path.is_file()):
        with _naming(path, path), open(path, "ab") as file:
            yield file
        return
    target = Path(os.path.realpath(path))  # write through a link, and keep the link
    if target.exists() and not os.access(target, os.W_OK):
        raise PermissionError(errno.EACCES, os.strerror(errno.EACCES), str(path))
    draft = _draft_in(target.parent, target.name)
    with _naming(path, draft), discarding(draft):
        with open(draft, "xb") as file:
            if target.exists():
                shutil.copymode(target, draft)
            yield file
            file.flush()
            os.fsync(file.fileno())
        os.replace(draft, target)


@contextmanager
def atomic_folder(path: str | Path, check: Callable[[Path], None] | None = None) -> Iterator[Path]:
    """Give an empty folder whose files move to `path` only once the block has ended well.

    A new folder appears in one step. In an old one, files of other names are left alone.
    `check` is first shown the draft, and may refuse it.
    """
    target = Path(os.path.realpath(path))
    if target.exists() and not target.is_dir():
        raise RnnnerError(f"{path}: is a file, but this output is a folder")
    draft = _draft_in(target if target.exists() else target.parent, target.name)
    with _naming(Path(path), draft), discarding(draft):
        draft.mkdir()
        yield draft
        if check:
            check(draft)
        if target.exists():
            for name in os.listdir(draft):
                os.replace(draft / name, target / name)
        else:
            draft.rename(target)


def is_descriptor(path: str | Path) -> bool:
    return str(path).startswith(_DESCRIPTORS)


def discard_open_drafts() -> None:
    """For a process that is about to exit without unwinding."""
    for draft in list(_open_drafts):
        _discard(draft)


def remove_drafts(paths: Sequence[Path]) -> None:
    """Remove what `atomic_write` left of these outputs in a process that was killed outright."""
    ours = {path.parent / _draft_stem(path.name) for path in paths}
    for folder in {path.parent for path in paths}:
        for draft in folder.glob(".*.*.part"):
            if draft.with_name(draft.name.rsplit(".", 2)[0]) in ours:
                with suppress(OSError):
                    os.remove(draft)


def refuse_overwrite(output: str | Path, inputs: Iterable[str | Path]) -> None:
    """Raise if `output` is one of `inputs`, under any name. "-" is the standard stream."""
    written = _status(output, descriptor=1)
    if written is None or not (stat.S_ISREG(written.st_mode) or stat.S_ISDIR(written.st_mode)):
        return
    for path in inputs:
        status = _status(path, descriptor=0)
        if status is not None and os.path.samestat(status, written):
            name = "standard output" if output == "-" else output
            raise RnnnerError(f"{name}: would overwrite an input; choose another output")


def _status(path: str | Path, descriptor: int) -> os.stat_result | None:
    try:
        return os.stat(descriptor if path == "-" else path)
    except OSError:
        return None


def _draft_in(folder: Path, name: str) -> Path:
    return folder / f"{_draft_stem(name)}.{os.urandom(6).hex()}.part"


def _draft_stem(name: str) -> str:
    """Hidden, so that what a killed process leaves is never read as input."""
    return f".{name[:40]}"


@contextmanager
def discarding(draft: Path) -> Iterator[None]:
    """Remove a file or folder when the block ends, or the process does."""
    _open_drafts.add(draft)
    try:
        yield
    finally:
        _discard(draft)
        _open_drafts.remove(draft)


def _discard(draft: Path) -> None:
    with suppress(OSError):
        shutil.rmtree(draft) if draft.is_dir() else draft.unlink()


@contextmanager
def _naming(path: Path, draft: Path) -> Iterator[None]:
    """Make a failure to write name the user's path, where it would name the draft or nothing."""
    try:
        yield
    except OSError as error:
        if error.errno and (error.filename is None or str(error.filename).startswith(str(draft))):
            raise OSError(error.errno, error.strerror, str(path)) from None
        raise


@contextmanager
def using_temporary_folder() -> Iterator[None]:
    """Make a lack of room name the temporary folder, and not the output that waits on it."""
    try:
        yield
    except OSError as error:
        if error.filename is None and error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            cause = f"{error.strerror}; set TMPDIR to another temporary folder"
            raise OSError(error.errno, cause, tempfile.gettempdir()) from None
        raise


def file_digest(path: str | Path) -> str:
    """The SHA-256 of a file's content."""
    if stat.S_ISFIFO(os.stat(path).st_mode):
        raise RnnnerError(f"{path}: is a pipe, but must be read twice; save it to a file")
    digest = hashlib.sha256()
    with open(path, "rb") as file:
        while block := file.read(1 << 20):
            digest.update(block)
    return digest.hexdigest()
