"""A step: pick the unlabelled sentences that a student has most to learn from."""

import random
import re
from bisect import bisect_right
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from experiments.models.adjectives import said_of_patients
from experiments.models.data import FILES, documents, lines, text_files, word_runs
from experiments.models.names import Names, name_key
from experiments.models.reading import Reading, excerpt, listed_spans, readings
from rnnner.features.lexicon import Lexicon
from rnnner.formats import write
from rnnner.model.tagger import load
from rnnner.text.document import Document, Span

_SHORT_FORM = re.compile(r"\b[a-z]?[A-Z]\w*[A-Z\d]\w*")
_LEFT_OUT = ("mtl", "gene_review")  # spaced out into tokens; and few diseases
_REPEATS, _DOUBTFUL_REPEATS, _DOUBT = 2, 5, 0.7
_SHORT_FORM_REPEATS = 8  # sentences for each meaning of a short form that may be a disease's
# Of the remaining sentences, so that common names and plain text are there.
_OTHER_SHARE, _SHARES = 0.02, {"pubmed": 0.35, "aioner": 0.35, "pgr": 0.5, "epi4gard": 0.15}


def choose(
    output: str, teacher: str, lexicon: str, abstracts: Sequence[str], held_out: Sequence[str]
) -> dict[str, Any]:
    """Excerpts of the text, and of `abstracts`, that overlap nothing held out."""
    rng, names = random.Random(0), Names.read(lexicon)
    files = [file for file in text_files() if not file.name.startswith(_LEFT_OUT)]
    pool = [replace(d, id=f.name.split(".")[0].split("_")[0]) for f in files for d in lines([f])]
    pool += [Document("abstract", document.text) for document in documents(*abstracts)]
    rng.shuffle(pool)
    forbidden = {run for document in documents(*held_out) for run in word_runs(document.text)}
    picker = Picker(names, rng)
    tagged = readings(load(FILES / teacher).tag_documents(pool))
    excerpts, words, overlapping = list[Document](), Counter[str](), 0
    sought = Lexicon.of([*names.all, *(word for word, sure in names.adjectives.items() if sure)])
    for reading, listed in zip(tagged, listed_spans(sought, pool)):
        source = reading.document.id
        text = picker.excerpt(reading, listed, _SHARES.get(source, _OTHER_SHARE))
        if not forbidden.isdisjoint(word_runs(text)):
            overlapping += 1
        elif text:
            excerpts.append(Document(f"{source} {len(excerpts)}", text))
            words[source] += len(text.split())
    write(excerpts, FILES / output, "jsonl")
    return {"documents": len(pool), "overlapping": overlapping, "words": words}


class Picker:
    """It tires of each name after a few sentences."""

    def __init__(self, names: Names, rng: random.Random) -> None:
        self._short_forms = {short for short, (count, _) in names.defined.items() if count}
        self._adjectives, self._rng, self._seen = names.adjectives, rng, Counter[object]()

    def excerpt(self, reading: Reading, listed: list[Span], share: float) -> str:
        """The sentences with something new, and those that define their short forms."""
        document, sentences, defined = reading
        text, found = document.text, {(m.start, m.end) for m in document.mentions}
        wants: list[tuple[int, object, int]] = [  # a place, what is there, how often it is wanted
            (m.start, m.text.lower(), _DOUBTFUL_REPEATS if (m.score or 0) < _DOUBT else _REPEATS)
            for m in document.mentions
        ]
        wants += [(a, (text[a:b].lower(),), _REPEATS) for a, b in listed if (a, b) not in found]
        for start, end in said_of_patients(text, self._adjectives):
            wants.append((start, (text[start:end].lower(), "patients"), _DOUBTFUL_REPEATS))
        for use in _SHORT_FORM.finditer(text) if defined else ():
            if use[0] in self._short_forms and (known := defined.get(use[0])):
                sense = use[0], name_key(known.long)[-1:]
                wants.append((use.start(), sense, _SHORT_FORM_REPEATS))
        kept = {k for k in range(len(sentences)) if self._rng.random() < share}
        starts = [start for start, _ in sentences]
        for place, what, repeats in wants:
            if self._seen[what] < repeats:
                self._seen[what] += 1
                kept.add(bisect_right(starts, place) - 1)
        used = set(_SHORT_FORM.findall(" ".join(text[slice(*sentences[k])] for k in kept)))
        kept |= {bisect_right(starts, defined[s].short_span[0]) - 1 for s in used & defined.keys()}
        return excerpt(Document("", text), [sentences[k] for k in sorted(kept)]).text
