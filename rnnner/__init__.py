"""Disease name recognition with recurrent networks written from scratch."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from rnnner.errors import RnnnerError
from rnnner.text.document import Document, Mention

if TYPE_CHECKING:
    from rnnner.datasets.inputs import read
    from rnnner.formats import write
    from rnnner.linking.lookup import find_concept as concept
    from rnnner.model.config import Config
    from rnnner.model.tagger import Tagger
    from rnnner.pipeline import load
    from rnnner.scoring import evaluate
    from rnnner.training.loop import train

__version__ = "1.2.0"
__all__ = [
    "Config",
    "Document",
    "Mention",
    "RnnnerError",
    "Tagger",
    "concept",
    "evaluate",
    "load",
    "read",
    "train",
    "write",
]

# Imported on first use, so that `import rnnner` and `rnnner --help` do not wait for Numba.
_HOMES = {
    "Config": "rnnner.model.config",
    "Tagger": "rnnner.model.tagger",
    "concept": "rnnner.linking.lookup:find_concept",
    "evaluate": "rnnner.scoring",
    "load": "rnnner.pipeline",
    "read": "rnnner.datasets.inputs",
    "train": "rnnner.training.loop",
    "write": "rnnner.formats",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'rnnner' has no attribute {name!r}")
    module, _, own_name = _HOMES[name].partition(":")
    return getattr(import_module(module), own_name or name)


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
