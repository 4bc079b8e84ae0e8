"""The linker's file: a zip archive of JSON and raw numbers. Reading one runs no code.

    linker.json    format, sources, concepts, sets; each array's shape
    PART/NAME      an array of the index, the glossary or a ranker, little-endian

A change to what these mean, stems and features included, takes a new FORMAT.
"""

import json
import zipfile
import zlib
from pathlib import Path
from typing import Any

import numpy as np

from rnnner.concepts.vocabulary import bundled_vocabulary
from rnnner.errors import RnnnerError
from rnnner.files import atomic_write
from rnnner.linking.context import CONTEXT_FEATURES
from rnnner.linking.features import CUES, FEATURES
from rnnner.linking.glossary import TRANSLATIONS, Glossary
from rnnner.linking.index import LABEL_FACTS, NAME_FACTS, Index
from rnnner.linking.labels import Labels
from rnnner.linking.likeness import LIKENESS_FEATURES, WORD_CUES
from rnnner.linking.model import LinkerModel
from rnnner.linking.pieces import PIECES
from rnnner.linking.ranker import Weights

FORMAT = 1
_MAX_BYTES = 1 << 28
_PARTS: dict[str, Any] = {
    "index": Index, "glossary": Glossary, "by_name": Weights, "by_context": Weights,
    "by_likeness": Weights,
}  # fmt: skip
# Each array's type and shape. A size in letters must be the same wherever it occurs. An array of
# row numbers ends with the size that they must stay below.
_LAYOUT: dict[str, tuple[Any, ...]] = {
    "index/word_hashes": ("<i8", ["words"]),
    "index/word_weights": ("<f4", ["words"]),
    "index/word_kinds": ("u1", ["words"]),
    "index/word_pieces": ("u1", ["words"]),
    "index/piece_starts": ("<i4", [PIECES + 1], "spellings+"),
    "index/piece_words": ("<i4", ["spellings"], "words"),
    "index/word_starts": ("<i4", ["words+"], "postings+"),
    "index/word_names": ("<i4", ["postings"], "names"),
    "index/name_starts": ("<i4", ["names+"], "uses+"),
    "index/name_words": ("<i4", ["uses"], "words"),
    "index/name_weights": ("<f4", ["names"]),
    "index/name_labels": ("<i4", ["names"], "labels"),
    "index/name_facts": ("u1", ["names", len(NAME_FACTS)]),
    "index/keys": ("<i8", ["names"]),
    "index/key_names": ("<i4", ["names"], "names"),
    "index/label_starts": ("<i4", ["labels+"], "names+"),
    "index/label_facts": ("u1", ["labels", len(LABEL_FACTS)]),
    "index/label_vectors": ("i1", ["labels", "dimensions"]),
    "index/parent_starts": ("<i4", ["labels+"], "edges+"),
    "index/parent_labels": ("<i4", ["edges"], "labels"),
    "glossary/hashes": ("<i8", ["known"]),
    "glossary/weights": ("<f4", ["known"]),
    "glossary/translations": ("<i4", ["known", TRANSLATIONS], "known"),
    "glossary/strengths": ("<f4", ["known", TRANSLATIONS]),
    "glossary/vectors": ("i1", [PIECES, "dimensions"]),
}
for _part, _features, _cues in (
    ("by_name", FEATURES, CUES),
    ("by_context", CONTEXT_FEATURES, 1),
    ("by_likeness", LIKENESS_FEATURES, WORD_CUES),
):
    _hidden = f"{_part} units"
    _shapes = [_features, _hidden], [1, _hidden], [1, _hidden], [1, _features], [1, _cues]
    _LAYOUT |= {f"{_part}/{name}": ("<f4", shape) for name, shape in zip(Weights._fields, _shapes)}

# What zipfile, json and NumPy raise on bytes that are not what they expect.
_DAMAGE = zipfile.BadZipFile, zlib.error, EOFError, KeyError, OSError, RuntimeError, TypeError


def write_linker(model: LinkerModel, path: Path) -> None:
    arrays = {
        f"{part}/{name}": array.astype(_LAYOUT[f"{part}/{name}"][0])
        for part in _PARTS
        for name, array in getattr(model, part)._asdict().items()
    }
    manifest = {
        "format": FORMAT,
        "sources": model.sources,
        "shapes": {name: array.shape for name, array in arrays.items()},
        "concepts": model.labels.lines,
        "sets": model.labels.sets,
    }
    members = {"linker.json": json.dumps(manifest, separators=(",", ":")).encode()}
    members |= {name: array.tobytes() for name, array in arrays.items()}
    # A bare ZipInfo has a fixed date, so equal models make equal files.
    with atomic_write(path) as file, zipfile.ZipFile(file, "w") as archive:
        for name, data in members.items():
            archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED)


def read_linker(path: Path) -> LinkerModel:
    try:
        with zipfile.ZipFile(path) as archive:
            return _read(archive, path)
    except (*_DAMAGE, ValueError) as error:
        raise RnnnerError(f"{path}: not a linker file, or a damaged one: {error}") from None


def _read(archive: zipfile.ZipFile, path: Path) -> LinkerModel:
    if sum(member.file_size for member in archive.infolist()) > _MAX_BYTES:
        raise ValueError(f"it unpacks to more than {_MAX_BYTES:,} bytes")
    manifest = json.loads(archive.read("linker.json"))
    if manifest["format"] > FORMAT:
        raise RnnnerError(
            f"{path}: linker format {manifest['format']} is newer than this rnnner's {FORMAT}; "
            "upgrade rnnner"
        )
    if manifest["format"] != FORMAT:
        raise ValueError(f"there is no format {manifest['format']}")
    labels = Labels(bundled_vocabulary(), list(manifest["sets"]))
    if not all(type(k) is int and 0 <= k < len(labels.lines) for own in labels.sets for k in own):
        raise ValueError("a set holds an unknown concept")
    arrays = {
        name: np.frombuffer(bytearray(archive.read(name)), dtype).reshape(manifest["shapes"][name])
        for name, (dtype, *_) in _LAYOUT.items()
    }
    _check(arrays, len(labels))
    parts = {
        part: record(*(arrays[f"{part}/{name}"] for name in record._fields))
        for part, record in _PARTS.items()
    }
    return LinkerModel(labels, sources=str(manifest["sources"]), **parts)


def _check(arrays: dict[str, np.ndarray], labels: int) -> None:
    """The kernels check no bounds, so every size and row number is checked here."""
    sizes: dict[str, int] = {"labels": labels}

    def size(symbol: str | int, found: int = 0) -> int:
        if isinstance(symbol, int):
            return symbol
        more = symbol.endswith("+")  # one more
        return sizes.setdefault(symbol.removesuffix("+"), found - more) + more

    for name, (_, shape, *_) in _LAYOUT.items():
        found = arrays[name].shape
        if len(found) != len(shape) or found != tuple(map(size, shape, found)):
            raise ValueError(f"{name} has the wrong shape")
    if not sizes["words"] or not sizes["known"]:
        raise ValueError("it has no words")
    for name, (_, _, *limit) in _LAYOUT.items():
        array, least = arrays[name], -1 if name == "glossary/translations" else 0
        if limit and array.size and not least <= array.min() <= array.max() < size(limit[0]):
            raise ValueError(f"{name} points outside its table")
        if name.endswith("_starts") and (array[0] or (np.diff(array) < 0).any()):
            raise ValueError(f"{name} is out of order")
        if not np.isfinite(array).all():
            raise ValueError(f"{name} holds a number that is not finite")
