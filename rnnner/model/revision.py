"""Revising the network's mentions: brackets go in pairs, and a document agrees with itself.

`cleaned` is the text as the network read it. An added mention takes the type and the score of the
one that vouches for it.
"""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator

from rnnner.text.brackets import BRACKET, balanced
from rnnner.text.definitions import Definition
from rnnner.text.document import Mention
from rnnner.text.unfrozen import changed, new_mention

IsListed = Callable[[str], bool]  # whether the model's lexicon has a name

_SURE_OF_SHORT_FORM = 0.95  # from this score, a short form can vouch for its long form
_NAME_IN_ITSELF = 5  # characters, from which a listed short form has one meaning: "COVID-19"
_SURE_OF_NAME = 0.9  # from this score, a name vouches for its repeats
_MOST_NAMES = 200  # in a document; each costs a pass over it, so there has to be a limit
_PREPOSITION = re.compile(r"\b(?:against|for|in|of|on|with)\s+(?:the\s+)?$", re.IGNORECASE)
_LONGER_SYMBOL = re.compile(r"[-‐‑–][A-Z\d]")  # after the "PD" of "PD-L1"


def with_whole_brackets(mentions: list[Mention], text: str) -> list[Mention]:
    """The mentions, each mended if it holds half a pair. It keeps the score that it had."""
    if not BRACKET.search("".join([mention.text for mention in mentions])):
        return mentions
    return [
        changed(mention, start=start, end=end, text=text[start:end])
        for mention in mentions
        for start, end in balanced(text, mention.start, mention.end)
    ]


def parted_at_definitions(
    mentions: list[Mention], definitions: dict[str, Definition], is_listed: IsListed
) -> list[Mention]:
    """A listed name ends where it defines its short form, unless it goes on into another.

    "Tuberculosis (TB) infection" becomes "Tuberculosis". "Fragile X (FX) syndrome" stays whole.
    """

    def parted(mention: Mention) -> Mention:
        name, _, rest = mention.text.partition(" (")
        short, _, rest = rest.partition(") ")
        end = mention.start + len(name)
        is_defined = rest and short in definitions and definitions[short].head_end == end
        if is_defined and is_listed(name) and not is_listed(f"{name} {rest}"):
            return changed(mention, end=end, text=name)
        return mention

    return [parted(mention) if ") " in mention.text else mention for mention in mentions]


def with_short_forms_as_defined(
    mentions: list[Mention],
    text: str,
    cleaned: str,
    definitions: dict[str, Definition],
    is_listed: IsListed | None,
) -> list[Mention]:
    """A short form is a mention throughout its document if its long form is one, and else nowhere.

    If the network is sure of the short form, that outweighs a long form that it marked in part, or
    that it missed although it ends in a listed name. A long, listed short form stays in any case.
    """
    found = _Mentions(mentions, text, cleaned)
    for short, definition in definitions.items():
        start, end = definition.long_span[0], definition.head_end
        touching, own = found.touching(start, end), found.best(short)
        if touching and touching[-1].end == end:
            # "Global Initiative for Asthma" only ends in a name; "carcinoma of the lung" is one.
            if touching[0].start > start and _PREPOSITION.search(cleaned, start, touching[0].start):
                found.remove_all(short)
            else:
                found.add_uses(short, own or touching[-1])
        elif own is None or (touching and touching[-1].end > end):
            continue
        elif is_listed and len(short) >= _NAME_IN_ITSELF and is_listed(short):
            if _score(own) >= _SURE_OF_SHORT_FORM and end == definition.long_span[1]:
                found.add(start, end, own)
            found.add_uses(short, own)
        elif _score(own) < _SURE_OF_SHORT_FORM:
            found.remove_all(short)
        elif not touching:
            if is_listed is None or any(map(is_listed, _endings(definition.long))):
                if end == definition.long_span[1]:
                    found.add(start, end, own)
                found.add_uses(short, own)
            else:
                found.remove_all(short)
    return found.mentions


def with_repeats_of_sure_names(
    mentions: list[Mention], text: str, cleaned: str, definitions: dict[str, Definition]
) -> list[Mention]:
    """A name that the network is sure of is a mention wherever it stands in the document."""
    found = _Mentions(mentions, text, cleaned)
    best = {cleaned[m.start : m.end]: m for m in sorted(mentions, key=_score)}
    for name, mention in list(best.items())[-_MOST_NAMES:]:
        if _score(mention) >= _SURE_OF_NAME and len(name) > 1 and name not in definitions:
            found.add_uses(name, mention)
    return found.mentions


def _score(mention: Mention) -> float:
    return mention.score or 0.0


def _endings(name: str) -> Iterator[str]:
    words = name.split()
    return (" ".join(words[k:]) for k in range(len(words)))


class _Mentions:
    """One document's mentions, in order and never overlapping."""

    def __init__(self, mentions: list[Mention], text: str, cleaned: str) -> None:
        self._text, self._cleaned = text, cleaned
        self._keep(list(mentions))

    def _keep(self, mentions: list[Mention]) -> None:
        self.mentions = mentions
        self._names = [self._cleaned[m.start : m.end] for m in mentions]
        self._starts, self._ends = [m.start for m in mentions], [m.end for m in mentions]

    def touching(self, start: int, end: int) -> list[Mention]:
        return self.mentions[bisect_right(self._ends, start) : bisect_left(self._starts, end)]

    def best(self, name: str) -> Mention | None:
        if name not in self._names:
            return None
        return max([m for m, own in zip(self.mentions, self._names) if own == name], key=_score)

    def add(self, start: int, end: int, like: Mention) -> None:
        """Add the span, if it is free."""
        at = bisect_left(self._starts, end)
        if not at or self._ends[at - 1] <= start:
            mention = new_mention(start, end, self._text[start:end], like.type, like.score)
            self.mentions.insert(at, mention)
            self._names.insert(at, self._cleaned[start:end])
            self._starts.insert(at, start)
            self._ends.insert(at, end)

    def add_uses(self, name: str, like: Mention) -> None:
        text = self._cleaned
        start = text.find(name) if text.count(name) > self._names.count(name) else -1
        while start >= 0:
            end = start + len(name)
            in_word = text[start - 1 : start].isalnum() or text[end : end + 1].isalnum()
            if not in_word and not (name[-1].isupper() and _LONGER_SYMBOL.match(text, end)):
                self.add(start, end, like)
            start = text.find(name, end)

    def remove_all(self, name: str) -> None:
        if name in self._names:
            self._keep([m for m, own in zip(self.mentions, self._names) if own != name])
