"""The model that training starts from: a new one, or a copy of one to fine-tune."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np

from rnnner.errors import RnnnerError
from rnnner.features.genres import learn_genres
from rnnner.features.lexicon import Lexicon
from rnnner.features.vocabulary import KnownWords
from rnnner.formats.vectors import Vectors
from rnnner.model.archive import MAX_CHARS
from rnnner.model.config import ARCHITECTURE, INHERITED, Config
from rnnner.model.model import Model, assemble
from rnnner.model.network import Network
from rnnner.model.tags import TagSet
from rnnner.text.analysis import Analysis
from rnnner.text.document import Document
from rnnner.training.word_table import word_table


def settled(config: Config, start: Config | None) -> Config:
    """`config` with each field that it leaves open as the starting model has it, or else off."""
    values = dict(INHERITED)
    if start is not None:
        values = {name: getattr(start, name) for name in INHERITED}
        if not config.correcting:  # the threshold suits only scores that stay much as they were
            values["least_score"] = 0.0
        for name in ARCHITECTURE:
            wish, own = getattr(config, name), getattr(start, name)
            if wish not in (own, getattr(Config.paper(), name), getattr(Config.modern(), name)):
                raise RnnnerError(f"{name} cannot be {wish!r}: the starting model's is {own!r}")
    return replace(config, **{k: v for k, v in values.items() if getattr(config, k) is None})


def new_model(
    config: Config,
    types: Sequence[str],
    tokens: Analysis,
    vectors: Vectors | str | None,
    rng: np.random.Generator,
    lexicon: Iterable[str] | None = None,
    genres: Iterable[Iterable[Document]] | None = None,
) -> Model:
    if not config.mark_size and (lexicon is not None or genres is not None):
        name = "genres need" if lexicon is None else "a lexicon needs"
        raise RnnnerError(f"{name} the modern recipe: the paper's has no extra features")
    seen = sorted(set(tokens.lowered))
    words, matrix = word_table(config, seen, vectors, rng)
    config = replace(config, word_size=matrix.shape[1])
    counts = Counter("".join(tokens.forms if config.cased else seen))
    chars = "".join(sorted(char for char, _ in counts.most_common(MAX_CHARS)))
    vocabulary = KnownWords(
        words,
        chars,
        None if lexicon is None else Lexicon.of(lexicon),
        None if genres is None else learn_genres(genres),
    )
    tags = TagSet(types, config.scheme)
    return Model(
        config, vocabulary, tags, Network(config, matrix, vocabulary.char_count, tags, rng)
    )


def copy_of(model: Model, config: Config, types: Sequence[str]) -> Model:
    """`model` with other types. The tags that it shares with them keep their weights."""
    config = replace(config, **{name: getattr(model.config, name) for name in ARCHITECTURE})
    # A new tag takes row or column -1: the zeros that are padded on.
    old = [model.tags.ids.get(name, -1) for name in TagSet(types, config.scheme).names]
    weights = model.weights
    for name in "output.W", "output.b":
        weights[name] = np.pad(weights[name], ((0, 0), (0, 1)))[:, old]
    weights["transitions.A"] = np.pad(weights["transitions.A"], (0, 1))[np.ix_(old, old)]
    return assemble(config, model.vocabulary, types, weights)
