"""Ids as corpora and users spell them, and the types of mention that are diseases."""

import re
from collections.abc import Callable

from rnnner.text.document import Mention

MainId = Callable[[str], str]  # from any id of a concept to the one that stands for it

_SEPARATOR = re.compile(r"[|+,;]")
_NO_ID = "", "-", "-1", "MESH:-1", "NONE", "CUI-LESS"
_BARE_MESH = re.compile(r"[CD]\d{6}(\d{3})?")
_OTHER_PREFIX = re.compile(r"^(?:HTTPS?://\S*/)?([A-Z]+)_(?=\d+$)")  # as in OBO's addresses
_PREFIXES = {"MSH": "MESH", "MIM": "OMIM"}
_ID = re.compile(r"[A-Z]\w*:[A-Z]*\d+")
_NOT_A_DISEASE = re.compile(
    r"chem|drug|gene|protein|[dr]na\b|species|organism|taxon|cell.?(line|type)|variant|mutation|snp",
    re.IGNORECASE,
)
_A_DISEASE = re.compile(r"dis(ease|order)|syndrome|symptom|effect|reaction|general", re.IGNORECASE)


def standard_id(id: str) -> str:
    """`d006527` and `mesh:D006527` are `MESH:D006527`; six bare digits are an OMIM number."""
    id = id.strip().upper()
    if ":" not in id and _BARE_MESH.fullmatch(id):
        return f"MESH:{id}"
    if len(id) == 6 and id.isdigit():
        return f"OMIM:{id}"
    prefix, colon, rest = (_OTHER_PREFIX.sub(r"\1:", id) if "_" in id else id).partition(":")
    return _PREFIXES.get(prefix, prefix) + colon + rest.strip()


def is_id(text: str) -> bool:
    """Whether it has the shape of an id, such as `D006527` or `HP:0001250`, and so is no name."""
    return bool(_ID.fullmatch(standard_id(text)))


def is_disease_type(type: str) -> bool:
    """False for the types of chemicals, genes, species and the like. Unknown types are diseases."""
    return not _NOT_A_DISEASE.search(type) or bool(_A_DISEASE.search(type))


def concept_ids(mention: Mention, main_id: MainId = standard_id) -> frozenset[str]:
    """The mention's concepts. The corpora join ids by `|`, `+` or `,`, and write -1 for none."""
    ids = _SEPARATOR.split(mention.concept or "")
    return frozenset(main_id(id) for id in ids if id.strip().upper() not in _NO_ID)
