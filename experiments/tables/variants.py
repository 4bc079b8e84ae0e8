"""A researcher's own question: some rows of a table, with other settings or other vectors."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from pathlib import Path
from typing import Any

from experiments.tables.rows import Row
from rnnner.errors import RnnnerError
from rnnner.model.config import INHERITED, Config

_DEFAULTS = {each.name: each.default for each in fields(Config)} | INHERITED
_NOT_SETTINGS = {"seed", "types", "untyped", "correcting", "trained_on"}  # fixed by the table
# Settings that only some networks read. One that no chosen row reads is a mistake.
_READ_BY: dict[str, Callable[[Config], bool]] = {
    "window": lambda config: config.encoder == "nn",
    "eight_bit": lambda config: config.encoder != "nn",
    "clip": lambda config: config.optimizer == "adam",
    "word_size": lambda config: config.uses_words and config.word_init != "pretrained",
    "word_rate": lambda config: config.uses_words and not config.freeze_words,
    **dict.fromkeys(["char_size", "char_filters", "cased"], lambda config: config.uses_chars),
    **dict.fromkeys(["word_init", "freeze_words", "word_dropout"], lambda c: c.uses_words),
}


@dataclass(frozen=True)
class Variant:
    rows: tuple[str, ...] = ()  # "Bi-LSTM+WE", or "A:Bi-LSTM+WE" for one task; empty for all
    settings: Mapping[str, Any] = field(default_factory=dict)
    vectors: str | None = None  # None for the table's own

    @classmethod
    def parse(cls, rows: str, settings: str, vectors: str | None) -> "Variant":
        """Rows, and settings such as "hidden=50", are parted by spaces or commas."""
        pairs = _items(re.sub(r"\s*=\s*", "=", settings))
        return cls(tuple(_items(rows)), dict(map(_setting, pairs)), vectors)

    @property
    def changes_rows(self) -> bool:
        return bool(self.rows or self.settings)

    @property
    def arguments(self) -> str:
        """ROWS and SET, as `make` takes them."""
        settings = " ".join(f"{name}={value}" for name, value in self.settings.items())
        parts = [f"ROWS={','.join(self.rows)}"] * bool(self.rows)
        return " ".join(parts + [f'SET="{settings}"'] * bool(settings))

    def folder(self, results: Path) -> Path:
        """Each variant has its own, so that none overwrites the committed results or another's."""
        folder = results / Path(self.vectors).name if self.vectors else results
        if not self.changes_rows:
            return folder
        parts = [*self.rows, *(f"{name}={value}" for name, value in sorted(self.settings.items()))]
        return folder / "variants" / re.sub(r"[^\w+=.-]", "-", "_".join(parts))

    def applied(self, rows: Sequence[Row]) -> list[Row]:
        """The chosen networks with the settings, and the baselines of their tasks as they are."""
        if not self.changes_rows:
            return list(rows)
        networks = [row for row in rows if "+" in row.model]
        for name in self.rows:
            if not any(_is_named(row, name) for row in networks):
                known = ", ".join(dict.fromkeys(row.model for row in networks))
                raise RnnnerError(f"ROWS: this table has no row {name!r}; choose from {known}")
        chosen = [r for r in networks if any(_is_named(r, name) for name in self.rows or [r.model])]
        self._check_read(chosen)
        tasks = {row.task for row in chosen}
        return [
            self._with_settings(row) if row in chosen else row
            for row in rows
            if row in chosen or (row not in networks and row.task in tasks)
        ]

    def _with_settings(self, row: Row) -> Row:
        jobs = [replace(job, settings={**job.settings, **self.settings}) for job in row.jobs]
        return replace(row, jobs=jobs)

    def _check_read(self, rows: Sequence[Row]) -> None:
        configs = [
            Config(**{k: v for k, v in job.settings.items() if k in _DEFAULTS})
            for row in rows
            for job in self._with_settings(row).jobs
        ]
        for name in self.settings:
            if configs and name in _READ_BY and not any(map(_READ_BY[name], configs)):
                raise RnnnerError(f"SET: {name} would change none of the chosen rows")


AS_COMMITTED = Variant()


def _items(text: str) -> list[str]:
    return text.replace(",", " ").split()


def _is_named(row: Row, name: str) -> bool:
    """A task may be named by its last word, as in "genes:NN+WE". A row brings its twin."""
    task, _, model = name.lower().rpartition(":")
    return model == row.model.lower().partition(",")[0] and task in (
        "",
        row.task.lower().split()[-1],
    )


def _setting(pair: str) -> tuple[str, Any]:
    name, equals, text = pair.partition("=")
    name = name.replace("-", "_")
    if not equals:
        raise RnnnerError(f"SET: write each setting as name=value, not {pair!r}")
    if name not in _DEFAULTS or name in _NOT_SETTINGS:
        known = ", ".join(name for name in _DEFAULTS if name not in _NOT_SETTINGS)
        raise RnnnerError(f"SET: there is no setting {name!r}; choose from {known}")
    kind: Any = type(_DEFAULTS[name])
    value: Any
    try:
        value = {"true": True, "false": False}[text.lower()] if kind is bool else kind(text)
    except (KeyError, ValueError):
        value = text  # Config says what it should be
    Config(**{name: value})
    return name, value
