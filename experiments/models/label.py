"""A step: label text by the vote of several teachers. The result is model-labelled."""

import random
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from experiments.models.convention import Convention
from experiments.models.data import FILES, documents
from experiments.models.names import Key, Names, name_key
from experiments.models.reading import readings, undefined
from rnnner.formats import write
from rnnner.model.tagger import Tagger, load
from rnnner.scoring.metrics import UNTYPED
from rnnner.text.batching import batches
from rnnner.text.document import Document, Mention, Span
from rnnner.text.stage import Batch

_QUORUM = 0.45  # of the teachers' mean score
_UNDEFINED_SHARE = 0.45  # of the documents
_ITEM = re.compile(r"\w[^,]*\w")
_ONLY_A_TYPE = re.compile(r"types?[ -]\w{1,4}", re.IGNORECASE)


def label(
    output: str, text: str, teachers: Sequence[str], lexicon: str, corpora: Sequence[str]
) -> dict[str, Any]:
    """The vote, brought to our convention.

    Some documents then lose their definitions. Their short forms keep the labels that those gave
    them, so a student learns from the context alone which "MI" is a disease.
    """
    names, rng = Names.read(lexicon), random.Random(0)
    known = {name_key(name) for name in names.all if "," not in name}
    gold = (name_key(m.text) for document in documents(*corpora) for m in document.mentions)
    endings = {key[-1] for key in known.union(gold) if key}
    symbols = {name.lower() for name in names.all if name.isupper() and name.isalpha()}
    symbols -= {word.lower() for name in names.all for word in name.split() if word[1:].islower()}
    voted = (
        replace(d, mentions=tuple(tidied(d.mentions, known, endings, symbols)))
        for d in vote([load(FILES / teacher) for teacher in teachers], documents(text))
    )
    convention = Convention(names)
    labelled = [
        undefined(reading) if rng.random() < _UNDEFINED_SHARE else reading.document
        for reading in readings(convention.applied(list(voted)))
    ]
    write(convention.without_other_names(labelled), FILES / output, "jsonl")
    return {"mentions": sum(len(document.mentions) for document in labelled)}


def tidied(
    mentions: Sequence[Mention], known: set[Key], endings: set[str], symbols: set[str]
) -> Iterator[Mention]:
    """A list of known names becomes a mention each. "Type 2" and "hearing aids" become none."""
    for mention in mentions:
        if mention.text.split()[-1] in symbols or _ONLY_A_TYPE.fullmatch(mention.text):
            continue
        items = list(_ITEM.finditer(mention.text))
        if len(items) > 1 and all(name_key(item[0]) in known for item in items):
            for item in items:
                start, end = (mention.start + at for at in item.span())
                yield Mention(start, end, item[0], UNTYPED)
        else:
            yield trimmed(mention, known, endings)


def trimmed(mention: Mention, known: set[Key], endings: set[str]) -> Mention:
    """A known name followed by a word that ends no name loses that word: "cholera outbreak"."""
    name, _, last = mention.text.rpartition(" ")
    is_word = last.isalpha() and name[-1:].isalnum()
    if is_word and name_key(name) in known and endings.isdisjoint(name_key(last)):
        return replace(mention, end=mention.start + len(name), text=name)
    return mention


def vote(taggers: Sequence[Tagger], texts: Sequence[Document]) -> Iterator[Document]:
    for batch in map(Batch, batches(texts)):
        yield from map(_elected, zip(*(tagger.tag_batch(batch) for tagger in taggers)))


def _elected(versions: Sequence[Document]) -> Document:
    votes: dict[Span, float] = defaultdict(float)
    for m in (mention for version in versions for mention in version.mentions):
        votes[m.start, m.end] += (m.score or 0) / len(versions)
    kept: list[Mention] = []
    for start, end in sorted(votes, key=lambda span: -votes[span]):
        # Teachers that differ over a name's ends still agree that there is one.
        near = (vote for (a, b), vote in votes.items() if a < end and start < b)
        if sum(near) > _QUORUM and not any(m.start < end and start < m.end for m in kept):
            kept.append(Mention(start, end, versions[0].text[start:end], UNTYPED))
    return replace(versions[0], mentions=tuple(sorted(kept, key=lambda m: m.start)))
