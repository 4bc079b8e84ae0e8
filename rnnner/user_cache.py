"""The folder for what can be made again: compiled kernels and downloaded data."""

import os
from pathlib import Path


def user_cache() -> Path:
    base = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
    return Path(os.environ.get("RNNNER_CACHE") or base / "rnnner")
