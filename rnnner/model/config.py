"""What a model is and how it is trained. The recipes are values of one record."""

import math
from dataclasses import dataclass, field, fields
from typing import Any

from rnnner.errors import RnnnerError
from rnnner.nn import CELLS


@dataclass(frozen=True, kw_only=True)
class Config:
    """Start from `Config.paper()`, `modern()` or `fine_tuning()`. The defaults are the paper's."""

    # The network
    encoder: str = "lstm"  # "nn" for the window network, or a recurrent cell
    features: str = "we"  # word embeddings, character embeddings, or both
    hidden: int = 100  # units in each direction
    window: int = 5  # the words that the window network sees, its own in the middle
    word_size: int = 50  # unless pre-trained vectors bring their own
    char_size: int = 100
    char_filters: int = 25
    cased: bool = False  # characters keep their case
    mark_size: int = 0  # the size of the vector for a word's shape; 0 for none
    abbreviations: bool = False  # a short form also reads the last word of its long form
    agreement: float = 0.0  # how far an acronym's tag scores move to their mean over a document
    scheme: str = "bio"  # "bioes" also forbids illegal transitions

    # Around the network. None means as the starting model has it, and with none, off.
    references: bool | None = None  # digits fused to a word are a reference number: "asthma12"
    consistency: bool | None = None  # a name gets one label throughout its document
    definitions: bool | None = None  # a short form gets the label of its long form
    least_score: float | None = None  # a less likely span is no mention
    eight_bit: bool | None = None  # a recurrent encoder tags with rounded products, for speed

    # The mentions to learn
    types: tuple[str, ...] = ()  # keep only these; empty for all
    untyped: bool = False  # then call them all `Disease`

    # Training
    word_init: str = "pretrained"
    standardise_words: bool = False  # centre pre-trained vectors, and give them one length
    freeze_words: bool = False
    correcting: bool = False  # in fine-tuning, only the words that the model gets wrong learn
    word_rate: float = 0.05  # word vectors learn by plain SGD
    optimizer: str = "adagrad"
    rate: float = 0.05
    clip: float = 5.0  # Adam's limit on the gradient's norm
    batch_size: int = 1  # sentences an update; the recipes' 16 shrinks to give an epoch 20 updates
    dropout: float = 0.0
    word_dropout: float = 0.0  # the chance that a word is read as unknown
    lexicon_dropout: float = 0.0  # the chance that a sentence is read without the lexicon's hints
    average: float = 0.0  # epochs that the moving average of the weights spans; 0 for none
    epochs: int = 60
    patience: int = 5  # stop after this many epochs with no better dev F1
    seed: int = 0
    trained_on: int = field(default=0, compare=False, repr=False)  # the training data's checksum

    @classmethod
    def paper(cls, **changes: Any) -> "Config":
        """Sahu & Anand's recipe."""
        return cls(**changes)

    @classmethod
    def modern(cls, **changes: Any) -> "Config":
        """The recipe for accuracy."""
        # Zero or random vectors say nothing until they have learned, so they are not frozen.
        pretrained = changes.get("word_init", "pretrained") == "pretrained"
        return cls(**_MODERN | {"freeze_words": pretrained} | changes)

    @classmethod
    def fine_tuning(cls, **changes: Any) -> "Config":
        """The recipe that teaches a trained model a few corrections."""
        return cls.modern(**_FINE_TUNING | changes)

    def __post_init__(self) -> None:
        if isinstance(self.types, list):
            object.__setattr__(self, "types", tuple(self.types))
        for own in fields(self):
            value = getattr(self, own.name)
            if value is None and own.name in INHERITED:
                continue
            if problem := _problem(own.name, value, INHERITED.get(own.name, own.default)):
                raise RnnnerError(f"{own.name} {problem}, not {value!r}")

    @property
    def uses_words(self) -> bool:
        return self.features != "ce"

    @property
    def uses_chars(self) -> bool:
        return self.features != "we"


# The fields that fix the weights' shapes and meaning. Fine-tuning takes them from its model.
ARCHITECTURE = (
    "encoder",
    "features",
    "hidden",
    "window",
    "word_size",
    "char_size",
    "char_filters",
    "cased",
    "mark_size",
    "abbreviations",
    "scheme",
)
# The fields that may be None until training settles them, each with the value that means off.
INHERITED: dict[str, Any] = {
    "references": False,
    "consistency": False,
    "definitions": False,
    "least_score": 0.0,
    "eight_bit": False,
}

_MODERN: dict[str, Any] = {
    "features": "we+ce",
    "char_size": 32,
    "char_filters": 64,
    "cased": True,
    "mark_size": 16,
    "abbreviations": True,
    "agreement": 0.5,
    "scheme": "bioes",
    "standardise_words": True,
    "optimizer": "adam",
    "rate": 0.004,
    "batch_size": 16,
    "dropout": 0.4,
    "word_dropout": 0.05,
    "average": 2.0,
    "epochs": 30,
}

MOST_CORRECTED_DOCUMENTS = 200  # more are a corpus, which the whole network should learn
_FINE_TUNING: dict[str, Any] = {
    "correcting": True,
    "freeze_words": False,
    "word_rate": 1.0,
    "rate": 0.00001,
    "dropout": 0.2,
    "word_dropout": 0.0,
    "average": 0.0,
    "epochs": 20,
}

_RANGES = {
    "hidden": (1, 2048),
    "window": (1, 101),
    "word_size": (1, 2048),
    "char_size": (1, 1024),
    "char_filters": (1, 1024),
    "mark_size": (0, 1024),
    "agreement": (0, 1),
    "least_score": (0, 1),
    "clip": (1e-6, math.inf),
    "batch_size": (1, math.inf),
    "dropout": (0, 0.99),
    "word_dropout": (0, 0.99),
    "lexicon_dropout": (0, 1),
    "epochs": (1, math.inf),
    "patience": (1, math.inf),
}


def _problem(name: str, value: Any, default: Any) -> str | None:
    choices = {
        "encoder": ("nn", *CELLS),
        "features": ("we", "ce", "we+ce"),
        "scheme": ("bio", "bioes"),
        "word_init": ("pretrained", "zero", "random"),
        "optimizer": ("adagrad", "adam"),
    }
    if isinstance(default, str):
        return None if value in choices[name] else f"must be one of {', '.join(choices[name])}"
    if isinstance(default, bool):
        return None if isinstance(value, bool) else "must be True or False"
    if isinstance(default, tuple):
        names = isinstance(value, tuple) and all(isinstance(item, str) for item in value)
        return None if names else "must be a tuple of names"
    whole = isinstance(default, int)
    if isinstance(value, bool) or not isinstance(value, int if whole else int | float):
        return "must be a whole number" if whole else "must be a number"
    low, high = _RANGES.get(name, (0, math.inf))
    if not low <= value <= high or value == math.inf:
        return f"must be at least {low}" if high == math.inf else f"must be from {low} to {high}"
    return "must be odd" if name == "window" and value % 2 == 0 else None
