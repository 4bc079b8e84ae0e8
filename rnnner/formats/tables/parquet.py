"""Parquet, through pyarrow. A row is read like a JSON record, since its cells may be nested."""

import json
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice
from pathlib import Path
from typing import IO, Any
from urllib.parse import unquote

from rnnner.formats.jsonl.documents import DocumentMaker
from rnnner.formats.reading.faults import MAX_RECORD, TOO_LONG, BadRecord, quote
from rnnner.formats.reading.source import Source
from rnnner.formats.tables import mention_rows
from rnnner.formats.tables.table import SourceRow, Table, cell_text, distinct, optional
from rnnner.formats.writing.losses import Losses
from rnnner.text.document import Document
from rnnner.text.unfrozen import changed

_BATCH = 1_000  # rows that are written at a time
_MOST_READ, _READ_BYTES = 64, 1 << 22  # rows, and about how many bytes, are read at a time


def recognises(source: Source) -> bool:
    return source.magic.startswith((b"PAR1\x15", b"PAR1\0"))


def read(source: Source) -> Iterator[Document]:
    parquet = optional("pyarrow.parquet", "parquet", source.name)
    arrow = optional("pyarrow", "parquet")
    if not source.magic:
        return
    with source.binary() as file:
        try:
            yield from _documents(
                parquet.ParquetFile(file, pre_buffer=False, buffer_size=1 << 16), source, arrow
            )
        except (arrow.ArrowException, OSError, UnicodeError, OverflowError) as error:
            cause = " ".join(str(error).split())[:100]
            raise source.error(
                None, f"the Parquet file is damaged or truncated ({cause!r})"
            ) from None


def _documents(file: Any, source: Source, arrow: Any) -> Iterator[Document]:
    own = file.schema_arrow
    if repeated := [name for name, count in Counter(own.names).items() if count > 1]:
        raise source.error(None, f"has two columns named {quote(repeated[0])}; rename one")
    classes, partitions = _class_names(own.metadata), _partitions(source.path, own.names)
    index, metadata = _range_index(own, file.metadata.num_rows)
    records = (
        (n + 1, row | {name: values[n] for name, values in index.items()} | partitions)
        for n, row in enumerate(_rows(file, source, arrow))
    )
    if mention_rows.is_header(own.names, source.options):
        cells = ((n, [*row.values()]) for n, row in records)
        yield from mention_rows.read(source, [*own.names, *index, *partitions], cells)
        return
    added = [(name, arrow.int64()) for name in index]
    added += [
        (k, arrow.int64() if type(v) is int else arrow.string()) for k, v in partitions.items()
    ]
    schema = arrow.schema([*own, *added], metadata).serialize().to_pybytes()
    maker = DocumentMaker(source)

    def parse(numbered: tuple[int, dict[str, Any]]) -> Document | None:
        place, record = numbered
        if sum(len(cell) for cell in record.values() if isinstance(cell, str | bytes)) > MAX_RECORD:
            raise BadRecord(TOO_LONG)
        row = SourceRow(record.items())
        row.schema = schema
        for key, named in classes.items():
            if isinstance(numbers := record.get(key), list):
                record[key] = [named.get(number, number) for number in numbers]
        document = maker.document(place, record)
        return document and changed(document, row=row)

    yield from source.documents(((n, (n, record)) for n, record in records), parse)
    maker.check_paths_were_found()


def _rows(file: Any, source: Source, arrow: Any) -> Iterator[dict[str, Any]]:
    """Arrays of numbers, such as embeddings, are read only if the rows are wanted back."""
    types = arrow.types
    wanted = [
        field.name
        for field in file.schema_arrow
        if source.options.rows
        or not types.is_floating(getattr(field.type, "value_type", arrow.null()))
    ]
    first = 1
    for number in range(file.num_row_groups):
        group = file.metadata.row_group(number)
        row_bytes = 1 + group.total_byte_size // max(group.num_rows, 1)
        if row_bytes > 4 * MAX_RECORD:  # a character takes up to four bytes
            raise source.error(first, TOO_LONG)
        size = max(1, min(_MOST_READ, _READ_BYTES // row_bytes))
        for batch in file.iter_batches(size, [number], wanted, use_threads=False):
            columns = [_values(column, name, source) for name, column in zip(wanted, batch.columns)]
            yield from (dict(zip(wanted, row)) for row in zip(*columns))
        first += group.num_rows


def _values(column: Any, name: str, source: Source) -> list[Any]:
    try:
        return column.to_pylist()
    except OverflowError:
        cause = f"the column {quote(name)} has a date outside the years 1 to 9999"
        raise source.error(None, cause) from None


def _partitions(path: Path | None, taken: Sequence[str]) -> dict[str, Any]:
    """The columns that a partitioned table keeps in its folders' names, as in `year=2021`."""
    found: dict[str, Any] = {}
    for folder in path.absolute().parents if path else ():
        name, is_pair, value = map(unquote, folder.name.partition("="))
        if not (name and is_pair):
            break
        is_number = re.fullmatch("0|-?[1-9][0-9]{,17}", value)
        cell = None if value == "__HIVE_DEFAULT_PARTITION__" else int(value) if is_number else value
        found = found if name in taken else {name: cell} | found
    return found


def _range_index(schema: Any, rows: int) -> tuple[dict[str, range], dict[bytes, bytes] | None]:
    """pandas keeps an index of evenly spaced numbers in the metadata. Make it a column."""
    with suppress(KeyError, TypeError, ValueError):
        about = json.loads(schema.metadata[b"pandas"])
        [index] = about["index_columns"]
        values, name = range(index["start"], index["stop"], index["step"]), index["name"]
        field = "__index_level_0__" if name is None or name in schema.names else str(name)
        if len(values) == rows and (name is not None or values != range(rows)):
            types = {"pandas_type": "int64", "numpy_type": "int64", "metadata": None}
            about["columns"].append({"name": name, "field_name": field, **types})
            about["index_columns"] = [field]
            return {field: values}, schema.metadata | {b"pandas": json.dumps(about).encode()}
    return {}, schema.metadata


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
