"""Every name that the vocabularies list, with its concept and its source."""

import re
from functools import cache
from typing import NamedTuple

from experiments.linker.catalogue import catalogue, names
from rnnner.concepts.names import Stems, words_of
from rnnner.concepts.reading import read_terms
from rnnner.linking.files import MEDIC, vocabulary_path
from rnnner.linking.senses import bare_form

# The sources, the most trusted first
DESCRIPTOR, SUPPLEMENT, SUPPLEMENT_TERM, MONDO, OLD_MEDIC = range(5)
# Each kind of cause: how a concept's name states it, and the signs of it in any other name
_CAUSES = {
    "drug": (
        r"(drug|substance|chemical)\w*[- ](induced|related)|^drug |\b(neuro)?toxic|poisoning",
        r"toxi|induc|drug|poison|adverse|side.effect|iatrogen|substance|medica|abuse|addict"
        r"|depend|use\b|dos[ea]",
    ),
    "genes": (
        r"hereditary|familial|inborn|genetic|x-linked|autosomal|susceptibility",
        r"heredi|famil|inherit|gen[ei]|in-?born|autosom|linked|recessive|dominant|mendel|mutat"
        r"|syndrom|deficien|suscept|predispos|\d",
    ),
    "birth": (
        r"congenital",
        r"congenit|malform|anomal|birth|deform|defect|f[oe]+tal|morph|terato|develop|heredi|syndrom",
    ),
}


class Name(NamedTuple):
    text: str
    words: Stems
    row: int
    source: int
    is_preferred: bool

    @property
    def is_short(self) -> bool:
        """Such as "MS" or "SCA1", which may mean many things."""
        return is_short(self.text) and not (self.source == DESCRIPTOR and len(self.text) > 3)


def is_short(text: str) -> bool:
    bare = bare_form(text)
    return (
        len(bare) < 7
        and " " not in text
        and sum(map(str.isupper, bare)) * 2 >= len(bare.strip("0123456789"))
    )


def added_cause(concept: str, name: str) -> str | None:
    """The kind of cause that a concept's name states, and of which the other name has no sign."""
    concept, name = concept.lower(), name.lower()
    for kind, (stated, sign) in _CAUSES.items():
        if re.search(stated, concept) and not re.search(sign, name):
            return kind
    return None


@cache
def listed_names() -> list[Name]:
    vocabulary, mesh, mondo, namesakes = catalogue()
    found = []

    def add(own: list[str], row: int, first: int, rest: int, has_preferred: bool) -> None:
        for k, text in enumerate(own):
            if words := words_of(text):
                found.append(Name(text, words, row, rest if k else first, has_preferred and not k))

    for row, record in enumerate(mesh):
        sources = (DESCRIPTOR,) * 2 if record["id"][0] == "D" else (SUPPLEMENT, SUPPLEMENT_TERM)
        add(names(record, "entry_terms"), row, *sources, True)
    for row, record in mondo:
        row = namesakes.get(record["id"], row)  # OMIM's "lung cancer" keeps only its id
        add(names(record, "exact_synonyms"), row, MONDO, MONDO, row >= len(mesh))
    current = {name.words for name in found}
    for term in read_terms(vocabulary_path(MEDIC)):  # for its synonyms, many of them OMIM's
        for row in [known for id in term.ids if (known := vocabulary.row(id)) is not None][:1]:
            own = [name for name in (term.name, *term.synonyms) if words_of(name) not in current]
            add(own, row, OLD_MEDIC, OLD_MEDIC, False)
    return _without_vague(found)


def _without_vague(found: list[Name]) -> list[Name]:
    """A rare inherited form is not named by its trait alone, whatever its synonyms say.

    Such a synonym has no sign of the cause. It is a part of the preferred name, as "acute leukemia"
    is of "Leukemia, Acute, X-Linked", or adds just a word to a name of the concept's heading.
    """
    vocabulary = catalogue().vocabulary
    headings = {(name.row, name.words) for name in found if name.source == DESCRIPTOR}
    preferred = {n.row: n for n in found if n.is_preferred and n.source != DESCRIPTOR}

    def is_vague(name: Name) -> bool:
        whole, words = preferred.get(name.row), name.words
        if whole is None or name.is_short:
            return False
        if set(words) < set(whole.words) and sum(map(_is_mark, set(whole.words) - set(words))) > 1:
            return True  # "capillary malformation" of "Capillary Malformations, Congenital, 1"
        if not added_cause(whole.text, name.text):
            return False
        shorter = [words, *(words[:k] + words[k + 1 :] for k in range(len(words)))]
        parents = vocabulary.parent_rows(name.row) if name.source != MONDO else ()
        is_trait = any((row, own) in headings for row in parents for own in shorter)
        return is_trait or set(words) < set(whole.words)

    return [name for name in found if not is_vague(name)]


def _is_mark(word: str) -> bool:
    return word.isdigit() or added_cause(word, "") is not None
