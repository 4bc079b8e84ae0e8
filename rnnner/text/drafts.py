"""Making records by the million. A frozen dataclass takes five times as long to fill in.

A draft has the same slots but is not frozen. It becomes the record by a change of class.
"""

from collections.abc import Callable, Iterable
from dataclasses import field, fields, make_dataclass, replace
from operator import attrgetter
from typing import Any, TypeVar

from rnnner.text.document import Document, Mention

Record = TypeVar("Record", Mention, Document)


def _draft_of(record: type) -> tuple[Any, Callable[[Any], tuple[Any, ...]]]:
    """The class of a record's drafts, and a function that gives a record's values."""
    slots = [(own.name, own.type, field(default=own.default)) for own in fields(record)]
    return make_dataclass("Draft", slots, slots=True), attrgetter(*(name for name, _, _ in slots))


_DRAFTS = {record: _draft_of(record) for record in (Mention, Document)}
_MentionDraft = _DRAFTS[Mention][0]


def new_mention(*values: Any) -> Mention:
    """`Mention(*values)`"""
    draft = _MentionDraft(*values)
    draft.__class__ = Mention
    return draft


def changed(record: Record, **changes: Any) -> Record:
    """`dataclasses.replace(record, **changes)`"""
    kind = type(record)
    if kind not in _DRAFTS:  # a caller's subclass, perhaps with more fields
        return replace(record, **changes)
    make, values = _DRAFTS[kind]
    draft = make(*values(record))
    for name, value in changes.items():
        setattr(draft, name, value)
    draft.__class__ = kind
    return draft


def with_mentions(document: Document, mentions: Iterable[Mention]) -> Document:
    return changed(document, mentions=tuple(mentions))
