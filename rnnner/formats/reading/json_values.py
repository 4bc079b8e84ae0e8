"""JSON of any size, an object at a time, and checks on the values in it."""

import json
import math
import re
from collections.abc import Iterator
from typing import Any

from rnnner.formats.reading.faults import MAX_RECORD, TOO_LONG, BadRecord, quote
from rnnner.formats.reading.source import BOM, SURROGATE, Source, check_decoded

_COLLECTIONS = ("documents", "PubTator3")  # keys whose arrays are never held whole
_TOKEN = re.compile(f"[^ \t\r\n{BOM}]")
_DECODER = json.JSONDecoder(strict=False)  # a raw tab in a string can mean only itself
_LONGEST_LITERAL = 32  # a value or fault this near the end of the buffer may be cut short


def objects(source: Source) -> Iterator[tuple[int, Any]]:
    """The line and value of each document: bare, in an array, or in a collection."""
    scanner = _Scanner(source)
    while scanner.peek():
        for _ in scanner.items("]") if scanner.peek() == "[" else [None]:
            yield from _unwrapped(scanner)


def _unwrapped(scanner: "_Scanner") -> Iterator[tuple[int, Any]]:
    if scanner.peek() != "{":
        yield scanner.line, scanner.value()
        return
    line, fields, is_collection, start = scanner.line, {}, False, scanner.consumed
    for _ in scanner.items("}"):
        if scanner.peek() != '"':
            raise scanner.unexpected("a key in double quotes")
        key = scanner.value()
        scanner.take(":")
        if key in _COLLECTIONS and scanner.peek() == "[":
            for _ in scanner.items("]"):
                yield scanner.line, scanner.value()
            is_collection, start = True, scanner.consumed
        else:
            fields[key] = scanner.value()
        if scanner.consumed - start > MAX_RECORD:
            raise scanner.source.error(line, TOO_LONG)
    if not is_collection:
        yield line, fields


class _Scanner:
    """Walks the outer brackets itself, and leaves each value inside to the `json` module."""

    def __init__(self, source: Source) -> None:
        self.source, self.line, self.consumed = source, 1, 0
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
                if end < edge or not self._fill():
                    self._advance(end)
                    return value

    def unexpected(self, wanted: str) -> Exception:
        found = quote(self.peek()) if self.peek() else "the end: is the file truncated?"
        return self.source.error(self.line, f"not valid JSON: expected {wanted}, found {found}")

    def _advance(self, to: int) -> None:
        self.line += self._buffer.count("\n", self._at, to)
        self.consumed += to - self._at
        self._at = to

    def _fill(self) -> bool:
        unread = len(self._buffer) - self._at
        if unread > MAX_RECORD:
            raise self.source.error(self.line, TOO_LONG)
        if more := self.source.more(unread):
            self._buffer, self._at = self._buffer[self._at :] + more, 0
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
        return "the JSON is nested too deeply"
    return "the JSON has a number with too many digits"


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


def dumps(value: Any) -> str:
    """One line, even for readers that break lines at U+2028."""
    line = json.dumps(value, ensure_ascii=False)
    if not line.isascii():
        for separator in "\x85\u2028\u2029":
            line = line.replace(separator, f"\\u{ord(separator):04x}")
    return line
