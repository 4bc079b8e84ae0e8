"""What both sides of a benchmark work on: real NCBI sentences, and one set of weights."""

from functools import cache
from typing import NamedTuple

import numpy as np

import rnnner
from rnnner.datasets.vectors import load_vectors
from rnnner.features.encoded import Sentences
from rnnner.model.config import Config
from rnnner.model.model import Model
from rnnner.model.tagger import Tagger
from rnnner.text.analysis import Analysis
from rnnner.text.document import Document
from rnnner.training.examples import gold_tags
from rnnner.training.initial import new_model


class Workload(NamedTuple):
    model: Model
    sentences: Sentences
    gold: np.ndarray


@cache
def corpus() -> list[Document]:
    return list(rnnner.read("paper-a:train"))


def untrained(config: Config, documents: list[Document]) -> Workload:
    tokens = Analysis(documents)
    rng = np.random.default_rng(0)
    return encoded(new_model(config, ["Disease"], tokens, _vectors(), rng), documents)


def encoded(model: Model, documents: list[Document]) -> Workload:
    tokens = Analysis(documents)
    gold, _ = gold_tags(documents, tokens, model.tags)
    return Workload(model, model.encode(tokens), gold)


@cache
def trained() -> Tagger:
    """Bi-LSTM+WE after one epoch."""
    return rnnner.train(corpus(), None, Config.paper(epochs=1), vectors=_vectors())


_vectors = cache(lambda: load_vectors("paper"))
