"""Find a file in the mirror or the cache, downloading it once, and check its SHA-256."""

import hashlib
import logging
import os
from pathlib import Path

from rnnner.datasets.sources import SOURCES
from rnnner.errors import RnnnerError
from rnnner.files import atomic_write, file_digest

TIMEOUT_SECONDS = 30.0  # of silence from the server, not for the whole download
_BLOCK = 1 << 20

log = logging.getLogger("rnnner")


def fetch(relative_path: str) -> Path:
    """The local path of a file of `SOURCES`, with its contents verified."""
    if relative_path not in SOURCES:
        raise RnnnerError(f"{relative_path}: not a known data file; see `rnnner data list`")
    sha256, url = SOURCES[relative_path]
    path = local_path(relative_path)
    if path.is_file() and file_digest(path) == sha256:
        return path
    if _mirror() or url is None:
        cause = f"wrong SHA-256, expected {sha256}" if path.is_file() else "no such file"
        cure = (
            f"with RNNNER_MIRROR set nothing is downloaded: unset it, or put {url} there"
            if url
            else "it cannot be downloaded: set RNNNER_MIRROR to a folder that holds it"
        )
        raise RnnnerError(f"{path}: {cause}; {cure}")
    if path.is_file():
        log.warning("%s: wrong SHA-256; downloading it again", path)
    _download(url, sha256, path)
    return path


def local_path(relative_path: str) -> Path:
    """Where the file is, or would be."""
    return data_folder() / relative_path


def data_folder() -> Path:
    """The mirror if one is named, else the user's cache."""
    return _mirror() or _user_cache() / "data"


def _mirror() -> Path | None:
    folder = os.environ.get("RNNNER_MIRROR")
    return Path(folder).expanduser() if folder else None


def _user_cache() -> Path:
    base = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
    return Path(os.environ.get("RNNNER_CACHE") or base / "rnnner")


def _download(url: str, sha256: str, path: Path) -> None:
    """Nothing appears at `path` unless all of the right bytes arrived."""
    from http.client import HTTPException  # these take 30 ms to import, and are rarely needed
    from urllib.error import HTTPError
    from urllib.request import urlopen

    def failure(cause: object) -> RnnnerError:
        return RnnnerError(
            f"cannot download {url}: {cause}; save that file as {path}, "
            "or set RNNNER_MIRROR to a folder that holds the data"
        )

    log.info("downloading %s", url)
    try:
        with urlopen(url, timeout=TIMEOUT_SECONDS) as response:
            content = response.read()  # the largest file is a few megabytes
    except HTTPError as error:
        error.close()
        raise failure(f"HTTP {error.code} {error.reason}") from error
    except HTTPException as error:
        raise failure("the reply was cut short or garbled") from error
    except OSError as error:
        raise failure(getattr(error, "reason", error)) from error
    if hashlib.sha256(content).hexdigest() != sha256:
        raise failure(f"wrong SHA-256, expected {sha256}")
    path.parent.mkdir(parents=True, exist_ok=True)
    with atomic_write(path) as stream:
        stream.write(content)
