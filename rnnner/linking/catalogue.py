"""What the annotation page is told of concepts. `work/catalogue.js` there reads it."""

import base64
import gzip
from collections import Counter
from collections.abc import Collection
from functools import lru_cache
from typing import Any

from rnnner.concepts.ids import concept_ids
from rnnner.concepts.vocabulary import Vocabulary
from rnnner.linking.linker import Linker, load_linker
from rnnner.text.document import Mention

_MOST_NAMES = 20_000  # the commonest get candidates; the page searches for the others' words
_LONGEST_NAME = 200  # characters


def catalogue(ids: Collection[str], names: Counter[str], vocabulary: str | None) -> dict[str, Any]:
    """For a page whose mentions have these `ids`, and use each of these `names` so often."""
    linker, table = _bundled() if vocabulary is None else _loaded(vocabulary)
    asked = [name for name, _ in names.most_common(_MOST_NAMES) if len(name) <= _LONGEST_NAME]
    candidates = {
        name: [
            ["|".join(c.id for c in own.concepts), "|".join(c.name for c in own.concepts)]
            for own in found
        ]
        for name, found in zip(asked, linker.candidates_of(asked) if asked else ())
    }
    named = {id: name for id in sorted(ids) if (name := _name_of(id, linker.vocabulary))}
    return {"names": named, "candidates": candidates, "table": table}


def _name_of(written: str, vocabulary: Vocabulary) -> str | None:
    ids = sorted(concept_ids(Mention(0, 0, "", "", concept=written), str), key=written.find)
    concepts = [concept for id in ids if (concept := vocabulary.find(id))]
    return "|".join(concept.name for concept in concepts) if len(concepts) == len(ids) else None


def _loaded(vocabulary: str | None) -> tuple[Linker, str]:
    """The linker, and its concepts as lines: the ids, the name, and the hashes of the synonyms."""
    linker = load_linker(vocabulary)
    hashes: list[list[str]] = [[] for _ in range(len(linker.vocabulary))]
    known = linker.model.known  # a key's low half is the CRC-32 of a spelling, or of stems
    for key, row, score in zip(*(own.tolist() for own in known)):
        if score and 0 <= row < len(hashes):
            hashes[row].append(f"{key & 0xFFFFFFFF:x}")
    lines = (
        f"{'|'.join(concept.ids)}\t{concept.name}\t{' '.join(own)}\n"
        for concept, own in zip(linker.vocabulary, hashes)
    )
    packed = gzip.compress("".join(lines).encode(errors="replace"), 4, mtime=0)
    return linker, base64.b64encode(packed).decode()


@lru_cache(1)
def _bundled() -> tuple[Linker, str]:
    return _loaded(None)
