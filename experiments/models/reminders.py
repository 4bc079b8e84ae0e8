"""A step: model-labelled sentences in which a disease goes by its short form.

The corpora define nearly all of theirs, so a model that is tuned on them alone forgets these.
"""

import random
from typing import Any

from experiments.models.data import FILES, documents
from experiments.models.names import SYMBOL
from experiments.models.reading import sentences
from rnnner.formats import write

_LONGEST = 200  # characters of a sentence


def reminders(output: str, labels: str, count: int) -> dict[str, Any]:
    found = [
        sentence
        for sentence in sentences(documents(labels)[::3])
        if len(sentence.text) < _LONGEST
        and any(SYMBOL.fullmatch(m.text) for m in sentence.mentions)
    ]
    write(random.Random(0).sample(found, count), FILES / output, "jsonl")
    return {"sentences": len(found)}
