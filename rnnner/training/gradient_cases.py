"""The gradient checks that `rnnner gradcheck` and the tests run: every layer, every network."""

from collections.abc import Iterator
from importlib import import_module
from itertools import product
from typing import Any, NamedTuple

import numpy as np

from rnnner.features.encoded import Words
from rnnner.model.config import Config
from rnnner.model.network import Network
from rnnner.model.tags import TagSet
from rnnner.nn import CELLS
from rnnner.nn.gradcheck import check_layer, randomise
from rnnner.nn.layers.charcnn import CharCNN
from rnnner.nn.layers.crf import CRF
from rnnner.nn.layers.dropout import dropout
from rnnner.nn.layers.embedding import Embedding
from rnnner.nn.layers.linear import Linear
from rnnner.nn.layers.recurrent import Recurrent
from rnnner.nn.layers.window import Window

# Three sentences, one of a single word. One word is repeated, one has a single letter, and in
# one the middle windows are equal, so they tie in the character CNN's maximum.
OFFSETS = np.array([0, 4, 5, 7])
TOKENS = Words(
    ids=np.array([[1], [2], [1], [3], [4], [0], [2]], np.int32),
    marks=np.array([[n, 9 + n % 2, 11] for n in range(7)], np.int32),
    spelling=np.array([[0, 3], [3, 4], [0, 3], [4, 9], [9, 11], [1, 3], [3, 4]]),
    chars=np.array([3, 4, 5, 6, 3, 3, 3, 3, 3, 5, 2], np.int32),
)
BAGS = np.array([[1, -1], [2, 4], [1, 1], [3, -1], [4, -1], [0, 2], [-1, -1]], np.int32)
GOLD = {"bio": np.array([1, 2, 0, 1, 1, 0, 1]), "bioes": np.array([1, 2, 3, 0, 4, 0, 4])}
SMALL: dict[str, Any] = {"hidden": 3, "word_size": 3, "char_size": 2, "char_filters": 3}
_WORD_COUNT, _CHAR_COUNT = 5, 7


class Case(NamedTuple):
    name: str
    layer: Any
    inputs: tuple[Any, ...]

    def errors(self) -> dict[str, float]:
        return check_layer(randomise(self.layer), *self.inputs)


def layer_cases() -> Iterator[Case]:
    rng, dtype = np.random.default_rng(0), np.float64
    x, z = rng.normal(size=(7, 3)), rng.normal(size=(7, 5))
    yield Case("embedding", Embedding(np.zeros((_WORD_COUNT, 3)), dtype), (BAGS,))
    yield Case("charcnn", CharCNN(_CHAR_COUNT, 2, 3, rng, dtype), (TOKENS.chars, TOKENS.spelling))
    yield Case("linear", Linear(np.zeros((3, 4)), dtype), (x,))
    yield Case("dropout", _SameDropout(None), (x, 0.5))
    yield Case("window", Window(3, 4, rng, dtype), (x, OFFSETS))
    for name, module in CELLS.items():
        yield Case(name, Recurrent(import_module(module), 3, 4, rng), (x, OFFSETS))
    for scheme, gold in GOLD.items():
        layer = CRF(np.zeros((5, 5)), dtype, TagSet(["Disease"], scheme).rules)
        yield Case(f"crf {scheme}", layer, (z, OFFSETS, gold))


def network_cases() -> Iterator[Case]:
    for encoder, features in product(("nn", *CELLS), ("we", "ce", "we+ce")):
        network = small_network(Config.paper(encoder=encoder, features=features, **SMALL))
        yield Case(f"network {encoder} {features}", network, (TOKENS, OFFSETS, GOLD["bio"]))
    network = small_network(Config.modern(mark_size=2, **SMALL))
    inputs = TOKENS._replace(ids=BAGS), OFFSETS, GOLD["bioes"]
    yield Case("network modern", _SameDropout(network), inputs)


def small_network(config: Config, dtype: Any = np.float64) -> Network:
    vectors, tags = np.zeros((_WORD_COUNT, config.word_size)), TagSet(["Disease"], config.scheme)
    return Network(config, vectors, _CHAR_COUNT, tags, np.random.default_rng(0), dtype)


class _SameDropout:
    """A network, or dropout alone, that drops the same numbers at every call."""

    def __init__(self, network: Network | None) -> None:
        self.parameters = network.parameters if network else {}
        self._forward: Any = network.forward if network else dropout

    def forward(self, *inputs: Any) -> Any:
        return self._forward(*inputs, np.random.default_rng(1))
