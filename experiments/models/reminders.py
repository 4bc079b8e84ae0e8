"""A step: lone model-labelled sentences that keep, through fine-tuning, what gold does not show."""

import random
from collections import defaultdict
from itertools import compress
from typing import Any

import numpy as np

from experiments.models.data import FILES, documents
from experiments.models.names import read_names
from experiments.models.other_names import OtherNames
from experiments.models.swaps import sentences
from rnnner.features.lexicon import Lexicon
from rnnner.features.tokenised import tokenise
from rnnner.formats import write
from rnnner.text.document import Document

_LONGEST, _USES = 250, 6  # characters of a sentence; sentences with any one name


def reminders(output: str, labels: str, lexicon: str, count: int) -> dict[str, Any]:
    """Sentences with a disease's name inside another name, and `count` others.

    A listed name of that kind which the text seldom has takes the place of another in a sentence.
    """
    rng, diseases = random.Random(0), read_names(lexicon)
    others, listed = OtherNames(diseases), Lexicon.of(diseases)
    pool = [s for s in sentences(documents(labels)) if len(s.text) < _LONGEST]
    uses = [(s, start, end) for s, spans in zip(pool, others.find(pool)) for start, end in spans]
    names = [sentence.text[start:end] for sentence, start, end in uses]
    by_name = defaultdict(list)
    for name, (sentence, _, _) in compress(zip(names, uses), _hold_a_disease(names, listed)):
        by_name[name.lower()].append(sentence)
    frames = [(s.text[:start], s.text[end:]) for s, start, end in uses if not s.mentions]
    chosen = [sentence for own in by_name.values() for sentence in own[:_USES]]
    for name in compress(others.names, _hold_a_disease(others.names, listed)):
        some = rng.sample(frames, max(_USES - len(by_name[name.lower()]), _USES // 2))
        chosen += [Document("other name", name.join(frame)) for frame in some]
    write(chosen + rng.sample(pool, count), FILES / output, "jsonl")
    return {"misleading names": len(by_name), "sentences with one": len(chosen)}


def _hold_a_disease(names: list[str], diseases: Lexicon) -> np.ndarray:
    tokens = tokenise([Document("", name) for name in names])
    return np.add.reduceat(diseases.places(tokens), tokens.document_offsets()[:-1]) > 0
