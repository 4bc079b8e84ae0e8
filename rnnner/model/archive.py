"""The model file: a zip archive of JSON and raw numbers. Reading one runs no code.

    model.json       format, config, types, words, chars, genres; each matrix's form
    weights/NAME     a matrix, row by row: little-endian `float32`, or `int8` counting 64ths
    lexicon/hashes, lexicon/openings      if it has a lexicon: see `features/lexicon.py`

A change to what these mean, tokens and marks included, takes a new FORMAT and a migration here.
Format 1 listed the lexicon's names in model.json. Formats 1 and 2 lack some fields of the config,
which take their defaults.
"""

from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np

from rnnner.archives import Archive, read_archive, write_archive
from rnnner.errors import RnnnerError
from rnnner.features.genres import Genres
from rnnner.features.lexicon import Lexicon
from rnnner.features.vocabulary import KnownWords
from rnnner.model.config import Config
from rnnner.model.model import Model, assemble
from rnnner.nn import CELLS

FORMAT = 3
INT8_STEP = 1 / 64  # a matrix of multiples of this, within ±2, is stored in a quarter of the space
MAX_TYPES, MAX_CHARS = 500, 20_000
_ENCODINGS = {"float32": "<f4", "int8": "i1"}
_HASHES, _OPENINGS = "lexicon/hashes", "lexicon/openings"


def write_model(model: Model, path: Path) -> None:
    config, vocabulary, tags, _ = model
    stored = {name: _narrowest(matrix) for name, matrix in model.weights.items()}
    manifest = {
        "format": FORMAT,
        "config": asdict(config),
        "types": tags.types,
        "weights": {n: {"shape": m.shape, "encoding": m.dtype.name} for n, m in stored.items()},
        "chars": vocabulary.chars,
        "words": vocabulary.words,
        "lexicon": vocabulary.lexicon is not None,
        "genres": vocabulary.genres and vocabulary.genres.cues,
    }
    arrays = {f"weights/{name}": matrix for name, matrix in stored.items()}
    if lexicon := vocabulary.lexicon:
        arrays |= {_HASHES: lexicon.hashes.astype("<i8"), _OPENINGS: lexicon.openings}
    write_archive(path, "model", manifest, arrays)


def read_model(path: Path) -> Model:
    with read_archive(path, "model", FORMAT) as archive:
        return _read(archive, path)


def _read(archive: Archive, path: Path) -> Model:
    manifest = archive.manifest
    cell = manifest["config"].get("encoder", "nn")
    if isinstance(cell, str) and cell not in ("nn", *CELLS):
        raise RnnnerError(
            f"{path}: this model needs the recurrent cell {cell!r}, which is not installed; "
            "add its module to rnnner.nn.CELLS"
        )
    try:
        config, cues = Config(**manifest["config"]), manifest["genres"]
        genres = None if cues is None else Genres([_strings(words, "a genre") for words in cues])
    except RnnnerError as error:
        raise ValueError(error) from None
    types, chars = _strings(manifest["types"], "types"), manifest["chars"]
    if not 0 < len(types) <= MAX_TYPES or len(chars) > MAX_CHARS:
        raise ValueError("the number of types or characters is out of bounds")
    lexicon = _lexicon(archive, manifest)
    weights = {name: _matrix(archive, name, **how) for name, how in manifest["weights"].items()}
    vocabulary = KnownWords(_strings(manifest["words"], "words"), chars, lexicon, genres)
    return assemble(config, vocabulary, types, weights)


def _lexicon(archive: Archive, manifest: dict[str, Any]) -> Lexicon | None:
    entry = manifest["lexicon"]
    if manifest["format"] == 1:
        return None if entry is None else Lexicon.of(_strings(entry, "lexicon"))
    if not entry:
        return None
    return Lexicon(archive.array(_HASHES, "<i8"), archive.array(_OPENINGS, np.uint8))


def _strings(value: Any, name: str) -> list[str]:
    if not isinstance(value, list) or set(map(type, value)) - {str}:
        raise ValueError(f"{name} is not a list of strings")
    return value


def _matrix(archive: Archive, name: str, shape: list[int], encoding: str) -> np.ndarray:
    rows, columns = shape
    matrix = archive.array(f"weights/{name}", _ENCODINGS[encoding], (rows, columns))
    if encoding == "int8":
        return matrix * np.float32(INT8_STEP)
    if not np.isfinite(matrix).all():
        raise ValueError(f"{name} holds a number that is not finite")
    return matrix


def rounded_to_bytes(matrix: np.ndarray) -> np.ndarray:
    """The nearest matrix that a model file stores in a byte a number."""
    return (matrix / INT8_STEP).round().clip(-127, 127) * INT8_STEP


def _narrowest(matrix: np.ndarray) -> np.ndarray:
    steps = np.clip(matrix / INT8_STEP, -128, 127).astype(np.int8)
    return steps if np.array_equal(steps * np.float32(INT8_STEP), matrix) else matrix.astype("<f4")
