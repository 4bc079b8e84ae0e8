"""A step: a random share of some documents."""

import random
from typing import Any

from experiments.models.data import FILES, documents
from rnnner.formats import write


def sample(output: str, corpus: str, share: float) -> dict[str, Any]:
    whole = documents(corpus)
    write(random.Random(0).sample(whole, int(share * len(whole))), FILES / output, "jsonl")
    return {"documents": len(whole)}
