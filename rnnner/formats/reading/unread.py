"""Noticing prose or annotations in a column or key that is not read, so that it can be named."""

import re
from collections.abc import Iterable
from itertools import islice
from typing import Any

from rnnner.formats.reading.faults import quote
from rnnner.formats.reading.source import Source

_PROSE = (
    "summar|abstr|descripti|text|note|comment|title|narrat|finding|conclusi|background|result"
    "|method|objective|diagnos|histor|report|impression"
)
_PROSE_NAME = re.compile(_PROSE, re.I)
_ENDS_AS_PROSE = re.compile(rf"(?:{_PROSE})\w{{,3}}$", re.I)
_ANNOTATION_NAME = re.compile("(?i)annot|entit|span|ner(?![a-z])|mention|token|relation|(^|_)tags$")
_WORD = re.compile(r"""(?<![^\s"(])[^\W\d_]{2,}""")
_TAGS = re.compile(r"""[\s\[\],'"O]*\b[BI]-[\w-]+(?:[\s\[\],'"]+(?:O|[BIES]-[\w-]+))*[\s\]'"]*""")
_UNSPACED = re.compile("[\u0e00-\u0eff\u3040-\u9fff]{8}")  # Thai, Japanese or Chinese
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
    found = source.unread.values()
    has_text = any(item.endswith("(text)") for item in found)
    return f"not read: {', '.join(found)}" + "; --text-column chooses the text" * has_text


def names_prose(path: str) -> bool:
    return bool(_PROSE_NAME.search(path.rpartition(".")[2]))


def _found(path: str, value: Any, text: str, depth: int) -> tuple[str, str] | None:
    """The dotted path of what is there, and its kind. A list is judged by its first items."""
    if isinstance(value, str):
        if _SPANS.match(value) or _TAGS.fullmatch(value):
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
    if names_prose(name):
        # A lone word is a summary under "Summary", but not under "Summary language".
        is_word = len(value) > 3 and value.isalpha() and bool(_ENDS_AS_PROSE.search(name))
        return is_word or len(_WORD.findall(value[:300])) >= 2 or bool(_UNSPACED.search(value))
    if not value.isascii() and _UNSPACED.search(value):
        return True
    if " " not in value:
        return False
    words = _WORD.findall(value[:300])
    if value.isupper():
        return len(words) >= 12
    is_running = sum(map(str.islower, words)) > len(words) / 3
    return is_running and len(words) >= (3 if value.endswith((".", "?", "!")) else 5)
