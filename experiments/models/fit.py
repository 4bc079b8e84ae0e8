"""A step: train or fine-tune one model for a fixed number of epochs, and score it on dev."""

import random
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from experiments.models.data import FILES, documents
from experiments.models.names import read_names
from rnnner.features.genres import NO_GENRE
from rnnner.features.vocabulary import OF_GENRE
from rnnner.model.archive import rounded_to_bytes
from rnnner.model.config import Config
from rnnner.model.network import WORD_TABLE
from rnnner.model.tagger import Tagger, load
from rnnner.scoring.metrics import evaluate
from rnnner.text.document import Document
from rnnner.training.loop import train


def fit(
    output: str,
    corpora: Sequence[str],
    dev: Sequence[str],
    vectors: str | None = None,
    lexicon: str | None = None,
    genres: Sequence[Sequence[str]] = (),
    init: str | None = None,
    genre: int | None = None,
    lower_case: float = 0.0,
    **changes: Any,
) -> dict[str, Any]:
    """With `genre`, the model that `init` names takes every document to be of that genre.

    `lower_case` is the share of the documents that lose their capitals.
    """
    start = load(FILES / init) if init else None
    if start and genre:
        fix_genre(start, genre)
    tagger = train(
        lower_cased(documents(*corpora), lower_case, random.Random(changes.get("seed", 0))),
        None,
        Config.modern(**changes),
        vectors=vectors and str(FILES / vectors),
        lexicon=read_names(lexicon) if lexicon else None,
        genres=[documents(*names) for names in genres] or None,
        init=start,
    )
    table = tagger._model.weights[WORD_TABLE]
    table[:] = rounded_to_bytes(table)  # if training moved it
    tagger.save(FILES / output)
    return {"dev": scores_on(dev, tagger)}


def scores_on(dev: Sequence[str], tagger: Tagger) -> dict[str, float]:
    scores = {}
    for name in dev:
        gold = documents(name)
        found = list(tagger.tag_documents(gold))
        scores[name] = evaluate(gold, found, untyped=True).f1
        if len(tagger.types) > 1:
            scores[f"{name} typed"] = evaluate(gold, found).f1
    return scores


def in_eight_bits(file: str, least_score: float = 0.0) -> Tagger:
    """A step's model as it ships, but for its temperature."""
    model = load(FILES / file)._model
    return Tagger(
        model._replace(config=replace(model.config, eight_bit=True, least_score=least_score))
    )


def lower_cased(texts: list[Document], share: float, rng: random.Random) -> list[Document]:
    return [
        replace(d, text=d.text.lower()) if rng.random() < share and d.text.isascii() else d
        for d in texts
    ]


def fix_genre(tagger: Tagger, genre: int) -> None:
    marks = tagger._model.weights["marks.M"]
    marks[OF_GENRE + NO_GENRE] = marks[OF_GENRE + genre]
    tagger._model.vocabulary.genres = None
