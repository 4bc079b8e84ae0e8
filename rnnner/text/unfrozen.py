"""Making records by the million. A frozen dataclass takes five times as long to fill in.

A twin has the same slots but is not frozen. It becomes the record by a change of class.
"""

from collections.abc import Callable, Iterable
from dataclasses import field, fields, make_dataclass, replace
from operator import attrgetter
from typing import Any, TypeVar

from rnnner.text.document import Document, Mention

Record = TypeVar("Record", Mention, Document)


def _twin_of(record: type) -> tuple[Any, Callable[[Any], tuple[Any, ...]]]:
    """The class of a record's twins, and a function that gives a record's values."""
    slots = [(own.name, own.type, field(default=own.default)) for own in fields(record)]
    return make_dataclass("Twin", slots, slots=True), attrgetter(*(name for name, _, _ in slots))


_TWINS = {record: _twin_of(record) for record in (Mention, Document)}
_MentionTwin, _DocumentTwin = (make for make, _ in _TWINS.values())


def new_mention(*values: Any) -> Mention:
    """`Mention(*values)`"""
    twin = _MentionTwin(*values)
    twin.__class__ = Mention
    return twin


def new_document(*values: Any, **named: Any) -> Document:
    """`Document(*values, **named)`"""
    twin = _DocumentTwin(*values, **named)
    twin.__class__ = Document
    return twin


def changed(record: Record, **changes: Any) -> Record:
    """`dataclasses.replace(record, **changes)`"""
    kind = type(record)
    if kind not in _TWINS:  # a caller's subclass, perhaps with more fields
        return replace(record, **changes)
    make, values = _TWINS[kind]
    twin = make(*values(record))
    for name, value in changes.items():
        setattr(twin, name, value)
    twin.__class__ = kind
    return twin


def with_mentions(document: Document, mentions: Iterable[Mention]) -> Document:
    return changed(document, mentions=tuple(mentions))
