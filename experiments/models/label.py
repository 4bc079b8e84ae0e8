"""A step: label text by the vote of several teachers. The result is model-labelled."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from experiments.models.data import FILES, documents
from rnnner.formats import write
from rnnner.model.tagger import Tagger, load
from rnnner.scoring.metrics import evaluate
from rnnner.text.document import Document, Mention, Span

_QUORUM = 0.4  # of the teachers' mean score; under a half, as a teacher scores only its best path


def label(output: str, text: str, teachers: Sequence[str], dev: Sequence[str]) -> dict[str, Any]:
    taggers = [load(FILES / teacher) for teacher in teachers]
    write(_vote(taggers, documents(text)), FILES / output, "jsonl")
    golds = {name: documents(name) for name in dev}
    return {"dev": {n: evaluate(g, _vote(taggers, g), untyped=True).f1 for n, g in golds.items()}}


def _vote(taggers: Sequence[Tagger], texts: Sequence[Document]) -> Iterator[Document]:
    for versions in zip(*(tagger.tag_documents(texts) for tagger in taggers)):
        votes: dict[Span, dict[str, float]] = defaultdict(lambda: defaultdict(float))
        for m in (mention for version in versions for mention in version.mentions):
            votes[m.start, m.end][m.type] += (m.score or 0) / len(taggers)
        kept: list[Mention] = []
        for (start, end), types in sorted(votes.items(), key=lambda v: -sum(v[1].values())):
            # Teachers that differ over a name's ends still agree that there is one.
            near = (sum(t.values()) for (a, b), t in votes.items() if a < end and start < b)
            if sum(near) > _QUORUM and not any(m.start < end and start < m.end for m in kept):
                kind = max(types, key=types.__getitem__)
                kept.append(Mention(start, end, versions[0].text[start:end], kind))
        yield replace(versions[0], mentions=tuple(sorted(kept, key=lambda m: m.start)))
