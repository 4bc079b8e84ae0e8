"""The container of the tagger's and the linker's files: a zip of one JSON manifest and raw arrays.

Reading one runs no code, and unpacks nothing that is out of proportion to the file.
"""

import json
import zipfile
import zlib
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import numpy as np

from rnnner.errors import RnnnerError
from rnnner.files import atomic_write

_MAX_MANIFEST_BYTES, _MAX_BYTES = 1 << 27, 1 << 32
_MAX_COMPRESSION = 50  # neither weights nor text shrink this much
# What zipfile, json and NumPy raise on bytes that are not what they expect.
_DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    AttributeError,
    EOFError,
    OSError,
    RuntimeError,
    TypeError,
    ValueError,
)


def write_archive(
    path: Path,
    kind: str,
    manifest: Mapping[str, Any],
    arrays: Mapping[str, np.ndarray],
    compress: bool = False,
) -> None:
    """Write KIND.json and each array's bytes, atomically. `compress` shrinks the arrays too."""
    text = json.dumps(manifest, separators=(",", ":"))
    method = zipfile.ZIP_DEFLATED if compress else zipfile.ZIP_STORED
    # A bare ZipInfo has a fixed date, so equal contents make equal files.
    with atomic_write(path) as file, zipfile.ZipFile(file, "w") as archive:
        archive.writestr(zipfile.ZipInfo(f"{kind}.json"), text, zipfile.ZIP_DEFLATED)
        for name, array in arrays.items():
            archive.writestr(zipfile.ZipInfo(name), array.tobytes(), method)


class Archive:
    def __init__(self, members: zipfile.ZipFile, kind: str) -> None:
        self._members = members
        self.manifest: dict[str, Any] = json.loads(self._read(f"{kind}.json", _MAX_MANIFEST_BYTES))

    def array(self, name: str, dtype: Any, shape: int | Sequence[int] = -1) -> np.ndarray:
        return np.frombuffer(bytearray(self._read(name, _MAX_BYTES)), dtype).reshape(shape)

    def _read(self, name: str, limit: int) -> bytes:
        if name not in self._members.namelist():
            raise KeyError(name)
        member = self._members.getinfo(name)
        if member.file_size > limit:
            raise ValueError(f"{name} is over {limit:,} bytes")
        if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
            raise ValueError(f"{name} has an unknown compression")
        with self._members.open(member) as file:
            return file.read(member.file_size + 1)


@contextmanager
def read_archive(path: Path, kind: str, newest: int, oldest: int = 1) -> Iterator[Archive]:
    """Open a file whose manifest has a "format" in this range.

    Within the block, raise ValueError for contents that make no sense: it is reported as damage.
    """
    damaged = f"{path}: not a {kind} file, or a damaged one"
    try:
        with zipfile.ZipFile(path) as members:
            unpacked = sum(member.file_size for member in members.infolist())
            if unpacked > min(_MAX_BYTES, (1 << 24) + _MAX_COMPRESSION * path.stat().st_size):
                raise ValueError(f"it unpacks to {unpacked:,} bytes, which is over the limit")
            archive = Archive(members, kind)
            version = archive.manifest["format"]
            if version > newest:
                raise RnnnerError(
                    f"{path}: {kind} format {version} is newer than this rnnner's {newest}; "
                    "upgrade rnnner"
                )
            if version not in range(oldest, newest + 1):
                raise ValueError(f"there is no format {version}")
            yield archive
    except KeyError as error:
        raise RnnnerError(f"{damaged}: lacks {error}") from None
    except _DAMAGE as error:
        raise RnnnerError(f"{damaged}: {error}") from None
