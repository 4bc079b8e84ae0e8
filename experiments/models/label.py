"""A step: label text by the vote of several teachers. The result is model-labelled."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from experiments.models.data import FILES, documents
from experiments.models.names import Key, name_key, read_names
from experiments.models.other_names import OtherNames
from rnnner.formats import write
from rnnner.model.tagger import Tagger, load
from rnnner.scoring.metrics import UNTYPED
from rnnner.text.document import Document, Mention, Span

_QUORUM = 0.5  # of the teachers' mean score


def label(
    output: str, text: str, teachers: Sequence[str], lexicon: str, corpora: Sequence[str]
) -> dict[str, Any]:
    """The vote, less the mentions within other names and the words that end no name."""
    names, taggers = read_names(lexicon), [load(FILES / teacher) for teacher in teachers]
    voted = list(_vote(taggers, documents(text)))
    known = {name_key(name) for name in names if "," not in name}
    gold = (name_key(m.text) for document in documents(*corpora) for m in document.mentions)
    endings = {key[-1] for key in known.union(gold) if key}
    labelled = [
        replace(d, mentions=tuple(_trimmed(m, known, endings) for m in _outside(d, others)))
        for d, others in zip(voted, OtherNames(names).find(voted))
    ]
    write(labelled, FILES / output, "jsonl")
    return {"mentions": sum(len(document.mentions) for document in labelled)}


def _outside(document: Document, others: list[Span]) -> Iterator[Mention]:
    return (m for m in document.mentions if not any(a <= m.start and m.end <= b for a, b in others))


def _trimmed(mention: Mention, known: set[Key], endings: set[str]) -> Mention:
    """A known name followed by a word that ends no name loses that word: "cholera outbreak"."""
    name, _, last = mention.text.rpartition(" ")
    if last.isalpha() and name_key(name) in known and endings.isdisjoint(name_key(last)):
        return replace(mention, end=mention.start + len(name), text=name)
    return mention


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
