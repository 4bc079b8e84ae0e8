"""A one-line progress bar on standard error, shown only on a terminal."""

import logging
import shutil
import sys
import time
from collections.abc import Iterable, Iterator
from typing import TypeVar

Item = TypeVar("Item")

_INTERVAL = 0.1  # seconds between redrawings
_WIDTH = 20
_ERASE = "\r\x1b[K"


class Progress:
    """Use as `with Progress("documents") as bar: bar.update(count, fraction, note)`.

    The line is erased before each log message and at the end.
    """

    def __init__(self, unit: str, *, hidden: bool = False) -> None:
        self._unit = unit
        self._shown = not hidden and sys.stderr.isatty()
        self._started = time.monotonic()
        self._due = 0.0

    def __enter__(self) -> "Progress":
        logging.getLogger("rnnner").addFilter(self._erase)
        return self

    def __exit__(self, *exception: object) -> None:
        logging.getLogger("rnnner").removeFilter(self._erase)
        self._erase()

    def update(self, count: int, fraction: float | None = None, note: str = "") -> None:
        """Show `count` units done and their rate; with the `fraction` done, a bar too."""
        if not self._shown or (now := time.monotonic()) < self._due:
            return
        self._due = now + _INTERVAL
        elapsed = max(now - self._started, 1e-9)
        parts = [f"{count:,} {self._unit}", f"{count / elapsed:,.0f} {self._unit}/s"]
        if fraction is not None:
            parts.insert(0, f"[{'#' * round(_WIDTH * fraction):-<{_WIDTH}}] {fraction:4.0%}")
        line = "  ".join([*parts, note]).rstrip()
        sys.stderr.write(_ERASE + line[: shutil.get_terminal_size().columns - 1])
        sys.stderr.flush()

    def counting(self, items: Iterable[Item]) -> Iterator[Item]:
        """The items, counted as they pass."""
        for count, item in enumerate(items, 1):
            self.update(count)
            yield item

    def _erase(self, record: logging.LogRecord | None = None) -> bool:
        if self._due:
            self._due = 0.0
            sys.stderr.write(_ERASE)
            sys.stderr.flush()
        return True
