"""A step: train or fine-tune one model for a fixed number of epochs, and score it on dev."""

from collections.abc import Sequence
from typing import Any

from experiments.models.data import FILES, disease_names, documents
from rnnner.features.genres import NO_GENRE
from rnnner.features.vocabulary import OF_GENRE
from rnnner.model.archive import rounded_to_bytes
from rnnner.model.config import Config
from rnnner.model.network import WORD_TABLE
from rnnner.model.tagger import Tagger, load
from rnnner.scoring.metrics import evaluate
from rnnner.training.loop import train


def fit(
    output: str,
    corpora: Sequence[str],
    dev: Sequence[str],
    vectors: str | None = None,
    lexicon: bool = False,
    genres: Sequence[Sequence[str]] = (),
    init: str | None = None,
    genre: int | None = None,
    **changes: Any,
) -> dict[str, Any]:
    """With `genre`, the model that `init` names takes every document to be of that genre."""
    start = load(FILES / init) if init else None
    if start and genre:
        fix_genre(start, genre)
    tagger = train(
        documents(*corpora),
        None,
        Config.modern(**changes),
        vectors=vectors and str(FILES / vectors),
        lexicon=disease_names() if lexicon else None,
        genres=[documents(*names) for names in genres] or None,
        init=start,
    )
    table = tagger._model.weights[WORD_TABLE]
    table[:] = rounded_to_bytes(table)  # if training moved it
    tagger.save(FILES / output)
    scores = {}
    for name in dev:
        gold = documents(name)
        found = list(tagger.tag_documents(gold))
        scores[name] = evaluate(gold, found, untyped=True).f1
        if len(tagger.types) > 1:
            scores[f"{name} typed"] = evaluate(gold, found).f1
    return {"dev": scores}


def fix_genre(tagger: Tagger, genre: int) -> None:
    marks = tagger._model.weights["marks.M"]
    marks[OF_GENRE + NO_GENRE] = marks[OF_GENRE + genre]
    tagger._model.vocabulary.genres = None
