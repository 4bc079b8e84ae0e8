"""A step: train or fine-tune one model for a fixed number of epochs, and score it on dev."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from experiments.models.data import FILES, documents
from rnnner.datasets.lexicons import lexicon_names
from rnnner.model.archive import INT8_STEP
from rnnner.model.config import Config
from rnnner.model.network import WORD_TABLE
from rnnner.model.tagger import load
from rnnner.model.training import train
from rnnner.scoring.metrics import evaluate


def fit(
    output: str,
    corpora: Sequence[str],
    dev: Sequence[str] = (),
    vectors: str | None = None,
    init: str | None = None,
    lexicons: Sequence[str] = (),
    **changes: Any,
) -> dict[str, Any]:
    tagger = train(
        documents(*corpora),
        None,
        Config.modern(**changes),
        vectors=vectors and str(FILES / vectors),
        init=load(FILES / init) if init else None,
        lexicon=[name for lexicon in lexicons for name in lexicon_names(lexicon)] or None,
    )
    table = tagger._model.weights[WORD_TABLE]  # back to a byte a number, if training moved it
    table[:] = np.clip(np.round(table / INT8_STEP), -127, 127) * INT8_STEP
    tagger.save(FILES / output)
    scores = {}
    for name in dev:
        gold = documents(name)
        found = list(tagger.tag_documents(gold))
        scores[name] = evaluate(gold, found, untyped=True).f1
        if len(tagger.types) > 1:
            scores[f"{name} typed"] = evaluate(gold, found).f1
    return {"dev": scores}
