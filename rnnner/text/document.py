"""The two records that every part of the package passes around."""

from dataclasses import dataclass, field, fields
from itertools import chain, repeat
from typing import Any

from rnnner.text.highlight import highlight

Span = tuple[int, int]  # Unicode code points, end exclusive

ASSERTIONS = ("affirmed", "negated", "uncertain")
CONTEXTS = ("family", "past", "resolved", "exclusion")
CODE_KINDS = ("icd10cm", "orphanet", "mondo", "omim", "doid", "umls")


@dataclass(frozen=True, slots=True)
class Mention:
    """A name in a text: `document.text[start:end] == text`."""

    start: int
    end: int
    text: str
    type: str
    score: float | None = None  # on predictions: the probability of this span and type
    concept: str | None = None  # the source's identifier, such as a MeSH id
    fragments: tuple[Span, ...] = ()  # the pieces of a discontinuous mention
    parts: str | None = None  # the names within a composite mention, joined by bars
    concept_name: str | None = None  # the linked concept's preferred name
    concept_score: float | None = None  # the probability that the link is right
    long_form: str | None = None  # what an abbreviation stands for, where the document says
    assertion: str | None = None  # "affirmed", "negated" or "uncertain"
    section: str | None = None  # the kind or heading of the passage that holds it
    context: str | None = None  # "family", "past", "resolved" or "exclusion"
    # The concept's exact matches of each kind that was asked for: {"orphanet": ["905"]}
    codes: dict[str, list[str]] | None = field(default=None, hash=False)

    def to_dict(self) -> dict[str, Any]:
        """The mention as JSONL spells it: plain values, and no key for an unused field."""
        record = {"start": self.start, "end": self.end, "text": self.text, "type": self.type}
        if self.score is not None:
            record["score"] = self.score
        if self.concept is not None:
            record["concept"] = self.concept
        if self.fragments:
            record["fragments"] = [list(span) for span in self.fragments]
        for name in _DETAILS:
            if (value := getattr(self, name)) is not None:
                record[name] = value
        return record


_DETAILS = [own.name for own in fields(Mention)[7:]]  # those after `fragments`


@dataclass(frozen=True, slots=True)
class Document:
    """A text, exactly as the user gave it, and its mentions."""

    id: str
    text: str
    mentions: tuple[Mention, ...] = ()
    title_end: int | None = None  # text[:title_end] is the title; one character parts it off
    tokens: tuple[tuple[Span, ...], ...] | None = None  # by sentence, where the source fixes them
    passages: tuple[tuple[int, int, str], ...] = ()  # start, end, kind: the sections of a full text
    relations: tuple[tuple[str, ...], ...] = ()  # a type, two concepts and perhaps a remark
    # What the source held beyond these fields, an entry an item, so that a writer can warn of it.
    left_out: tuple[str, ...] = field(default=(), compare=False, repr=False)
    metadata: tuple[tuple[str, str], ...] = ()  # name and value: "year", "journal", "doi"...
    # The name and value of each cell of the row that it was read from, in the source's order.
    row: tuple[tuple[str, Any], ...] = field(default=(), compare=False, repr=False)
    # The section of each passage, where the source gives one beside its kind, as PMC's BioC does.
    sections: tuple[str, ...] = ()
    # The id and name of the disease that it is chiefly about, where a stage has worked that out.
    main: tuple[str, str] | None = field(default=None, compare=False, repr=False)
    pmid: str | None = field(default=None, compare=False, repr=False)  # if the source says so
    # What the source says of the mentions: "tagged" (a tagger found none), "checked" (by a person),
    # "unannotated", "textless" (they came without the text) or "deleted" (the record is withdrawn).
    state: str | None = field(default=None, compare=False, repr=False)

    def to_dict(self) -> dict[str, Any]:
        """The document as JSONL spells it: plain values, and no key for an unused field."""
        mentions = [mention.to_dict() for mention in self.mentions]
        record: dict[str, Any] = {"id": str(self.id), "text": self.text, "mentions": mentions}
        if self.title_end is not None:
            record["title_end"] = self.title_end
        if self.tokens is not None and self.tokens != ():
            record["tokens"] = [[list(span) for span in sentence] for sentence in self.tokens]
        if self.passages:
            record["passages"] = [list(passage) for passage in self.passages]
        if self.relations:
            record["relations"] = [list(relation) for relation in self.relations]
        if self.sections:
            record["sections"] = list(self.sections)
        if self.metadata:
            record["metadata"] = dict(self.metadata)
        return record

    def passage_sections(self) -> list[tuple[int, int, str]]:
        """The start, end and section of each passage. With no section, its kind stands for one."""
        pairs = zip(self.passages, chain(self.sections, repeat("")))
        return [(start, end, section or kind) for (start, end, kind), section in pairs]

    def _repr_html_(self) -> str:
        """How a notebook shows the document."""
        return highlight(str(self.id), self.text, self.title_end or 0, self.mentions)
