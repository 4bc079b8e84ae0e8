"""The models that come with the package."""

import os
from pathlib import Path

from rnnner.errors import RnnnerError

BUNDLED_MODELS = ("general", "ncbi")
DEFAULT_MODEL = "general"


def model_path(model: str | os.PathLike[str]) -> Path:
    """The file of a bundled model's name, or of a path. `./ncbi` names a file called `ncbi`."""
    if model in BUNDLED_MODELS:
        return Path(__file__).with_name("bundled") / f"{model}.rnnner"
    if not Path(model).is_file():
        names = " and ".join(BUNDLED_MODELS)
        raise RnnnerError(f"{model}: no such model file (the bundled models are {names})")
    return Path(model)
