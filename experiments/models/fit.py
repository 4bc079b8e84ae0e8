"""A step: train or fine-tune one model for a fixed number of epochs, and score it on dev.

Corpora that label differently are not pooled. In training, each word carries a mark of its
corpus's convention, as in AIONER (Luo et al., 2023). A trained model reads every text under one
of those marks, so its answer never hangs on which corpus a document resembles.
"""

import random
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from experiments.models.data import FILES, documents
from experiments.models.names import Names
from rnnner.features.genres import NO_GENRE, Genres
from rnnner.features.vocabulary import OF_GENRE
from rnnner.model.config import Config
from rnnner.model.model import assemble
from rnnner.model.tagger import Tagger, load
from rnnner.model.tags import TagSet
from rnnner.scoring.metrics import UNTYPED, evaluate
from rnnner.text.analysis import Analysis
from rnnner.text.document import Document
from rnnner.training.initial import new_model
from rnnner.training.loop import train

# Ours is that of `convention.py`. The others are those of the corpora as they were labelled.
CONVENTIONS = "ours", "ncbi", "chia", "gutbrainie", "medmentions", "neurotrialner"


def fit(
    output: str,
    dev: Sequence[str],
    vectors: str | None = None,
    lexicon: str | None = None,
    init: str | None = None,
    lower_case: float = 0.0,
    **settings: Any,
) -> dict[str, Any]:
    """A setting that is named for a convention lists its corpora. The model follows the first.

    `lower_case` is the share of the documents that lose their capitals.
    """
    corpora = {c: documents(*settings.pop(c)) for c in CONVENTIONS if c in settings}
    config = Config.modern(**settings)
    texts = [document for own in corpora.values() for document in own]
    texts = lower_cased(texts, lower_case, random.Random(config.seed))
    start = load(FILES / init) if init else _untrained(config, texts, vectors, lexicon)
    if not config.untyped:
        start = with_types(start, sorted({m.type for d in texts for m in d.mentions}))
    marks = [_mark(convention) for convention, own in corpora.items() for _ in own]
    start._model.vocabulary.genres = _Marks(marks)
    tagger = following(train(texts, None, config, init=start), next(iter(corpora)))
    tagger.save(FILES / output)
    return {"dev": scores_on(dev, tagger)}


def following(tagger: Tagger, convention: str) -> Tagger:
    """The tagger, changed to read every text under that convention's mark."""
    marks = tagger._model.weights["marks.M"]
    marks[OF_GENRE + NO_GENRE] = marks[OF_GENRE + _mark(convention)]
    tagger._model.vocabulary.genres = None
    return Tagger(tagger._model)


def with_types(tagger: Tagger, types: list[str]) -> Tagger:
    """An untyped tagger's copy, in which each of these types starts as its one type."""
    config, vocabulary, tags, _ = model = tagger._model
    names = TagSet(types, config.scheme).names
    old = [tags.ids[name if name == "O" else name[:2] + UNTYPED] for name in names]
    weights = model.weights
    weights |= {name: weights[name][:, old] for name in ("output.W", "output.b")}
    weights["transitions.A"] = weights["transitions.A"][np.ix_(old, old)]
    return Tagger(assemble(config, vocabulary, types, weights))


def scores_on(dev: Sequence[str], tagger: Tagger) -> dict[str, float]:
    scores = {}
    for name in dev:
        gold = documents(name)
        scores[name] = evaluate(gold, tagger.tag_documents(gold), untyped=True).f1
    return scores


def configured(file: str, **changes: Any) -> Tagger:
    """A step's model with other settings for tagging."""
    model = load(FILES / file)._model
    return Tagger(model._replace(config=replace(model.config, **changes)))


def lower_cased(texts: list[Document], share: float, rng: random.Random) -> list[Document]:
    return [
        replace(d, text=d.text.lower()) if rng.random() < share and d.text.isascii() else d
        for d in texts
    ]


def _mark(convention: str) -> int:
    return 1 + CONVENTIONS.index(convention)


class _Marks(Genres):
    """The training documents' genres, known and not guessed."""

    def __init__(self, marks: list[int]) -> None:
        self._marks = marks

    def of_tokens(self, tokens: Analysis) -> np.ndarray:
        return np.repeat(self._marks, np.diff(tokens.document_offsets()))


def _untrained(
    config: Config, texts: list[Document], vectors: str | None, lexicon: str | None
) -> Tagger:
    names, rng = lexicon and Names.read(lexicon).all, np.random.default_rng(config.seed)
    tokens = Analysis(texts[:: 1 + len(texts) // 5000])  # these only supply the characters
    return Tagger(new_model(config, [UNTYPED], tokens, str(FILES / str(vectors)), rng, names))
