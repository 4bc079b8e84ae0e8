"""Making records by the million. A frozen dataclass takes five times as long to fill in.

A draft has the same slots but is not frozen. It becomes the record by a change of class.
"""

from collections.abc import Callable, Iterable
from dataclasses import field, fields, make_dataclass, replace
from operator import attrgetter
from typing import Any

from rnnner.text.document import Document, Mention


def _draft_of(record: type) -> tuple[Any, Callable[[Any], tuple[Any, ...]]]:
    """The class of a record's drafts, and a function that gives a record's values."""
    slots = [(own.name, own.type, field(default=own.default)) for own in fields(record)]
    return make_dataclass("Draft", slots, slots=True), attrgetter(*(name for name, _, _ in slots))


_MentionDraft, _mention_values = _draft_of(Mention)
_DocumentDraft, _document_values = _draft_of(Document)


def new_mention(*values: Any) -> Mention:
    """`Mention(*values)`"""
    draft = _MentionDraft(*values)
    draft.__class__ = Mention
    return draft


def changed(mention: Mention, **changes: Any) -> Mention:
    """`dataclasses.replace(mention, **changes)`"""
    draft = _MentionDraft(*_mention_values(mention))
    for name, value in changes.items():
        setattr(draft, name, value)
    draft.__class__ = Mention
    return draft


def with_assertion(mention: Mention, assertion: str) -> Mention:
    """`changed`, for the one change that is made to every mention."""
    draft = _MentionDraft(*_mention_values(mention))
    draft.assertion, draft.__class__ = assertion, Mention
    return draft


def with_mentions(document: Document, mentions: Iterable[Mention]) -> Document:
    if type(document) is not Document:  # a caller's subclass, perhaps with more fields
        return replace(document, mentions=tuple(mentions))
    draft = _DocumentDraft(*_document_values(document))
    draft.mentions, draft.__class__ = tuple(mentions), Document
    return draft
