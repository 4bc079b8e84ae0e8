"""Noticing prose or annotations in a column or key that is not read, so that it can be named."""

import re
from collections.abc import Iterable
from itertools import islice
from typing import Any

from rnnner.formats.reading.faults import quote
from rnnner.formats.reading.source import Source

_PROSE_NAME = re.compile("(?i)summar|abstr|descri|text|note|comment|title|narrat|finding|conclu")
_ANNOTATION_NAME = re.compile("(?i)annot|entit|span|ner(?![a-z])|mention|token|relation|(^|_)tags$")
_WORD = re.compile(r"(?<!\S)[^\W\d_]{2,}")
_SPANS = re.compile(r"""\s*[\[{].*(["'](start|begin|offset)|[\[(]\d+, ?\d+, ?["'])""", re.S)
_OFFSET_KEYS = ("start", "begin", "offset", "location")
_MOST_NAMED = 30


def notice(source: Source, others: Iterable[tuple[str, Any]], text: str = "") -> None:
    """Look into each of `others`: a name and its value, beside the `text` that was read."""
    for name, value in others:
        if name not in source.unread and len(source.unread) < _MOST_NAMED:
            found = _found(name, value, text, depth=6)
            if found and found[0] not in source.unread:
                source.unread[name] = f"{quote(found[0])} ({found[1]})"


def warning(source: Source) -> str:
    return f"not read: {', '.join(source.unread.values())}; --text-column chooses the text"


def _found(path: str, value: Any, text: str, depth: int) -> tuple[str, str] | None:
    """The dotted path of what is there, and its kind. A list is judged by its first items."""
    if isinstance(value, str):
        if value[:1] in "[{" and _SPANS.match(value):
            return path, "annotations"
        return (path, "text") if _is_prose(path, value) and value not in text else None
    if isinstance(value, dict) and depth:
        if any(
            str(key).lower().startswith(_OFFSET_KEYS) and type(value[key]) is int for key in value
        ):
            return path, "annotations"
        inner = ((f"{path}.{key}", item) for key, item in islice(value.items(), 50))
    elif isinstance(value, list) and value and depth:
        is_span = len(value) > 2 and [*map(type, value[:3])] == [int, int, str]
        if is_span or _ANNOTATION_NAME.search(path.rpartition(".")[2]):
            return path, "annotations"
        inner = ((path, item) for item in value[:3])
    else:
        return None
    return next(filter(None, (_found(*pair, text, depth - 1) for pair in inner)), None)


def _is_prose(name: str, value: str) -> bool:
    """Authors and journals are lists of capitalised words, and are not prose."""
    if " " not in value:
        return False
    words = _WORD.findall(value[:300])
    if _PROSE_NAME.search(name.rpartition(".")[2]):
        return len(words) >= 2
    is_running = value.isupper() or sum(map(str.islower, words)) > len(words) / 3
    return len(words) >= (12 if value.isupper() else 5) and is_running
