"""Finding the list of records within an object, such as a page of search results."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from rnnner.formats.jsonl import annotations, databases
from rnnner.formats.reading import unread
from rnnner.formats.reading.faults import BadRecord, quote
from rnnner.formats.reading.options import ReadOptions
from rnnner.formats.reading.source import Source
from rnnner.formats.tables.columns import Columns, find_columns, names_id

_USUAL = ("results", "result", "studies", "records", "articles", "documents", "data", "items")
_DEPTH = 4  # of the objects around the list
_SAMPLE = 20  # the first records of a list, by which it is judged


class Unwrapper:
    def __init__(self, source: Source) -> None:
        self._source, options = source, source.options
        title = None if "." in (options.title_column or "") else options.title_column
        self._options = replace(options, id_column=None, title_column=title)

    def records(self, value: Any) -> list[Any]:
        """The records that `value` wraps, or else `value` itself."""
        if not isinstance(value, dict) or self._has_text(value):
            return [value]
        lists = dict(self._lists(value, value, "", _DEPTH))
        with_text = {path: items for path, items in lists.items() if self._any_text(items)}
        lists = with_text or lists
        if len(lists) > 1:
            names = " and ".join(map(quote, [*lists][:5]))
            raise BadRecord(f"the object has several lists of records ({names}); give each a file")
        for path, items in lists.items():
            others = ((key, item) for key, item in value.items() if key != path.partition(".")[0])
            unread.notice(self._source, others)
            return items
        return [value]

    def streams(self, outer: dict[str, Any], key: str, items: list[Any]) -> bool:
        """Whether a list too long to hold is the records, from what has been read around it."""
        return not self._has_text(outer) and self._are_records(outer, key, items)

    def _lists(
        self, outer: dict[str, Any], inner: dict[str, Any], above: str, depth: int
    ) -> Iterator[tuple[str, list[Any]]]:
        for key, value in inner.items():
            if isinstance(value, list) and self._are_records(outer, key, value):
                yield f"{above}{key}", value
            elif isinstance(value, dict) and depth:
                yield from self._lists(outer, value, f"{above}{key}.", depth - 1)

    def _are_records(self, outer: dict[str, Any], key: str, items: list[Any]) -> bool:
        """An object with a title may be a document itself, with a list of references or parts."""
        own = self._columns(outer) or find_columns(tuple(outer), ReadOptions())
        if not items:
            return key in _USUAL and not (own and own.ids)
        if own and key.lower() in annotations.KEYS:
            return False
        sample = [self._columns(item) for item in items[:_SAMPLE]]
        if own and own.ids:
            return self._any_text(items) and any(columns and columns.ids for columns in sample)
        if self._any_text(items):
            return True
        if any(sample):
            return not own or key in _USUAL
        return any(map(_has_id_and_prose, items[:_SAMPLE]))  # for which --text-column is needed

    def _any_text(self, items: list[Any]) -> bool:
        return any(annotations.is_pair(item) or self._has_text(item) for item in items[:_SAMPLE])

    def _has_text(self, record: Any) -> bool:
        if not isinstance(record, dict):
            return False
        columns = self._columns(record)
        if columns and columns.text is not None:
            return not isinstance([*record.values()][columns.text], list | dict)
        options = self._source.options
        paths = filter(None, (options.text_column, options.title_column))
        return (
            bool(databases.layout_of(record) or annotations.token_key(record))
            or annotations.is_task(record)
            or any("." in path and databases.at(record, path) is not None for path in paths)
        )

    def _columns(self, record: Any) -> Columns | None:
        is_object = isinstance(record, dict)
        return find_columns(tuple(record), self._options) if is_object else None


def _has_id_and_prose(item: Any) -> bool:
    return (
        isinstance(item, dict) and any(map(names_id, item)) and any(map(unread.names_prose, item))
    )
