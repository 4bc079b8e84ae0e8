"""The temporary SQLite files in which a summary keeps whatever grows with its input."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from typing import Any

from rnnner.errors import RnnnerError


@contextmanager
def temporary_database(tables: str) -> Iterator[sqlite3.Connection]:
    with closing(sqlite3.connect("")) as database:  # a file with no name, which cannot be left over
        try:
            database.executescript("PRAGMA journal_mode = OFF; PRAGMA temp_store = FILE;" + tables)
            yield database
        except sqlite3.OperationalError as error:
            raise RnnnerError(
                f"cannot keep the counts in a temporary file: {error}; "
                "set TMPDIR to a folder with room"
            ) from None


def insert(database: sqlite3.Connection, table: str, rows: Sequence[Sequence[Any]]) -> None:
    if rows:
        statement = f"INSERT OR IGNORE INTO {table} VALUES ({','.join('?' * len(rows[0]))})"
        database.executemany(statement, map(_storable, rows))


def _storable(row: Sequence[Any]) -> list[Any]:
    """UTF-8 cannot hold half of a surrogate pair, which JSON can."""
    return [
        cell.encode(errors="replace").decode() if type(cell) is str and not cell.isascii() else cell
        for cell in row
    ]
