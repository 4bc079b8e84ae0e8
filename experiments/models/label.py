"""A step: label text by the vote of several teachers. The result is model-labelled."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from experiments.models.data import FILES, documents
from rnnner.formats import write
from rnnner.formats.reading.records import UNTYPED
from rnnner.model.tagger import Tagger, load
from rnnner.text.document import Document, Mention, Span

_QUORUM = 0.5  # of the teachers' mean score


def label(output: str, text: str, teachers: Sequence[str]) -> dict[str, Any]:
    taggers = [load(FILES / teacher) for teacher in teachers]
    labelled = list(_vote(taggers, documents(text)))
    write(labelled, FILES / output, "jsonl")
    return {"mentions": sum(len(document.mentions) for document in labelled)}


def _vote(taggers: Sequence[Tagger], texts: Sequence[Document]) -> Iterator[Document]:
    for versions in zip(*(tagger.tag_documents(texts) for tagger in taggers)):
        votes: dict[Span, float] = defaultdict(float)
        for m in (mention for version in versions for mention in version.mentions):
            votes[m.start, m.end] += (m.score or 0) / len(taggers)
        kept: list[Mention] = []
        for start, end in sorted(votes, key=lambda span: -votes[span]):
            # Teachers that differ over a name's ends still agree that there is one.
            near = (vote for (a, b), vote in votes.items() if a < end and start < b)
            if sum(near) > _QUORUM and not any(m.start < end and start < m.end for m in kept):
                kept.append(Mention(start, end, versions[0].text[start:end], UNTYPED))
        yield replace(versions[0], mentions=tuple(sorted(kept, key=lambda m: m.start)))
