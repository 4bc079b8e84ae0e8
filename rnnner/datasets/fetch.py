"""Find a file in the mirror or the cache, downloading it once, and verify its checksum."""

import logging
import os
from pathlib import Path

from rnnner.datasets.sources import SOURCES, DataFile
from rnnner.errors import RnnnerError
from rnnner.files import atomic_write
from rnnner.user_cache import user_cache

log = logging.getLogger("rnnner")


def fetch(relative_path: str) -> Path:
    """The local path of a file of `SOURCES`, with its contents verified."""
    if relative_path not in SOURCES:
        raise RnnnerError(f"{relative_path}: not a known data file; see `rnnner data list`")
    source, path = SOURCES[relative_path], local_path(relative_path)
    url = source.url
    if path.is_file() and source.matches(path.read_bytes()):
        return path
    if _mirror() or url is None:
        cause = source.mismatch if path.is_file() else "no such file"
        cure = (
            f"with RNNNER_MIRROR set nothing is downloaded: unset it, or put {url} there"
            if url
            else "it cannot be downloaded: set RNNNER_MIRROR to a folder that holds it"
        )
        raise RnnnerError(f"{path}: {cause}; {cure}")
    if path.is_file():
        log.warning("%s: wrong %s; downloading it again", path, source.kind)
    _download(source, url, path)
    return path


def local_path(relative_path: str) -> Path:
    """Where the file is, or would be."""
    return data_folder() / relative_path


def data_folder() -> Path:
    """The mirror if one is named, else the user's cache."""
    return _mirror() or user_cache() / "data"


def _mirror() -> Path | None:
    folder = os.environ.get("RNNNER_MIRROR")
    return Path(folder).expanduser() if folder else None


def _download(source: DataFile, url: str, path: Path) -> None:
    """Nothing appears at `path` unless all of the right bytes arrived."""
    from rnnner.datasets.download import download  # urllib takes 30 ms to import

    try:
        content = download(url)
        if not source.matches(content):
            raise RnnnerError(source.mismatch)
    except RnnnerError as cause:
        raise RnnnerError(
            f"cannot download {url}: {cause}; save that file as {path}, "
            "or set RNNNER_MIRROR to a folder that holds the data"
        ) from cause
    path.parent.mkdir(parents=True, exist_ok=True)
    with atomic_write(path) as stream:
        stream.write(content)
