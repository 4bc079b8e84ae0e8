"""Click's progress bar, with a count and a rate, on standard error and only on a terminal."""

import itertools
import logging
import shutil
import sys
import time
from collections.abc import Iterable, Iterator
from typing import Any, TypeVar

import click

Item = TypeVar("Item")

_INTERVAL = 0.1  # seconds between redrawings
_WIDTH = 20
_SHOW_CURSOR_AND_ERASE = "\x1b[?25h\r\x1b[K"


class Progress:
    """Use as `with Progress("documents") as bar: bar.update(count, fraction, note)`.

    The line is erased before each log message and at the end.
    """

    def __init__(self, unit: str, *, hidden: bool = False) -> None:
        self._unit = unit
        self._shown = not hidden and sys.stderr.isatty()
        self._started = time.monotonic()
        self._due = 0.0
        self._bar: Any = None

    def __enter__(self) -> "Progress":
        logging.getLogger("rnnner").addFilter(self._erase)
        return self

    def __exit__(self, *exception: object) -> None:
        logging.getLogger("rnnner").removeFilter(self._erase)
        self._erase()

    def update(self, count: int, fraction: float | None = None, note: str = "") -> None:
        """Show `count` units done and their rate, and the `fraction` done if that is known."""
        if not self._shown or (now := time.monotonic()) < self._due:
            return
        position = count if fraction is None else int(100 * fraction)
        if self._bar and position < self._bar.pos:  # Click's bar only moves forward
            self._erase()
        self._due = now + _INTERVAL
        self._bar = self._bar or click.progressbar(
            itertools.count(),
            length=None if fraction is None else 100,
            item_show_func=lambda text: text,  # type: ignore[arg-type, return-value]
            show_eta=False,
            bar_template="[%(bar)s]  %(info)s",
            width=_WIDTH,
            file=sys.stderr,
            update_min_steps=0,
        )
        rate = count / max(now - self._started, 1e-9)
        text = f"{count:,} {self._unit}  {rate:,.0f} {self._unit}/s  {note}"
        room = shutil.get_terminal_size().columns - _WIDTH - len("[]  100%   ")
        self._bar.update(position - self._bar.pos, text[: max(room, 0)])

    def counting(self, items: Iterable[Item]) -> Iterator[Item]:
        """The items, counted as they pass."""
        for count, item in enumerate(items, 1):
            self.update(count)
            yield item

    def _erase(self, record: logging.LogRecord | None = None) -> bool:
        if self._bar:
            self._bar, self._due = None, 0.0
            click.echo(_SHOW_CURSOR_AND_ERASE, nl=False, err=True)
        return True
