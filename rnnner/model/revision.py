"""Revising the network's mentions: brackets go in pairs, and a document agrees with itself."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable

from rnnner.features.short_forms import whole_word_finds
from rnnner.text.brackets import BRACKET, balanced
from rnnner.text.document import Mention, Span
from rnnner.text.drafts import changed, new_mention

_SURE_OF_SHORT_FORM = 0.95  # from this score, a short form vouches for its long form
_SURE_OF_NAME = 0.9  # from this score, a name vouches for its repeats
_MOST_NAMES = 200  # in a document; each costs a pass over it, so there has to be a limit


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
    mentions: list[Mention], long_forms: dict[str, Span], is_listed: Callable[[str], bool]
) -> list[Mention]:
    """A listed name ends where it defines its short form, unless it goes on into another.

    "Tuberculosis (TB) infection" becomes "Tuberculosis". "Fragile X (FX) syndrome" stays whole.
    """
    parted = []
    for mention in mentions:
        name, _, rest = mention.text.partition(" (")
        short, _, rest = rest.partition(") ")
        end = mention.start + len(name)
        is_defined = rest and short in long_forms and long_forms[short][1] == end
        if is_defined and is_listed(name) and not is_listed(f"{name} {rest}"):
            mention = changed(mention, end=end, text=name)
        parted.append(mention)
    return parted


def made_consistent(
    mentions: list[Mention], text: str, cleaned: str, long_forms: dict[str, Span]
) -> list[Mention]:
    """A short form gets the label of its long form, and a sure name that of its other uses.

    `cleaned` is the text as the network read it. An added mention takes the type and the score of
    the one that vouches for it.
    """
    found = _Mentions(mentions, text, cleaned)
    best: dict[str, Mention] = {}
    for mention in sorted(mentions, key=_score):
        best[cleaned[mention.start : mention.end]] = mention
    for short, (start, end) in long_forms.items():
        touching, own = found.touching(start, end), best.pop(short, None)
        if touching:
            # A mention that ends elsewhere says nothing of the short form: "tumor necrosis factor".
            if touching[-1].end == end:
                found.add_uses(short, own or touching[-1])
        elif own and _score(own) >= _SURE_OF_SHORT_FORM:
            found.add(start, end, own)
            found.add_uses(short, own)
        elif own:
            found.remove_all(own.text)
    for name, mention in list(best.items())[-_MOST_NAMES:]:
        if _score(mention) >= _SURE_OF_NAME and len(name) > 1:
            found.add_uses(name, mention)
    return found.mentions


def _score(mention: Mention) -> float:
    return mention.score or 0.0


class _Mentions:
    """One document's mentions, in order and never overlapping."""

    def __init__(self, mentions: list[Mention], text: str, cleaned: str) -> None:
        self._text, self._cleaned = text, cleaned
        self._keep(mentions)

    def _keep(self, mentions: list[Mention]) -> None:
        self.mentions = list(mentions)
        self._names = [self._cleaned[m.start : m.end] for m in mentions]
        self._starts, self._ends = [m.start for m in mentions], [m.end for m in mentions]

    def touching(self, start: int, end: int) -> list[Mention]:
        return self.mentions[bisect_right(self._ends, start) : bisect_left(self._starts, end)]

    def add(self, start: int, end: int, like: Mention) -> None:
        """Add the span, if it is free."""
        at = bisect_left(self._starts, end)
        if not at or self._ends[at - 1] <= start:
            mention = new_mention(start, end, self._text[start:end], like.type, like.score)
            self.mentions.insert(at, mention)
            self._starts.insert(at, start)
            self._ends.insert(at, end)

    def add_uses(self, name: str, like: Mention) -> None:
        if self._cleaned.count(name) > self._names.count(name):  # seldom, and quick to tell
            for start in whole_word_finds(self._cleaned, name):
                self.add(start, start + len(name), like)

    def remove_all(self, name: str) -> None:
        self._keep([mention for mention in self.mentions if mention.text != name])
