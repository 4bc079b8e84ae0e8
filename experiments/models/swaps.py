"""A step: sentences of the gold corpora with the vocabularies' names in place of their own.

The corpora hold few names with digits, commas or many words. These sentences teach a network to
follow its lexicon to the end of such a name.
"""

import random
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from experiments.models.data import FILES, documents
from experiments.models.names import names_by_kind
from rnnner.formats import write
from rnnner.scoring.metrics import UNTYPED
from rnnner.text.document import Document, Mention
from rnnner.text.english import FUNCTION_WORDS
from rnnner.text.sentences import sentences_of

_SHARES = {"preferred": 0.5, "synonyms": 0.41, "short forms": 0.07, "eponyms": 0.02}
_SHORTEST_SYNONYM = 8  # characters; the shorter are often genes or common words too
_LONGEST_FRAME = 110  # characters around the names
_ITEM_SHARE = 0.1  # of the sentences, which are a name alone, as in a list
_ITEMS = [
    Document("item", f"{bullet}x", (Mention(len(bullet), len(bullet) + 1, "x", UNTYPED),))
    for bullet in ("", "", "", "- ", "* ", "1. ")
]


def swap(
    output: str, corpora: Sequence[str], lexicon: str, count: int, seed: int
) -> dict[str, Any]:
    rng, names = random.Random(seed), names_by_kind(lexicon)
    names["synonyms"] = [name for name in names["synonyms"] if len(name) >= _SHORTEST_SYNONYM]
    found = list(frames(documents(*corpora)))

    def draw() -> Iterator[str]:
        while True:
            (kind,) = rng.choices(list(_SHARES), list(_SHARES.values()))
            name = rng.choice(names[kind])
            in_prose = " ".join(word.lower() if word.istitle() else word for word in name.split())
            yield in_prose if rng.random() < 0.3 else name

    chosen = [rng.choice(_ITEMS if rng.random() < _ITEM_SHARE else found) for _ in range(count)]
    write((with_names(frame, draw()) for frame in chosen), FILES / output, "jsonl")
    return {"frames": len(found)}


def sentences(texts: Iterable[Document]) -> Iterator[Document]:
    """Each sentence as a document, with the mentions that lie within it."""
    for document in texts:
        for start, end in sentences_of(document):
            inside = tuple(
                replace(m, start=m.start - start, end=m.end - start)
                for m in document.mentions
                if start <= m.start and m.end <= end
            )
            yield Document(document.id, document.text[start:end], inside)


def frames(texts: Iterable[Document]) -> Iterator[Document]:
    """Short sentences whose every mention stands clear of its neighbours, so any name would fit."""
    for sentence in sentences(texts):
        text, mentions = sentence.text, sentence.mentions
        short = len(text) - sum(len(m.text) for m in mentions) <= _LONGEST_FRAME
        if mentions and short and all(_stands_clear(m, text) for m in mentions):
            yield sentence


def _stands_clear(mention: Mention, text: str) -> bool:
    before, after = text[: mention.start], text[mention.end :]
    opens = not before or (before[-1] == " " and before.split()[-1].lower() in FUNCTION_WORDS)
    return opens and after[:1] in " .,;:" and not after.startswith(" (")


def with_names(frame: Document, names: Iterator[str]) -> Document:
    text, done, mentions = "", 0, []
    for mention, name in zip(frame.mentions, names):
        text += frame.text[done : mention.start]
        name = name[0].upper() + name[1:] if not text and frame.text[0].isupper() else name
        mentions.append(Mention(len(text), len(text) + len(name), name, UNTYPED))
        text, done = text + name, mention.end
    return Document(frame.id, text + frame.text[done:], tuple(mentions))
