"""Lists of disease names."""

from rnnner.concepts.medic import medic_terms
from rnnner.datasets.catalogue import LEXICONS
from rnnner.datasets.fetch import fetch
from rnnner.errors import RnnnerError
from rnnner.formats.reading.lists import list_lines


def lexicon_names(name: str) -> list[str]:
    """Every name and synonym in "medic", once each, in the file's order."""
    if name not in LEXICONS:
        raise RnnnerError(f"{name}: no such lexicon; choose from {', '.join(LEXICONS)}")
    terms = medic_terms(list_lines(fetch(LEXICONS[name])))
    names = (name.strip() for _, term in terms for name in (term.name, *term.synonyms))
    return list(dict.fromkeys(filter(None, names)))
