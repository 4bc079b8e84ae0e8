"""A step: model-labelled sentences in which the lexicon's matches mislead.

The text has too few of them to outweigh the lexicon, so some are made from other sentences.
"""

import random
import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from experiments.models.data import FILES, documents
from experiments.models.names import Names, name_key
from experiments.models.other_names import AFTER_SYMBOL, OtherNames
from experiments.models.reading import listed_spans, sentences
from experiments.models.swaps import in_prose, single_frames, with_names
from rnnner.features.lexicon import Lexicon
from rnnner.formats import write
from rnnner.text.document import Document, Span

_LONGEST, _USES = 200, 6  # characters of a sentence; sentences with any one name
_PLAIN_USES, _REPEATS = 80, 2  # sentences with any one plain word; copies of each
_SYMBOL = re.compile(rf"(?<= )[A-Z][A-Za-z\d]{{1,5}}(?<![a-z]{{3}})(?={AFTER_SYMBOL.pattern})")


def misleading(output: str, labels: str, lexicon: str, symbols: int, lists: int) -> dict[str, Any]:
    """`symbols` sentences get a disease's short form as the name of a gene or a cell line.

    `lists` get two names that seem to be one where they meet.
    """
    rng, names = random.Random(0), Names.read(lexicon)
    labelled = documents(labels)
    pool = short_sentences(labelled[::2])
    found = list(_within_names(pool, names.all, rng))
    frames = [
        (s.text[: match.start()], s.text[match.end() :])
        for s in pool
        if not s.mentions and (match := _SYMBOL.search(s.text))
    ]
    short_forms = sorted(short for short, (as_disease, _) in names.defined.items() if as_disease)
    weights = [names.defined[short][0] ** 0.5 for short in short_forms]
    for short in rng.choices(short_forms, weights, k=symbols):
        found.append(Document("symbol", short.join(rng.choice(frames))))
    found += _REPEATS * list(_plain_words(labelled, names))
    found += map(_listed, rng.choices(single_frames(pool), k=lists), _deceptive_pairs(names, rng))
    write(found, FILES / output, "jsonl")
    return {"sentences": len(found), "frames of symbols": len(frames)}


def short_sentences(labelled: Sequence[Document]) -> list[Document]:
    return [sentence for sentence in sentences(labelled) if len(sentence.text) < _LONGEST]


def holds_any(outer: Span, inner: Sequence[Span]) -> bool:
    return any(outer[0] <= start and end <= outer[1] for start, end in inner)


def _plain_words(labelled: Sequence[Document], names: Names) -> Iterator[Document]:
    """Text in lower case teaches that "aids" is a disease. These sentences say "hearing aids"."""
    sure = set(names.all) - set(names.doubtful)
    acronyms = sorted(n.lower() for n in sure if n.isupper() and n.isalpha() and len(n) > 3)
    word, uses = re.compile(rf"\b({'|'.join(acronyms)})\b"), Counter[str]()
    for sentence in sentences(d for d in labelled if word.search(d.text)):
        use = word.search(sentence.text)
        if use and not any(m.start <= use.start() < m.end for m in sentence.mentions):
            uses[use[0]] += 1
            if uses[use[0]] <= _PLAIN_USES:
                yield sentence


def _deceptive_pairs(names: Names, rng: random.Random) -> Iterator[tuple[str, str]]:
    """ "Cancer, gallbladder disease" begins with MeSH's "Cancer, Gallbladder"."""
    headings = sorted({in_prose(name) for name in names.kinds["headings"]})
    whole, by_opening = set(headings), defaultdict(list)
    for name in headings:
        if "," not in name and " " in name:
            by_opening[name.split()[0]].append(name)
    inverted = (name.partition(", ")[::2] for name in headings)
    pairs = [(first, rest) for first, rest in inverted if first in whole and rest in by_opening]
    while True:
        first, opening = rng.choice(pairs)
        yield first, rng.choice(by_opening[opening])


def _listed(frame: Document, pair: tuple[str, str]) -> Document:
    sentence = with_names(frame, iter([", ".join(pair)]))
    (both,), cut = sentence.mentions, len(pair[0])
    first = replace(both, end=both.start + cut, text=both.text[:cut])
    second = replace(both, start=both.start + cut + 2, text=pair[1])
    return replace(sentence, mentions=(first, second))


def _within_names(
    pool: Sequence[Document], diseases: list[str], rng: random.Random
) -> Iterator[Document]:
    others, listed = OtherNames(set(map(name_key, diseases))), Lexicon.of(diseases)
    uses, frames = defaultdict(list), []
    for sentence, spans, inner in zip(pool, others.find(pool), listed_spans(listed, pool)):
        for start, end in spans:
            if holds_any((start, end), inner):
                uses[sentence.text[start:end].lower()].append(sentence)
            if not sentence.mentions:
                frames.append((sentence.text[:start], sentence.text[end:]))
    for own in uses.values():
        yield from own[:_USES]
    alone = (Document("", name) for name in others.names)
    for name, inner in zip(others.names, listed_spans(listed, alone)):
        for frame in rng.sample(frames, _USES) if inner else ():
            yield Document("other name", name.join(frame))
