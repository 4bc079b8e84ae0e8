"""The files that a linker is made from. This module loads neither NumPy nor Numba."""

import os
from pathlib import Path

from rnnner.concepts.vocabulary import BUNDLED_CONCEPTS
from rnnner.datasets.catalogue import LEXICONS
from rnnner.datasets.fetch import fetch
from rnnner.errors import RnnnerError

BUNDLED_LINKER = Path(__file__).with_name("bundled") / "diseases.linker"
MEDIC = "medic"

VocabularyName = str | os.PathLike[str]


def linker_files(vocabulary: VocabularyName | None = None) -> list[Path]:
    """The files on which the links depend."""
    return [BUNDLED_LINKER, BUNDLED_CONCEPTS if vocabulary is None else vocabulary_path(vocabulary)]


def vocabulary_path(vocabulary: VocabularyName) -> Path:
    """The file of `medic`, or of a path. `./medic` names a file called `medic`."""
    if vocabulary == MEDIC:
        return fetch(LEXICONS[MEDIC])
    if not Path(vocabulary).is_file():
        raise RnnnerError(
            f"{vocabulary}: no such vocabulary file; give an OBO file, a table or `{MEDIC}`"
        )
    return Path(vocabulary)
