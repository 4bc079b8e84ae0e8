"""JSON of any size, an object at a time, and checks on the values in it."""

import json
import math
import re
from collections.abc import Callable, Generator, Iterable, Iterator
from itertools import chain
from typing import Any

from rnnner.formats.reading import unread
from rnnner.formats.reading.decoding import BLOCK
from rnnner.formats.reading.faults import (
    MAX_DEPTH,
    MAX_RECORD,
    TOO_LONG,
    BadRecord,
    is_too_long,
    markup,
    quote,
)
from rnnner.formats.reading.records import SURROGATE
from rnnner.formats.reading.source import BOM, Source, check_decoded

_COLLECTIONS = ("documents", "PubTator3")  # keys whose arrays are never held whole
_HELD = 2_000_000  # characters of any other list, past which it is streamed if it is documents
_WRAPPER_DEPTH = 4  # of the objects around such a list
_TOKEN = re.compile(f"[^ \t\r\n{BOM}]")
_DECODER = json.JSONDecoder(strict=False)  # a raw tab in a string can mean only itself
_LONGEST_LITERAL = 32  # a value or fault this near the end of the buffer may be cut short
_TOO_DEEP = f"values are nested deeper than the limit of {MAX_DEPTH}"


# From the keys read so far, a list's key and its first items: whether those are documents.
Streams = Callable[[dict[str, Any], str, list[Any]], bool]


def objects(source: Source, streams: Streams = lambda *_: False) -> Iterator[tuple[int, Any]]:
    """The line and value of each document: bare, in an array, or in a long list in an object."""
    scanner = _Scanner(source)
    while mark := scanner.peek():
        if mark != "[":
            yield from _unwrapped(scanner, streams, _WRAPPER_DEPTH)
            continue
        line, items = scanner.line, scanner.items("]")
        for place, _ in enumerate(items):
            if place == 0 and scanner.peek() == '"':  # one record that is an array, as spaCy's is
                yield line, [scanner.value(), *(scanner.value() for _ in items)]
            else:
                yield from _unwrapped(scanner, streams, 0)


def _unwrapped(scanner: "_Scanner", streams: Streams, depth: int) -> Iterator[tuple[int, Any]]:
    line, fields = scanner.line, dict[str, Any]()
    if scanner.peek() != "{":
        yield line, scanner.value()
    elif not (yield from _members(scanner, fields, fields, streams, depth)):
        yield line, fields
    else:
        unread.notice(scanner.source, fields.items())


def _members(
    scanner: "_Scanner", outer: dict[str, Any], fields: dict[str, Any], streams: Streams, depth: int
) -> Generator[tuple[int, Any], None, bool]:
    """Read an object into `fields`, but yield the items of a collection; say if there was one."""
    line, start, is_collection = scanner.line, scanner.counted, False
    for _ in scanner.items("}"):
        if scanner.peek() != '"':
            raise scanner.unexpected("a key in double quotes")
        key = scanner.value()
        scanner.take(":")
        streamed, is_named = False, key in _COLLECTIONS and fields is outer
        if scanner.peek() == "{" and depth:
            fields[key] = {}
            streamed = yield from _members(scanner, outer, fields[key], streams, depth - 1)
        elif scanner.peek() == "[" and (depth or is_named):
            items = ((scanner.line, scanner.value()) for _ in scanner.items("]"))
            held = [] if is_named else _some(items, scanner, _HELD)
            is_long = scanner.counted - start > _HELD
            streamed = is_named or (is_long and streams(outer, key, [item for _, item in held]))
            if streamed:
                yield from chain(held, items)
            else:
                fields[key] = [item for _, item in held + _some(items, scanner, MAX_RECORD)]
        else:
            fields[key] = scanner.value()
        if streamed:
            is_collection, start = True, scanner.counted
        if is_too_long(scanner.counted - start, 0):
            raise scanner.source.error(line, TOO_LONG)
    return is_collection


def _some(
    items: Iterator[tuple[int, Any]], scanner: "_Scanner", size: int
) -> list[tuple[int, Any]]:
    """Items until they pass `size` characters, or end."""
    taken, stop = [], scanner.counted + size
    for item in items:
        taken.append(item)
        if scanner.counted > stop + BLOCK:
            break
    return taken


class _Scanner:
    """Walks the outer brackets itself, and leaves each value inside to the `json` module."""

    def __init__(self, source: Source) -> None:
        self.source, self.line = source, 1
        self.counted = 0  # the characters passed, against the limit on a record
        self._buffer, self._at = "", 0

    def peek(self) -> str:
        """Pass white space, and give the next character: empty at the end."""
        while not (token := _TOKEN.search(self._buffer, self._at)):
            self._advance(len(self._buffer))
            if not self._fill():
                return ""
        self._advance(token.start())
        return token[0]

    def take(self, mark: str) -> None:
        if self.peek() != mark:
            raise self.unexpected(repr(mark))
        self._advance(self._at + 1)

    def items(self, closer: str) -> Iterator[None]:
        """Enter an array or object, and pause at the start of each item."""
        self._advance(self._at + 1)
        first = True
        while self.peek() != closer:
            if not first:
                self.take(",")
                self.peek()
            first = False
            yield
        self.take(closer)

    def value(self) -> Any:
        self.peek()
        while True:
            edge = len(self._buffer) - _LONGEST_LITERAL
            try:
                value, end = _DECODER.raw_decode(self._buffer, self._at)
            except json.JSONDecodeError as error:
                line = self.line + self._buffer.count("\n", self._at, error.pos)
                if (error.pos < edge and "Unterminated" not in error.msg) or not self._fill():
                    raise self.source.error(line, _cause(error)) from None
            except (RecursionError, ValueError) as error:
                raise self.source.error(self.line, _cause(error)) from None
            else:
                if end < edge or self._buffer[end - 1] in '"]}' or not self._fill():
                    if end - self._at > BLOCK:
                        self.counted -= min(
                            end - self._at - BLOCK, markup(self._buffer[self._at : end])
                        )
                    self._advance(end)
                    return value

    def unexpected(self, wanted: str) -> Exception:
        found = quote(self.peek()) if self.peek() else "the end: is the file truncated?"
        return self.source.error(self.line, f"not valid JSON: expected {wanted}, found {found}")

    def _advance(self, to: int) -> None:
        self.line += self._buffer.count("\n", self._at, to)
        self.counted += to - self._at
        self._at = to

    def _fill(self) -> bool:
        rest = self._buffer[self._at :]
        if more := self.source.more(self.line, rest):
            self._buffer, self._at = rest + more, 0
        return bool(more)


def parse(line: str) -> Any:
    try:
        return _DECODER.decode(check_decoded(line))
    except (RecursionError, ValueError) as error:
        raise BadRecord(_cause(error)) from None


def _cause(error: Exception) -> str:
    if isinstance(error, json.JSONDecodeError):
        return f"not valid JSON: {error.msg.removesuffix(' at').removesuffix(' starting')}"
    if isinstance(error, RecursionError):
        return _TOO_DEEP
    return "the JSON has a number with too many digits"


def check_depth(values: Iterable[Any]) -> None:
    for _ in range(MAX_DEPTH):
        if not (nested := [value for value in values if type(value) in (list, dict)]):
            return
        values = chain.from_iterable(v.values() if type(v) is dict else v for v in nested)
    raise BadRecord(_TOO_DEEP)


def string(value: Any, what: str) -> str:
    """Text, which null leaves empty. Ids are often numbers, so those pass too."""
    if isinstance(value, str):
        if not value.isascii() and SURROGATE.search(value):
            raise BadRecord(f"{what} has invalid bytes (see --encoding) or half a surrogate pair")
        return value
    if value is None or (type(value) is float and math.isnan(value)):  # pandas writes NaN
        return ""
    if type(value) in (int, float):
        return str(value).removesuffix(".0")
    raise BadRecord(f"{what} must be a string, not {_kind(value)}")


def array(value: Any, what: str) -> list[Any]:
    if value is None or isinstance(value, list):
        return value or []
    raise BadRecord(f"{what} must be an array, not {_kind(value)}")


def mapping(value: Any, what: str) -> dict[str, Any]:
    if isinstance(value, dict):
        return value
    raise BadRecord(f"{what} must be an object, not {_kind(value)}")


def _kind(value: Any) -> str:
    if isinstance(value, dict | list):
        return "an object" if isinstance(value, dict) else "an array"
    return quote(value)


def _plain(value: Any) -> Any:
    """NumPy's numbers as Python's; dates and the like, which a table may hold, as text."""
    return value.item() if hasattr(value, "item") else str(value)


_ENCODER = json.JSONEncoder(ensure_ascii=False, check_circular=False, default=_plain)


def dumps(value: Any) -> str:
    """One line, even for readers that break lines at U+2028."""
    line = _ENCODER.encode(value)
    if not line.isascii():
        for separator in "\x85\u2028\u2029":
            line = line.replace(separator, f"\\u{ord(separator):04x}")
    return line
