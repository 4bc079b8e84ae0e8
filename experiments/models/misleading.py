"""A step: model-labelled sentences in which a disease's name is part of another name.

The text has too few of them to outweigh the lexicon, so some are made from other sentences.
"""

import random
import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from experiments.models.data import FILES, documents
from experiments.models.names import Names, name_key
from experiments.models.other_names import AFTER_SYMBOL, OtherNames
from experiments.models.reading import listed_spans, sentences
from rnnner.features.lexicon import Lexicon
from rnnner.formats import write
from rnnner.text.document import Document

_LONGEST, _USES = 200, 6  # characters of a sentence; sentences with any one name
_SYMBOL = re.compile(rf"(?<= )[A-Z][A-Za-z\d]{{1,5}}(?<![a-z]{{3}})(?={AFTER_SYMBOL.pattern})")


def misleading(output: str, labels: str, lexicon: str, symbols: int) -> dict[str, Any]:
    """`symbols` sentences get a disease's short form as the name of a gene or a cell line."""
    rng, names = random.Random(0), Names.read(lexicon)
    pool = [s for s in sentences(documents(labels)[::2]) if len(s.text) < _LONGEST]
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
    write(found, FILES / output, "jsonl")
    return {"sentences": len(found), "frames of symbols": len(frames)}


def _within_names(
    pool: Sequence[Document], diseases: list[str], rng: random.Random
) -> Iterator[Document]:
    others, listed = OtherNames(set(map(name_key, diseases))), Lexicon.of(diseases)
    uses, frames = defaultdict(list), []
    for sentence, spans, inner in zip(pool, others.find(pool), listed_spans(listed, pool)):
        for start, end in spans:
            if any(start <= first and last <= end for first, last in inner):
                uses[sentence.text[start:end].lower()].append(sentence)
            if not sentence.mentions:
                frames.append((sentence.text[:start], sentence.text[end:]))
    for own in uses.values():
        yield from own[:_USES]
    alone = (Document("", name) for name in others.names)
    for name, inner in zip(others.names, listed_spans(listed, alone)):
        for frame in rng.sample(frames, _USES) if inner else ():
            yield Document("other name", name.join(frame))
