"""Parquet, through pyarrow. A row is read like a JSON record, since its cells may be nested."""

import json
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from typing import IO, Any

from rnnner.formats.jsonl.documents import DocumentMaker
from rnnner.formats.reading.source import Source
from rnnner.formats.tables import mention_rows
from rnnner.formats.tables.table import ArrowRow, Table, cell_text, distinct, optional
from rnnner.formats.writing.losses import Losses
from rnnner.text.document import Document

_BATCH = 5_000  # rows in memory


def recognises(source: Source) -> bool:
    return source.magic.startswith((b"PAR1\x15", b"PAR1\0"))


def read(source: Source) -> Iterator[Document]:
    parquet = optional("pyarrow.parquet", "parquet", source.name)
    arrow = optional("pyarrow", "parquet")
    if not source.magic:
        return
    with source.binary() as file:
        try:
            yield from _documents(parquet.ParquetFile(file), source)
        except (arrow.ArrowException, OSError, UnicodeError, OverflowError) as error:
            cause = " ".join(str(error).split())[:100]
            raise source.error(
                None, f"the Parquet file is damaged or truncated ({cause!r})"
            ) from None


def _documents(file: Any, source: Source) -> Iterator[Document]:
    names, classes = file.schema_arrow.names, _class_names(file.schema_arrow.metadata)
    batches = file.iter_batches(batch_size=_BATCH, use_threads=False)
    records = enumerate((row for batch in batches for row in batch.to_pylist()), 1)
    if mention_rows.is_header(names, source.options):
        yield from mention_rows.read(source, names, ((n, [*row.values()]) for n, row in records))
        return
    maker, schema = DocumentMaker(source), file.schema_arrow.serialize().to_pybytes()

    def parse(numbered: tuple[int, dict[str, Any]]) -> Document | None:
        place, record = numbered
        row = ArrowRow(record.items())
        row.schema = schema
        for key, named in classes.items():
            if isinstance(numbers := record.get(key), list):
                record[key] = [named.get(number, number) for number in numbers]
        document = maker.document(place, record)
        return document and replace(document, row=row)

    yield from source.documents(((n, (n, record)) for n, record in records), parse)
    maker.check_paths_were_found()


def _class_names(metadata: dict[bytes, bytes] | None) -> dict[str, dict[int, str]]:
    """By column, the tags for which Hugging Face's class numbers stand."""
    classes = {}
    with suppress(KeyError, TypeError, ValueError, AttributeError):
        for key, kind in json.loads((metadata or {})[b"huggingface"])["info"]["features"].items():
            with suppress(KeyError, TypeError):
                inner = kind[0] if isinstance(kind, list) else kind["feature"]
                classes[key] = dict(enumerate(inner["names"]))
    return classes


def write_table(table: Table, stream: IO[bytes]) -> Losses:
    parquet, arrow = optional("pyarrow.parquet", "parquet"), optional("pyarrow", "parquet")
    losses, names = Losses(), distinct(table.names)
    losses["repeated column names given a number"] += sum(
        a != b for a, b in zip(names, table.names)
    )
    schema = _schema(table, names, arrow)
    with parquet.ParquetWriter(stream, schema) as writer:
        for columns in _batches(table.rows):
            typed = (
                [None if cell is None else cell_text(cell) for cell in column]
                if type == arrow.string()
                else column
                for column, type in zip(columns, schema.types)
            )
            writer.write_table(arrow.table(dict(zip(names, typed)), schema=schema))
    return losses


def _schema(table: Table, names: list[str], arrow: Any) -> Any:
    if table.schema:  # with its metadata, by which pandas restores an index and its own types
        own = arrow.ipc.read_schema(arrow.py_buffer(table.schema))
        if own.names == names[: len(own)]:
            added = [(name, arrow.string()) for name in names[len(own) :]]
            return arrow.schema([*own, *added], own.metadata)
    known = {int: arrow.int64(), float: arrow.float64(), str: arrow.string()}
    types = [known[type] for type in table.types] if table.types else _types(table, arrow)
    return arrow.schema(zip(names, types))


def _types(table: Table, arrow: Any) -> list[Any]:
    """The type that each column's cells share, found by a first pass; text if they share none."""
    types = [arrow.null()] * len(table.names)
    for columns in _batches(table.rows):
        for index, column in enumerate(columns):
            try:
                both = (types[index], arrow.array(column).type)
                schemas = [arrow.schema([("cell", type)]) for type in both]
                types[index] = arrow.unify_schemas(schemas, promote_options="permissive")[0].type
            except (arrow.ArrowException, OverflowError, TypeError):
                types[index] = arrow.string()
    # Parquet has no type for a column of nothing, or for an empty object.
    return [arrow.string() if t == arrow.null() or "struct<>" in str(t) else t for t in types]


def _batches(rows: Iterable[Sequence[Any]]) -> Iterator[list[Sequence[Any]]]:
    rows = iter(rows)
    while batch := list(islice(rows, _BATCH)):
        yield list(zip(*batch))
