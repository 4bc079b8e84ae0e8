"""The linker's file: see `archives.py`. It is made for the bundled concepts, and fits no others.

    linker.json    format, the sets of concepts, the NCBI corpus's ids; each array's shape
    PART/NAME      an array of a part of `LinkerModel`, little-endian

A change to what these mean, stems and features included, takes a new FORMAT.
"""

from pathlib import Path
from typing import Any

import numpy as np

from rnnner.archives import read_archive, write_archive
from rnnner.concepts.vocabulary import Vocabulary, bundled_vocabulary
from rnnner.linking.known import Known
from rnnner.linking.model import LinkerModel
from rnnner.linking.ranker import Weights
from rnnner.linking.search.features import CUES, FEATURES
from rnnner.linking.search.glossary import TRANSLATIONS, Glossary
from rnnner.linking.search.index import LABEL_FACTS, Index, NameFacts
from rnnner.linking.search.vectors import PIECES
from rnnner.linking.senses import SENSE_FEATURES, WORDS, SenseFacts, Senses

FORMAT = 3
_PARTS: dict[str, Any] = {
    "known": Known, "index": Index, "glossary": Glossary, "by_name": Weights,
    "senses": Senses, "by_context": Weights, "ncbi": Known,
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
    "index/name_facts": ("u1", ["names", len(NameFacts._fields)]),
    "index/label_starts": ("<i4", ["labels+"], "names+"),
    "index/label_facts": ("u1", ["labels", len(LABEL_FACTS)]),
    "index/label_vectors": ("i1", ["labels", "dimensions"]),
    "index/parent_starts": ("<i4", ["labels+"], "edges+"),
    "index/parent_labels": ("<i4", ["edges"], "labels"),
    "glossary/hashes": ("<i8", ["stems"]),
    "glossary/weights": ("<f4", ["stems"]),
    "glossary/translations": ("<i4", ["stems", TRANSLATIONS], "stems"),
    "glossary/strengths": ("<f4", ["stems", TRANSLATIONS]),
    "glossary/vectors": ("i1", [PIECES, "dimensions"]),
    "glossary/false_friends": ("<i4", ["pairs"]),
    "known/keys": ("<i8", ["keys"]),
    "known/labels": ("<i4", ["keys"], "labels"),
    "known/scores": ("u1", ["keys"]),
    "ncbi/keys": ("<i8", ["ncbi keys"]),
    "ncbi/labels": ("<i4", ["ncbi keys"], "ncbi ids"),
    "ncbi/scores": ("u1", ["ncbi keys"]),
    "senses/keys": ("<i8", ["short forms"]),
    "senses/starts": ("<i4", ["short forms+"], "senses+"),
    "senses/labels": ("<i4", ["senses"], "concepts"),
    "senses/facts": ("u1", ["senses", len(SenseFacts._fields)]),
    "senses/profiles": ("<i4", ["senses"], "profiles"),
    "senses/profile_starts": ("<i4", ["profiles+"], "profile words+"),
    "senses/profile_words": ("<i4", ["profile words"], WORDS),
    "senses/profile_weights": ("u1", ["profile words"]),
}
for _part, _features, _cues in ("by_name", FEATURES, CUES), ("by_context", SENSE_FEATURES, 1):
    _hidden = f"{_part} units"
    _shapes = [_features, _hidden], [1, _hidden], [1, _hidden], [1, _features], [1, _cues]
    _LAYOUT |= {f"{_part}/{name}": ("<f4", shape) for name, shape in zip(Weights._fields, _shapes)}
_MAY_LACK = "glossary/translations", "senses/labels"  # -1 stands for no row


def write_linker(model: LinkerModel, path: Path) -> None:
    arrays = {
        f"{part}/{name}": array.astype(_LAYOUT[f"{part}/{name}"][0])
        for part in _PARTS
        for name, array in getattr(model, part)._asdict().items()
    }
    shapes = {name: array.shape for name, array in arrays.items()}
    manifest = {"format": FORMAT, "shapes": shapes, "sets": model.sets, "ncbi_ids": model.ncbi_ids}
    write_archive(path, "linker", manifest, arrays, compress=True)


def read_linker(path: Path, vocabulary: Vocabulary | None = None) -> LinkerModel:
    """The vocabulary is the one that it was trained on: by default, the bundled one."""
    vocabulary = vocabulary or bundled_vocabulary()
    with read_archive(path, "linker", newest=FORMAT, oldest=FORMAT) as archive:
        shapes, sets, ids = (archive.manifest[key] for key in ("shapes", "sets", "ncbi_ids"))
        concepts = len(vocabulary)
        if not all(type(k) is int and 0 <= k < concepts for own in sets for k in own):
            raise ValueError("a set holds an unknown concept")
        arrays = {name: archive.array(name, own[0], shapes[name]) for name, own in _LAYOUT.items()}
        _check(arrays, {"concepts": concepts, "labels": concepts + len(sets), "ncbi ids": len(ids)})
    parts = {
        part: record(*(arrays[f"{part}/{name}"] for name in record._fields))
        for part, record in _PARTS.items()
    }
    return LinkerModel(vocabulary, sets, ncbi_ids=ids, **parts)


def _check(arrays: dict[str, np.ndarray], sizes: dict[str, int]) -> None:
    """The kernels check no bounds, so every size and row number is checked here."""

    def size(symbol: str | int, found: int = 0) -> int:
        if isinstance(symbol, int):
            return symbol
        more = symbol.endswith("+")  # one more
        return sizes.setdefault(symbol.removesuffix("+"), found - more) + more

    for name, (_, shape, *_) in _LAYOUT.items():
        found = arrays[name].shape
        if len(found) != len(shape) or found != tuple(map(size, shape, found)):
            raise ValueError(f"{name} has the wrong shape")
    if not all(sizes[table] for table in ("words", "stems", "pairs", "keys", "short forms")):
        raise ValueError("it has no words")
    for name, (_, _, *limit) in _LAYOUT.items():
        array, least = arrays[name], -1 if name in _MAY_LACK else 0
        if limit and array.size and not least <= array.min() <= array.max() < size(limit[0]):
            raise ValueError(f"{name} points outside its table")
        if name.endswith("starts") and (array[0] or (np.diff(array) < 0).any()):
            raise ValueError(f"{name} is out of order")
        if not np.isfinite(array).all():
            raise ValueError(f"{name} holds a number that is not finite")
