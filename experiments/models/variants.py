"""Wordings that MeSH implies but does not list: "castration-resistant *prostate* cancer"."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence

from experiments.models.data import WORD

_FEWEST_CONCEPTS = 4  # whose synonyms swap two words, for those to count as one
_FEWEST_WORDS = 3
_SHORTEST_HEAD = 7  # letters


def variants(names: Iterable[str], concepts: Iterable[Sequence[str]]) -> set[str]:
    """The long names, each with one word replaced as the synonyms of many concepts replace it."""
    replacements = _replacements(concepts)
    return {
        " ".join([*words[:k], other, *words[k + 1 :]])
        for words in _words(names)
        if len(words) >= _FEWEST_WORDS
        for k, word in enumerate(words)
        for other in replacements.get(word, ())
    }


def heads(names: Iterable[str]) -> set[str]:
    """The last word of each name, which may be a name by itself: "concussion"."""
    return {words[-1] for words in _words(names) if len(words[-1]) >= _SHORTEST_HEAD}


def _words(names: Iterable[str]) -> set[tuple[str, ...]]:
    return {tuple(WORD.findall(name.lower())) for name in names if not set(",;'(") & set(name)}


def _replacements(concepts: Iterable[Sequence[str]]) -> dict[str, list[str]]:
    counts = Counter[tuple[str, str]]()
    for names in concepts:
        fillers = defaultdict(set)
        for words in _words(names):
            for k, word in enumerate(words if len(words) > 1 else ()):
                if len(word) > 3:
                    fillers[words[:k], words[k + 1 :]].add(word)
        counts.update({(a, b) for own in fillers.values() for a in own for b in own if a != b})
    found = defaultdict(list)
    for (word, other), count in counts.items():
        if count >= _FEWEST_CONCEPTS:
            found[word].append(other)
    return found
