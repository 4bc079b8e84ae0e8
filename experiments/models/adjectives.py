"""The adjectives of diseases, which the vocabularies do not list: "anemic", "infertile"."""

import re
from collections.abc import Container, Iterable, Iterator

from rnnner.text.document import Span
from rnnner.text.spelling import word_key

# A noun's ending, and those of its adjectives
_ENDINGS = {
    "ia": "ic ial", "ea": "eic", "y": "ic", "age": "agic", "ope": "opal", "ole": "olic",
    "sia": "tic", "sis": "tic", "psy": "ptic", "itis": "itic", "ma": "matic matous",
    "ism": "ic istic ian -", "sm": "smal", "ity": "e -", "ness": "-",
    "sion": "sive",
}  # fmt: skip
_SHORTEST = 4  # letters
_PATIENTS = (
    "patients?|subjects|participants|individuals|people|persons|adults|children|infants|neonates"
    "|adolescents|wom[ae]n|m[ae]n|mothers|couples|(?:fe)?males|animals|mice|mouse|rats|dogs"
)
_OF_PATIENTS = re.compile(
    rf"(?<![\w-])([A-Za-z]+)(?= (?i:{_PATIENTS})\b)"
    r"|\b(?:is|are|was|were|became|becomes?|remain(?:ed|s)?) (?:\w+ly )?([a-z]+)"
    r"(?=[.,;)]| and| but)"
)


def adjectives_of(names: Iterable[str]) -> dict[str, str]:
    """The `word_key` of each adjective that a name of one word may have, and that name."""
    nouns = {
        word_key(name): name for name in sorted(names) if name.isalpha() and name[1:].islower()
    }
    found = {
        noun.removesuffix(ending) + other.strip("-"): name
        for noun, name in nouns.items()
        for ending, others in _ENDINGS.items()
        if noun.endswith(ending)
        for other in others.split()
    }
    return {own: name for own, name in found.items() if len(own) >= _SHORTEST and own not in nouns}


def said_of_patients(text: str, adjectives: Container[str]) -> Iterator[Span]:
    """As in "blind children" and "the males were sterile"."""
    for match in _OF_PATIENTS.finditer(text):
        group = 1 if match[1] else 2
        if word_key(match[group]) in adjectives:
            yield match.span(group)
