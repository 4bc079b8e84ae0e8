"""A wording's link, which is the same in every document. The latest wordings are remembered.

The first of these that fits decides:

1. It is a known name, perhaps but for a hyphen.
2. It is a coordination of known names.
3. It is a germ whose infection is a known name, as in "living with HIV".
4. The ranker's best candidate, or the known name that it ends with; or, for a coordination, the
   best candidates of its items.
"""

import math
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from rnnner.concepts.names import MAX_WORDS, VAGUE, Stems, head_of, head_phrase, words_of
from rnnner.linking.coordination import Items, is_spelt_out, readings
from rnnner.linking.known import LISTED, NO_LINK, Link, spelling_key, stems_key
from rnnner.linking.model import LinkerModel
from rnnner.linking.ranker import probabilities
from rnnner.linking.search.candidates import candidates, queries_of
from rnnner.linking.search.features import describe
from rnnner.linking.search.overreach import is_implied, overreaches
from rnnner.linking.search.ragged import owners_of
from rnnner.text.cleaning import plain
from rnnner.text.english import word_set

LEAST_SCORE = 0.38  # a name with no likelier link stays unlinked
_LEAST_IMPLIED = 0.15  # the same, if the name implies the concept, which is then at worst too broad
MAX_NAME = 400  # characters; a longer mention is no name, and stays unlinked
REMEMBERED = 60_000  # wordings
_AT_ONCE = 1000
_MOST_ENDINGS = 5
_RANKED = 0.95  # the trust in the ranker
_GERM = 0.85  # the trust in a germ's infection
_SHORTENED = 0.5  # the trust in the known name that a longer one ends with
_SURE = 0.7  # from this score of the ranker, that name is not sought
_DENIALS = word_set("non not no anti pseudo pre without")


class Wordings:
    """Threads may share one."""

    def __init__(self, model: LinkerModel) -> None:
        self._model = model
        self._remembered: dict[str, Link] = {}
        self._above = lru_cache(maxsize=1 << 12)(model.vocabulary.ancestor_rows)

    def __len__(self) -> int:
        return len(self._remembered)

    def links(self, names: Sequence[str]) -> dict[str, Link]:
        remembered = self._remembered  # another thread may replace it, but never empties it
        found = {name: remembered.get(name) for name in names}
        unknown = [name for name, link in found.items() if link is None]
        for start in range(0, len(unknown), _AT_ONCE):
            some = unknown[start : start + _AT_ONCE]
            new = dict(zip(some, self._link([_cleaned(name) for name in some])))
            found |= new
            if len(self._remembered) + len(new) > REMEMBERED:
                self._remembered = {}
            self._remembered |= {name: new[name] for name in some if len(name) <= MAX_NAME}
        return found  # type: ignore[return-value]

    def known(self, names: Sequence[str]) -> list[Link | None]:
        """The link of each that is a known name, by its spelling or else by its stems."""
        found = self._model.known.links([spelling_key(name) for name in names])
        others = [stems_key(words_of(name)) for name, link in zip(names, found) if link is None]
        by_stems = iter(self._model.known.links(others))
        return [link or next(by_stems) for link in found]

    def ranked(self, names: Sequence[str], most: int = 1, sure: bool = False) -> list[list[Link]]:
        """Each name's likeliest candidates, by the ranker alone; if `sure`, those fit to link."""
        found: list[list[Link]] = [[] for _ in names]
        if not names:
            return found
        index = self._model.index
        heads = [head_of(name[:MAX_NAME]) for name in names]
        queries = queries_of(list(map(searchable, names)), heads, index, self._model.glossary)
        choices, labels = describe(queries, candidates(queries, index), index)
        p, owners = probabilities(self._model.by_name, choices), owners_of(choices.starts)
        barred = overreaches(choices, index.label_facts[labels], queries.is_vague[owners])
        left = 1 - np.bincount(owners, p * barred, len(names))  # the softmax, without those
        p = (np.where(barred, 0, p) / left.clip(min=1e-4)[owners]).clip(max=1)
        if sure:
            p[p * _RANKED < np.where(is_implied(choices), _LEAST_IMPLIED, LEAST_SCORE)] = 0
        best = np.lexsort((-p, owners))[np.arange(len(p)) - choices.starts[owners] < most]
        best = best[p[best] > 0]
        for q, label, score in zip(owners[best].tolist(), labels[best].tolist(), p[best].tolist()):
            found[q].append(Link((label,), round(score * _RANKED, 4)))
        return found

    def endings(self, names: Sequence[str]) -> dict[str, Link]:
        """For each name, the link of the longest known name that it ends with."""
        endings = {name: _endings(name) for name in names}
        known = self._by_stems([ending for own in endings.values() for ending in own])
        return {
            name: next(filter(None, map(known.get, own)), NO_LINK).trusted(_SHORTENED)
            for name, own in endings.items()
        }

    def _link(self, names: list[str]) -> list[Link]:
        links = dict(zip(names, self.known(names)))
        lists = {name: items for name in links if (items := self._items(name, links[name]))}
        known = self._by_stems([form for own in lists.values() for item in own for form in item])
        for name, items in lists.items():
            if is_spelt_out(name) and all(any(map(known.get, item)) for item in items):
                links[name] = _joined(items, known, {})
        links |= self._unhyphenated([name for name, link in links.items() if link is None])
        links |= self._infections([name for name, link in links.items() if link is None])
        links |= self._guesses([name for name, link in links.items() if link is None], lists, known)
        return [links[name] or NO_LINK for name in names]

    def _guesses(
        self, names: list[str], lists: dict[str, Items], known: dict[str, Link | None]
    ) -> dict[str, Link]:
        items = (item for name in names for item in lists.get(name, ()))
        forms = (form for item in items if not any(map(known.get, item)) for form in item)
        asked = list(dict.fromkeys([*names, *forms]))
        fit = self.ranked(asked, sure=True)
        ranked = {name: own[0] if own else NO_LINK for name, own in zip(asked, fit)}
        endings = self.endings([name for name in names if ranked[name].score < _SURE])
        found = {}
        for name in names:
            best = self._better(ranked[name], endings.get(name, NO_LINK))
            if name in lists:
                joined = _joined(lists[name], known, ranked)
                if joined.score > max(LEAST_SCORE, 0 if is_spelt_out(name) else best.score):
                    best = joined
            found[name] = best
        return found

    def _better(self, ranked: Link, ending: Link) -> Link:
        """If one is a kind of the other, it says all that the other does."""
        if len(ranked.labels + ending.labels) < 2:
            return ranked if ranked.labels else ending
        rows, of_ending = self._model.rows(ranked.labels), self._model.rows(ending.labels)
        score = max(ranked.score, ending.score)
        if of_ending[0] in rows or of_ending[0] in self._above(rows[0]):
            return Link(ranked.labels, score)
        if rows[0] in self._above(of_ending[0]):
            return Link(ending.labels, score)
        return ranked if ranked.score >= LEAST_SCORE else ending

    def _by_stems(self, names: list[str]) -> dict[str, Link | None]:
        links = self._model.known.links([stems_key(words_of(name)) for name in names])
        return {name: link if link != NO_LINK else None for name, link in zip(names, links)}

    def _unhyphenated(self, names: list[str]) -> dict[str, Link | None]:
        """As "schizo-affective disorder" is a known name."""
        joined = {name: name.replace("-", "") for name in names if "-" in name}
        return dict(zip(joined, self._model.known.links(list(map(spelling_key, joined.values())))))

    def _infections(self, names: list[str]) -> dict[str, Link]:
        germs = {name: words for name in names if (words := words_of(name))}
        keys = [stems_key(tuple(sorted({*words, "infection"}))) for words in germs.values()]
        found = zip(germs, self._model.known.links(keys))
        return {name: link.trusted(_GERM) for name, link in found if link}

    def _items(self, name: str, link: Link | None) -> Items:
        """The readings of a coordination, unless it is one name, as "head and neck cancer" is."""
        items = readings(name)
        if not (items and link):
            return items
        if not self._model.vocabulary.is_bundled:
            return []
        is_one_name = link.score >= LISTED or self._model.known.links([spelling_key(name)])[0]
        return [] if is_one_name else items


def searchable(name: str) -> Stems:
    words = words_of(name) if len(name) <= MAX_NAME else ()
    return words if len(words) <= MAX_WORDS else ()


def _endings(name: str) -> list[str]:
    """What the name is a kind of, fullest first: "dry cough", then "cough"."""
    words = head_phrase(name).split()
    starts = (k for k in range(len(words)) if not k or words[k - 1] not in _DENIALS)
    endings = (" ".join(words[k:]) for k in starts)
    return [own for own in endings if not VAGUE.issuperset(words_of(own))][:_MOST_ENDINGS]


def _cleaned(name: str) -> str:
    return plain(name) if len(name) <= MAX_NAME else ""


def _joined(items: Items, known: dict[str, Link | None], ranked: dict[str, Link]) -> Link:
    """Each item is read as its fullest known name, or else as its likeliest."""
    links = [
        next(filter(None, map(known.get, item)), None)
        or max(map(ranked.__getitem__, item), key=lambda link: link.score)
        for item in items
    ]
    labels = tuple(dict.fromkeys(label for link in links for label in link.labels))
    return Link(labels, round(math.prod(link.score for link in links), 4))
