"""Learning the glossary: how rare each word is, and which words stand in for each other.

Two names of one concept that differ in one place give a pair: "renal failure" and "kidney failure",
or "hepatotoxicity" and "liver toxicity". Counting each concept once,

    strength(a, b) = concepts with the pair / (2 + √(concepts with a × concepts with b))

so that words which merely often meet do not count, and a single pair is weak evidence. Words with
one root, such as "fibrotic" and "fibrosis", stand in for each other without any.
"""

import math
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from itertools import combinations

import numpy as np

from experiments.linker.false_friends import false_friends
from rnnner.concepts.names import DESIGNATOR, PLAIN, VAGUE, Stems, opposite, word_hash, word_kind
from rnnner.linking.search.glossary import TRANSLATIONS, Glossary

_LEAST_STRENGTH, _MOST_STRENGTH = 0.04, 0.9
_VAGUE_WEIGHT = 0.18
_LEAST_WEIGHT = 0.375  # of any other word: "neoplasm" is common, but telling
_ENDING = re.compile(r"(?<=.{3})(ia|y|a?e|[iua]s|um|a|i)$")
_SUFFIX = re.compile(
    r"(?<=.{4})(o[st]ic|os|(?<=it)ic|ato|(at)?(ion|iv|ed|ing|or)|ical|atic|[ia]?al|[ia]?an|ic|[ei]?o|ism|ar|ness|ment|[ae]n[tc]|oid)$"
)


def learn_glossary(names: Iterable[tuple[int, Stems]], vectors: np.ndarray) -> Glossary:
    synonyms: defaultdict[int, list[frozenset[str]]] = defaultdict(list)
    for label, stems in names:
        synonyms[label].append(frozenset(stems))
    concepts: Counter[str] = Counter()
    pairs: Counter[tuple[str, str]] = Counter()
    for own in synonyms.values():
        concepts.update(frozenset[str]().union(*own))
        pairs.update(set(_swaps(own)))

    words = sorted(concepts, key=word_hash)
    row_of = {word: row for row, word in enumerate(words)}
    pair_strengths = {}
    for (a, b), count in pairs.items():
        share = count / (2 + math.sqrt(concepts[a] * concepts[b]))
        if share >= _LEAST_STRENGTH and _may_swap(a, b):
            pair_strengths[a, b] = min(math.sqrt(share) * 1.2, _MOST_STRENGTH)
    pair_strengths |= dict.fromkeys(_kin(words), _MOST_STRENGTH)
    found: defaultdict[int, list[tuple[float, int]]] = defaultdict(list)
    for (a, b), strength in pair_strengths.items():
        found[row_of[a]].append((strength, row_of[b]))
        found[row_of[b]].append((strength, row_of[a]))
    translations = np.full((len(words), TRANSLATIONS), -1, np.int32)
    strengths = np.zeros(translations.shape, np.float32)
    for row, others in found.items():
        best = sorted(others, reverse=True)[:TRANSLATIONS]
        strengths[row, : len(best)], translations[row, : len(best)] = zip(*best)
    counts = np.array([concepts[word] for word in words])
    weights = np.log(len(synonyms) / counts) / np.log(len(synonyms))
    is_plain = np.array([word_kind(word) != DESIGNATOR for word in words])
    weights[is_plain] = weights[is_plain].clip(min=_LEAST_WEIGHT)
    weights[[row_of[word] for word in VAGUE & row_of.keys()]] = _VAGUE_WEIGHT
    weights = (weights * 128).round().clip(min=1) / 128  # so that they pack well
    hashes = np.array([word_hash(word) for word in words], np.int64)
    strengths[:] = (strengths * 64).round() / 64
    return Glossary(
        hashes, weights.astype(np.float32), translations, strengths, vectors, false_friends(hashes)
    )


def _swaps(names: list[frozenset[str]]) -> Iterator[tuple[str, str]]:
    for first, second in combinations(names, 2):
        if len(first ^ second) <= 3:
            for a in first - second:
                for b in second - first:
                    yield (a, b) if a < b else (b, a)


def _kin(words: list[str]) -> Iterator[tuple[str, str]]:
    """The pairs of stems with one root."""
    families = defaultdict(list)
    for word in sorted(words):
        families[_SUFFIX.sub("", _ENDING.sub("", word))].append(word)
    for family in families.values():
        yield from combinations(family, 2)


def _may_swap(a: str, b: str) -> bool:
    if a == opposite(b) or b == opposite(a):
        return False
    # A "lesion" is no tumour, but a germ's disease is its infection.
    if (a in VAGUE) != (b in VAGUE):
        return {a, b} == {"disease", "infection"}
    kinds = {word_kind(a), word_kind(b)}
    return (
        DESIGNATOR not in kinds and (len(kinds) == 1 or PLAIN in kinds) and min(len(a), len(b)) > 2
    )
