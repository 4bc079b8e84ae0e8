"""The one normaliser of names.

A name becomes a set of stems, so that the ways of writing it all give the same set.

"Wilms' Tumours, Type II" and "type 2 Wilms tumor" are both ("2", "tumor", "wilm").
"""

import re
from functools import lru_cache
from hashlib import blake2b
from operator import itemgetter

from rnnner.text.english import SHORT_WORDS, word_set
from rnnner.text.folding import fold
from rnnner.text.spelling import word_key

Stems = tuple[str, ...]
MAX_WORDS = 24  # of a name

# A word's kind. Words of different kinds are never near spellings of each other.
PLAIN, DESIGNATOR, HYPER, HYPO, NON = range(5)

# Stems that say only that something is wrong
VAGUE = word_set(
    "disease disorder syndrome condition illness abnormality anomaly dysfunction impairment "
    "deficit disturbance problem complication symptom manifestation lesion damage involvement "
    "pathology"
)

_GREEK = re.compile("[Α-Ωα-ωµ]")
_NOISE = re.compile(r"'[sS]\b|(?<=[A-Z]{2})s\b|(?:^[aA]|(?<= of )a|(?<= in )a) (?=[a-z]{3})")
_PREFIX = re.compile(
    r"\b(non|pre|post|anti|hyper|hypo|intra|extra|sub|co|multi|auto|micro|pseudo|thrombo|cardio"
    r"|cerebro|gastro|neuro|myelo|veno|tubulo|osteo|hepato|corona)[- ]+(?=[a-z]{3})"
)
_STEP = r"(?:[0-5]|i{1,3}|iv)[a-c]?\b"
_SEVERITY = re.compile(rf"\b(?:stage|grade)s?[- ]{_STEP}(?:(?:[-/]| and | or | to ){_STEP})?")
_TEN = re.compile(r"\b(type|factor|group) x\b(?!.linked)")  # elsewhere X is a chromosome
_TOKEN = re.compile(r"\d+(?:st|nd|rd|th)\b|\d+|[^\W\d_]+")
_SPELT = re.compile(r"[^\W_]+")
_AFTER_HEAD = re.compile(r", | \(| (?:of|in|with|without|due|to|from|by|after|during|for|at|on) ")
_SILENT = word_set("the of in on to and or with for by an type types subtype")

_ROMAN = "i ii iii iv v vi vii viii ix - xi xii xiii xiv xv xvi xvii xviii xix xx xxi xxii xxiii"
_COUNTS = "one two three four five six seven eight nine ten eleven twelve"
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth"
_NUMBERS = {
    word: str(number)
    for series in (_ROMAN, _COUNTS, _ORDINALS)
    for number, word in enumerate(series.split(), 1)
}
_LETTERED_NUMERAL = re.compile(r"(i{1,3}|iv|vi{0,3}|ix)([a-e])")  # "IIa"
_GREEK_NAMES = word_set("alpha beta gamma delta epsilon kappa lambda")

_NEGATED = re.compile(r"(?:non|un|a(?=[tsfv].{5}))(.{4,})")  # "atypical", "afebrile"
_first_group = itemgetter(1)  # a template would be parsed at every call


def spelling(name: str) -> str:
    """The words in order and in lower case, without signs, accents or possessives."""
    if not name.isascii():
        name = fold(_GREEK.sub(r" \g<0> ", name))
    return " ".join(_SPELT.findall(name.lower().replace("'s", "")))


@lru_cache(maxsize=1 << 12)
def words_of(name: str) -> Stems:
    """The distinct stems of a name, sorted."""
    if not name.isascii():
        name = fold(_GREEK.sub(r" \g<0> ", name))
    if "'" in name or "a " in name or not name.islower():
        name = _NOISE.sub("", name).lower()
    if " " in name or "-" in name:
        name = _PREFIX.sub(_first_group, name)
    if "stage" in name or "grade" in name:  # "grade 3 neutropenia" is not its type 3
        name = _SEVERITY.sub(" ", name)
    if " x" in name:
        name = _TEN.sub(r"\1 10", name)
    tokens = _TOKEN.findall(name)
    stems = {stem for token in tokens for stem in stems_of(token)}
    return tuple(sorted(stems or set(tokens)))  # "OR" and "AN" may be abbreviations


def head_phrase(name: str) -> str:
    """The name up to its first comma, bracket or preposition, in lower case."""
    return _AFTER_HEAD.split(fold(name).lower(), 1)[0]


def head_of(name: str) -> str:
    """The stem that the others modify: "pain" in both "chest pain" and "pain in the chest"."""
    for token in reversed(_TOKEN.findall(head_phrase(name))):
        for stem in stems_of(token):
            if word_kind(stem) != DESIGNATOR:
                return stem
    return ""


@lru_cache(maxsize=1 << 15)
def stems_of(token: str) -> Stems:
    if token in _SILENT:
        return ()
    if token[0].isdigit():
        return (token.rstrip("stndrh"),)
    if token in _NUMBERS:
        return (_NUMBERS[token],)
    if numeral := _LETTERED_NUMERAL.fullmatch(token):
        return _NUMBERS[numeral[1]], numeral[2]
    if len(token) < 4 or (len(token) == 4 and SHORT_WORDS.isdisjoint((token, token[:3]))):
        return (token,)  # "tics" is a plural; "ARDS" is not
    return (word_key(token),)


@lru_cache(maxsize=1 << 15)
def word_hash(word: str) -> int:
    digest = blake2b(word.encode(errors="replace"), digest_size=8).digest()
    return int.from_bytes(digest, "little", signed=True)


def word_kind(word: str) -> int:
    """A designator tells numbered forms apart: the 2 of "type 2", the B of "hepatitis B"."""
    if len(word) == 1 or word.isdigit() or word in _GREEK_NAMES:
        return DESIGNATOR
    if word.startswith("hyp"):
        return HYPER if word.startswith("hyper") else HYPO
    return NON if word.startswith("non") else PLAIN


def opposite(word: str) -> str:
    """The stem that this one denies, or nothing: "alcoholic" for "nonalcoholic"."""
    if word.startswith(("hyper", "hypo")):
        return f"hypo{word[5:]}" if word.startswith("hyper") else f"hyper{word[4:]}"
    denied = _NEGATED.fullmatch(word)
    return denied[1] if denied else ""
