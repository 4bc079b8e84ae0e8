"""One spelling for the ways of writing a word: singular or plural, British or American.

The rules are cautious, since their keys are sought in running text: "mania" is not "many".
"""

import re

from rnnner.text.folding import fold

_IRREGULAR = {
    "calves": "calf", "crises": "crisis", "feet": "foot", "lenses": "lens", "lice": "louse",
    "phenomena": "phenomenon", "sepses": "sepsis", "teeth": "tooth", "testes": "testis",
    "varices": "varix", "apices": "apex", "cortices": "cortex", "appendices": "appendix",
    "thoraces": "thorax", "ganglia": "ganglion", "aids": "aids", "measles": "measles",
    "shingles": "shingles", "caries": "caries", "rabies": "rabies", "scabies": "scabies",
}  # fmt: skip
# The first rule that fits gives the singular. Its group is the part of the word that stays.
_PLURALS = [
    (re.compile(plural), ending)
    for plural, ending in {
        r"(.os|(?:over|under)dos|purpos|.*[aeo]us|(?:ab|mis|over|)us|(?:.*[^aeo]|)ach)es": "e",
        r"(.*(?:os|ys|es|ias|tas))es": "is",  # "psychoses", "paralyses", "metastases"
        r"(.*(?:ss|us|sh|ch|x))es": "",  # "abscesses", "viruses", "rashes", "reflexes"
        r"(.{3,}it)ides": "is",  # "arthritides"
        r"(.{2,})ies": "y",
        r"(.*[^sui])s": "",
        r"(.*om)ata": "a",  # "carcinomata"
        r"(.{2,})ae": "a",  # "fistulae"
        r"(.{3,})i": "us",  # "naevi", "calculi"
        r"(.*icul)a": "um",  # "diverticula"
    }.items()
]
_BRITISH = [
    (re.compile(british), american)
    for british, american in {
        r"(?:ae|oe)(?=[^s]|s.)": "e", r"(?<=..)our(?!c|s.|n)": "or",
        r"(?<=...)is(?=ed|ing|ation)": "iz", "leuc(?=[oae])": "leuk", "sulph": "sulf",
        r"(?<=[tb])re(?=s?$)": "er", r"^grey": "gray",
    }.items()
]  # fmt: skip


def word_key(word: str) -> str:
    """Equal for "Oedemas" and "edema", or for "psychoses" and "psychosis"."""
    return american(singular(fold(word).lower()))


def singular(word: str) -> str:
    """The word, which is in lower case, without the ending of a plural."""
    if word in _IRREGULAR or len(word) < 4 or word[-1] not in "aeis":
        return _IRREGULAR.get(word, word)
    for plural, ending in _PLURALS:
        if match := plural.fullmatch(word):
            return match[1] + ending
    return word


def american(word: str) -> str:
    for british, spelling in _BRITISH:
        word = british.sub(spelling, word)
    return word
