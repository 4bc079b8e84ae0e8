"""Whether a mention's score is its chance of being right, and a temperature to make it so."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from rnnner.model.model import assemble
from rnnner.model.tagger import Tagger
from rnnner.scoring.metrics import UNTYPED
from rnnner.text.document import Document

BINS = 10
TEMPERATURES = np.arange(8, 21) / 10


def cooled(tagger: Tagger, temperature: float, bonus: float = 0.0) -> Tagger:
    """A copy in which a path scores (its score + `bonus` for each mention) / `temperature`."""
    config, vocabulary, tags, _ = tagger._model
    weights = tagger._model.weights
    opens = np.array([name[0] in "BS" for name in tags.names], np.float32)
    weights["output.b"] = weights["output.b"] + bonus * opens
    weights |= {n: weights[n] / temperature for n in ("output.W", "output.b", "transitions.A")}
    return Tagger(assemble(config, vocabulary, tags.types, weights))


def best_temperature(tagger: Tagger, dev: Sequence[Document], bonus: float = 0.0) -> float:
    """The one with the least squared error of the scores, which needs no bins."""

    def brier(temperature: float) -> float:
        scores, right = _outcomes(cooled(tagger, temperature, bonus), dev)
        return float(np.mean((scores - right) ** 2))

    return float(min(TEMPERATURES, key=brier))


def reliability(tagger: Tagger, gold: Sequence[Document]) -> dict[str, Any]:
    """The expected calibration error over equal bins of the score, and the bins."""
    scores, right = _outcomes(tagger, gold)
    which = np.minimum(scores * BINS, BINS - 1).astype(int)
    bins = [
        {"from": k / BINS, "mentions": n, "score": scores[i].mean(), "right": right[i].mean()}
        for k in range(BINS)
        if (n := int((i := which == k).sum()))
    ]
    error = sum(b["mentions"] * abs(b["score"] - b["right"]) for b in bins) / len(scores)
    return {"error": error, "bins": bins}


def _outcomes(tagger: Tagger, gold: Sequence[Document]) -> tuple[np.ndarray, np.ndarray]:
    """Each found mention's score, and whether its span and type are right."""
    typed, outcomes = tagger.types != (UNTYPED,), []
    for document, found in zip(gold, tagger.tag_documents(gold)):
        wanted = {(m.start, m.end, m.type if typed else UNTYPED) for m in document.mentions}
        outcomes += [(m.score, (m.start, m.end, m.type) in wanted) for m in found.mentions]
    scores, right = np.array(outcomes, float).T
    return scores, right
