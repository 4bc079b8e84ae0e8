"""A step: sentences of the gold corpora with the vocabularies' names in place of their own.

The corpora hold few names with digits, commas or many words. These sentences teach a network to
follow its lexicon to the end of such a name, and to keep a coordination whole.
"""

import random
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

from experiments.models.data import FILES, documents
from experiments.models.names import Names, name_key
from experiments.models.reading import sentences
from rnnner.formats import write
from rnnner.scoring.metrics import UNTYPED
from rnnner.text.document import Document, Mention
from rnnner.text.english import FUNCTION_WORDS

_SHARES = {"headings": 0.55, "preferred": 0.15, "synonyms": 0.18, "short forms": 0.06}
_SHARES |= {"variants": 0.02, "eponyms": 0.005, "coordinations": 0.03, "words": 0.025}
_SHORTEST_SYNONYM = 8  # characters; the shorter are often genes or common words too
_INVERTED_SHARE = 0.2  # of the names like "Cancer, Breast", which few texts have
_LONGEST_FRAME = 90  # characters around the names
_ITEM_SHARE = 0.12  # of the sentences, which are a name alone, as in a list
_ITEMS = [
    Document("item", f"{bullet}x", (Mention(len(bullet), len(bullet) + 1, "x", UNTYPED),))
    for bullet in ("", "", "- ", "- ", "* ", "1. ")
]


def swap(
    output: str, corpora: Sequence[str], lexicon: str, count: int, seed: int
) -> dict[str, Any]:
    rng, listed = random.Random(seed), Names.read(lexicon)
    names = {
        kind: [name for name in own if "," not in name or rng.random() < _INVERTED_SHARE]
        for kind, own in listed.kinds.items()
    }
    names["synonyms"] = [name for name in names["synonyms"] if len(name) >= _SHORTEST_SYNONYM]
    names["coordinations"] = list(coordinations(names["headings"], rng))
    # Names of one word have no other help: the lexicon also marks many words that are no disease.
    names["words"] = [name for name in names["headings"] if len(name_key(name)) == 1]
    found = list(frames(documents(*corpora)))

    def draw() -> Iterator[str]:
        while True:
            (kind,) = rng.choices(list(names), [_SHARES[kind] for kind in names])
            name = rng.choice(names[kind])
            yield in_prose(name) if rng.random() < 0.65 else name

    chosen = [rng.choice(_ITEMS if rng.random() < _ITEM_SHARE else found) for _ in range(count)]
    write((with_names(frame, draw()) for frame in chosen), FILES / output, "jsonl")
    return {"frames": len(found)}


def in_prose(name: str) -> str:
    return " ".join(w.lower() if len(w) > 1 and w[1:].islower() else w for w in name.split())


def coordinations(names: Iterable[str], rng: random.Random) -> Iterator[str]:
    """Two names that differ in their first word, or in a last letter or number, joined."""
    by_tail, by_head = defaultdict(set), defaultdict(set)
    for words in (in_prose(name).split() for name in names if "," not in name):
        if 1 < len(words) < 5:
            cut = 2 if words[0] == "type" else 1
            by_tail[" ".join(words[cut:])].add(" ".join(words[:cut]))
            if len(words[-1]) < 3:
                by_head[" ".join(words[:-1])].add(words[-1])
    for form, groups in ("{1} {2} {3} {0}", by_tail), ("{0} {1} {2} {3}", by_head):
        for shared, own in groups.items():
            for _ in range(min(len(own) - 1, 8)):
                a, b = rng.sample(sorted(own), 2)
                yield form.format(shared, a, rng.choice(("and", "or")), b)


def frames(texts: Iterable[Document]) -> Iterator[Document]:
    """Short sentences whose every mention stands clear of its neighbours, so any name would fit."""
    for sentence in sentences(texts):
        text, mentions = sentence.text, sentence.mentions
        short = len(text) - sum(len(m.text) for m in mentions) <= _LONGEST_FRAME
        if mentions and short and all(_stands_clear(m, text) for m in mentions):
            yield sentence


def single_frames(texts: Iterable[Document]) -> list[Document]:
    return [frame for frame in frames(texts) if len(frame.mentions) == 1]


def _stands_clear(mention: Mention, text: str) -> bool:
    before, after = text[: mention.start].split(), text[mention.end :].split()
    opens = not before or (text[mention.start - 1] == " " and before[-1].lower() in FUNCTION_WORDS)
    closes = not after or after[0] in FUNCTION_WORDS or text[mention.end] in ".,;:"
    return opens and closes


def with_names(frame: Document, names: Iterator[str]) -> Document:
    text, done, mentions = "", 0, []
    for mention, name in zip(frame.mentions, names):
        text += frame.text[done : mention.start]
        name = name[0].upper() + name[1:] if not text and frame.text[0].isupper() else name
        mentions.append(Mention(len(text), len(text) + len(name), name, UNTYPED))
        text, done = text + name, mention.end
    return Document(frame.id, text + frame.text[done:], tuple(mentions))
