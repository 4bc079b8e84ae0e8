"""Check what a caller gives a Tagger, and say in one line what it should have been."""

import os
from collections.abc import Iterable, Iterator, Mapping
from numbers import Real
from typing import Any

from rnnner.errors import RnnnerError
from rnnner.text.document import Document


def checked_min_score(value: Any) -> float:
    if value is None:
        return 0.0
    if not isinstance(value, Real) or not 0 <= float(value) <= 1:
        shown = value if isinstance(value, Real) else _kind(value)
        raise RnnnerError(f"the minimum score must be a probability from 0 to 1, not {shown}")
    return float(value)


def checked_text(value: Any, method: str) -> str:
    if not isinstance(value, str):
        advice = _advice(value) if method == "tag" else ""
        raise RnnnerError(f"{method} takes a string, not {_kind(value)}{advice}")
    return value


def checked_texts(values: Any) -> Iterator[str]:
    """The strings, lazily, with an empty one for each gap."""
    if isinstance(values, Mapping) or getattr(values, "ndim", 1) > 1:  # would give its keys
        raise RnnnerError(f"tag_texts takes strings, not {_kind(values)}; give it one column")
    _require_many(values, "tag_texts takes an iterable of strings")

    def checked(position: int, value: Any) -> str:
        if isinstance(value, str):
            return value
        if _is_gap(value):
            return ""
        advice = "" if _is_many(value) else _advice(value)
        raise RnnnerError(f"tag_texts takes strings, but item {position} is {_kind(value)}{advice}")

    return (checked(*pair) for pair in enumerate(values))


def checked_documents(values: Any) -> Iterator[Document]:
    _require_many(values, "tag_documents takes an iterable of Documents")

    def checked(position: int, value: Any) -> Document:
        if not isinstance(value, Document):
            raise RnnnerError(
                f"tag_documents takes Documents, but item {position} is {_kind(value)}; "
                "for strings use tag_texts"
            )
        if not isinstance(value.text, str):
            raise RnnnerError(f"document {value.id}: its text is {_kind(value.text)}, not a string")
        return value

    return (checked(*pair) for pair in enumerate(values))


def _require_many(values: Any, rule: str) -> None:
    if not _is_many(values):
        advice = "; for one text use tag" if isinstance(values, str) else _advice(values)
        advice = "" if _is_gap(values) else advice
        raise RnnnerError(f"{rule}, not {_kind(values)}{advice}")


def _is_many(value: Any) -> bool:
    is_iterable = isinstance(value, Iterable) or hasattr(value, "__getitem__")
    return is_iterable and not isinstance(value, str | bytes | bytearray)


def _is_gap(value: Any) -> bool:
    """None, NaN, or pandas' NA or NaT."""
    is_nan = isinstance(value, Real) and value != value
    return value is None or is_nan or type(value).__name__ in ("NAType", "NaTType")


def _kind(value: Any) -> str:
    return str(value).replace("nan", "NaN") if _is_gap(value) else type(value).__name__


def _advice(value: Any) -> str:
    if isinstance(value, bytes | bytearray):
        return "; decode it first"
    if isinstance(value, os.PathLike) or hasattr(value, "read"):
        return "; for a file use tag_documents(rnnner.read(file))"
    if isinstance(value, Document):
        return "; give tag_documents a list of them"
    if _is_gap(value):
        return "; tag_texts allows gaps among its texts"
    return "; for many texts use tag_texts" if _is_many(value) else ""
