"""The gradient checks that `rnnner gradcheck` and the tests run: every layer, every network."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import product
from typing import Any, NamedTuple

import numpy as np

from rnnner.errors import RnnnerError
from rnnner.features.encoded import Words
from rnnner.linking.gradient_case import encoder_case, ranker_case
from rnnner.model.config import Config
from rnnner.model.network import Network
from rnnner.model.tags import TagSet
from rnnner.nn import CELLS, load_cell
from rnnner.nn.gradcheck import Entry, randomise, worst_entries
from rnnner.nn.layers.charcnn import CharCNN
from rnnner.nn.layers.crf import CRF
from rnnner.nn.layers.dropout import dropout
from rnnner.nn.layers.embedding import Embedding
from rnnner.nn.layers.linear import Linear
from rnnner.nn.layers.recurrent import Recurrent
from rnnner.nn.layers.softmax import SoftmaxLoss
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

Subject = tuple[Any, tuple[Any, ...]]  # a layer, and its inputs


class Case(NamedTuple):
    name: str
    layer: Any
    inputs: tuple[Any, ...]

    def worst_entries(self) -> dict[str, Entry]:
        return worst_entries(randomise(self.layer), *self.inputs)


def layer_cases() -> list[Case]:
    return [Case(name, *make()) for name, make in _layers().items()]


def network_cases() -> list[Case]:
    return [Case(name, *make()) for name, make in _networks().items()]


def named_cases(wanted: Sequence[str]) -> list[Case]:
    """The cases whose names start with the words of one of `wanted`, or all if there is none.

    Only those are made, so a mistake in one cell does not stop the check of another.
    """
    makers = _layers() | {"ranker": ranker_case, "name-encoder": encoder_case} | _networks()
    chosen = set() if wanted else set(makers)
    for words in wanted:
        if not (found := {name for name in makers if f"{name} ".startswith(f"{words.lower()} ")}):
            known = ", ".join(dict.fromkeys(name.split()[0] for name in makers))
            raise RnnnerError(f"there is no check named {words!r}; choose from {known}")
        chosen |= found
    return [Case(name, *make()) for name, make in makers.items() if name in chosen]


def _layers() -> dict[str, Callable[[], Subject]]:
    rng = np.random.default_rng(0)
    x, z = rng.normal(size=(7, 3)), rng.normal(size=(7, 5))

    def recurrent(cell: str) -> Subject:
        return Recurrent(load_cell(cell), 3, 4, rng), (x, OFFSETS)

    def crf(scheme: str) -> Subject:
        rules = TagSet(["Disease"], scheme).rules
        return CRF(5, rules), (z, OFFSETS, GOLD[scheme])

    return {
        "embedding": lambda: (Embedding(np.zeros((_WORD_COUNT, 3))), (BAGS,)),
        "charcnn": lambda: (CharCNN(_CHAR_COUNT, 2, 3, rng), (TOKENS.chars, TOKENS.spelling)),
        "linear": lambda: (Linear(np.zeros((3, 4))), (x,)),
        "dropout": lambda: (_SameDropout(None), (x, 0.5)),
        "window": lambda: (Window(3, 4, rng), (x, OFFSETS)),
        **{cell: partial(recurrent, cell) for cell in CELLS},
        "softmax": lambda: (SoftmaxLoss(), (z, OFFSETS, GOLD["bioes"])),
        **{f"crf {scheme}": partial(crf, scheme) for scheme in GOLD},
    }


def _networks() -> dict[str, Callable[[], Subject]]:
    def paper(encoder: str, features: str) -> Subject:
        network = small_network(Config.paper(encoder=encoder, features=features, **SMALL))
        return network, (TOKENS, OFFSETS, GOLD["bio"])

    def modern() -> Subject:
        network = small_network(Config.modern(mark_size=2, **SMALL))
        return _SameDropout(network), (TOKENS._replace(ids=BAGS), OFFSETS, GOLD["bioes"])

    kinds = product(("nn", *CELLS), ("we", "ce", "we+ce"))
    networks = {f"network {' '.join(kind)}": partial(paper, *kind) for kind in kinds}
    return {**networks, "network modern": modern}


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
