"""A wording's link, which is the same in every document. The latest wordings are remembered.

The first of these that fits decides:

1. It is a known name.
2. It is a coordination of known names.
3. It is a germ whose infection is a known name, as in "living with HIV".
4. The ranker's likeliest candidate, or the coordination of its items' likeliest.
"""

import math
import re
from collections.abc import Sequence

import numpy as np

from rnnner.concepts.names import MAX_WORDS, VAGUE, Stems, head_of, words_of
from rnnner.linking.coordination import is_spelt_out, readings
from rnnner.linking.known import LISTED, NO_LINK, Link, spelling_key, stems_key
from rnnner.linking.model import LinkerModel
from rnnner.linking.ranker import probabilities
from rnnner.linking.search.candidates import candidates, queries_of
from rnnner.linking.search.features import describe
from rnnner.linking.search.ragged import owners_of
from rnnner.text.cleaning import plain
from rnnner.text.english import word_set

LEAST_SCORE = 0.3  # a name with no likelier link stays unlinked
MAX_NAME = 400  # characters; a longer mention is no name, and stays unlinked
REMEMBERED = 60_000  # wordings
_AT_ONCE = 1000
_DOUBTFUL = 0.6
_RANKED = 0.95  # the trust in the ranker
_DERIVED = 0.85  # the trust in a link that is a known name's but for a word or two

# Words that say how bad or how far along a disease is, but seldom which disease it is.
_QUALIFIERS = word_set(
    "very mild moderate moderately severe severely serious marked profound fatal early late "
    "advanced locally metastatic unresectable resectable active recurrent relapsed refractory "
    "persistent intermittent transient newly diagnosed untreated uncontrolled controlled poorly "
    "symptomatic asymptomatic suspected confirmed established sporadic isolated bilateral "
    "unilateral pediatric paediatric experimental murine human to or and"
)
_CAUSE = re.compile(r".*\w[- ](?:induced|associated|related|mediated) (?!with |by |to )")
_WORD = re.compile(r"(\w+)[\s/,-]+")


class Wordings:
    """Threads may share one."""

    def __init__(self, model: LinkerModel) -> None:
        self._model = model
        self._remembered: dict[str, Link] = {}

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

    def ranked(self, names: Sequence[str], most: int = 1) -> list[list[Link]]:
        """Each name's likeliest candidates, by the ranker alone."""
        found: list[list[Link]] = [[] for _ in names]
        if not names:
            return found
        index = self._model.index
        heads = [head_of(name[:MAX_NAME]) for name in names]
        queries = queries_of(list(map(searchable, names)), heads, index, self._model.glossary)
        choices, labels = describe(queries, candidates(queries, index), index)
        p, owners = probabilities(self._model.by_name, choices), owners_of(choices.starts)
        best = np.lexsort((-p, owners))[np.arange(len(p)) - choices.starts[owners] < most]
        for q, label, score in zip(owners[best].tolist(), labels[best].tolist(), p[best].tolist()):
            found[q].append(Link((label,), round(score * _RANKED, 4)))
        return found

    def _link(self, names: list[str]) -> list[Link]:
        links = dict(zip(names, self.known(names)))
        lists = {name: items for name in links if (items := self._items(name, links[name]))}
        forms = [form for items in lists.values() for item in items for form in item]
        unknown = [name for name, link in links.items() if link is None]
        forms += [form for name in unknown for form in (unqualified(name), f"{name} infection")]
        known = dict(zip(forms, self.known(forms)))

        doubtful = []
        for name, link in links.items():
            items = lists.get(name, ())
            if items and is_spelt_out(name) and all(any(map(known.get, item)) for item in items):
                links[name] = _joined(items, known, {})
            elif link is None and words_of(name) and (infection := known[f"{name} infection"]):
                links[name] = infection.trusted(_DERIVED)
            elif link is None:
                doubtful.append(name)
        unknown_items = (
            item
            for name in doubtful
            for item in lists.get(name, ())
            if not any(map(known.get, item))
        )
        asked = list(dict.fromkeys([*doubtful, *(form for item in unknown_items for form in item)]))
        ranked = {name: own[0] if own else NO_LINK for name, own in zip(asked, self.ranked(asked))}
        for name in doubtful:
            best = ranked[name]
            if best.score < _DOUBTFUL and (bare := known[unqualified(name)]):
                best = bare.trusted(_DERIVED)
            if name in lists:
                listed = _joined(lists[name], known, ranked)
                if listed.score > best.score or (
                    listed.score >= LEAST_SCORE and is_spelt_out(name)
                ):
                    best = listed
            links[name] = best if best.score >= LEAST_SCORE else NO_LINK
        return [links[name] or NO_LINK for name in names]

    def _items(self, name: str, link: Link | None) -> list[list[str]]:
        """The readings of a coordination, unless it is one name, as "head and neck cancer" is."""
        items = readings(name)
        if (
            items
            and link
            and (link.score >= LISTED or self._model.known.links([spelling_key(name)])[0])
        ):
            return []
        return items


def searchable(name: str) -> Stems:
    words = words_of(name) if len(name) <= MAX_NAME else ()
    return words if len(words) <= MAX_WORDS else ()


def unqualified(name: str) -> str:
    """The name without the qualifiers that open it, as in "moderate-to-severe psoriasis"."""
    start = cause.end() if (cause := _CAUSE.match(name)) else 0
    while (word := _WORD.match(name, start)) and word[1].lower() in _QUALIFIERS:
        start = word.end()
    return name if VAGUE.issuperset(words_of(name[start:])) else name[start:]


def _cleaned(name: str) -> str:
    return plain(name) if len(name) <= MAX_NAME else ""


def _joined(
    items: Sequence[list[str]], known: dict[str, Link | None], ranked: dict[str, Link]
) -> Link:
    """Each item is read as its fullest known name, or else as its likeliest."""
    links = [
        next(filter(None, map(known.get, item)), None)
        or max(map(ranked.__getitem__, item), key=lambda link: link.score)
        for item in items
    ]
    labels = tuple(dict.fromkeys(label for link in links for label in link.labels))
    return Link(labels, round(math.prod(link.score for link in links), 4))
