"""What each mention of a document is looked up as: itself, or its abbreviations written out."""

import re
from collections.abc import Iterable, Sequence
from itertools import islice

from rnnner.text.abbreviations import find_abbreviations
from rnnner.text.cleaning import plain
from rnnner.text.document import Mention
from rnnner.text.english import FUNCTION_WORDS

_LONGEST_SHORT_FORM = 15
_MOST_GUESSES = 200
_OPENING = re.compile(r"\s{0,2}[(\[]\s{0,2}")
_PIECE = re.compile(r"[^\s(),;/]+")
_WORD = re.compile(r"[^\W_]+")


def name_of(mention: Mention, text: str) -> str:
    if not mention.fragments:
        return mention.text
    return " ".join(text[start:end] for start, end in mention.fragments)


def is_short_form(name: str) -> bool:
    """Like "WD", "A-T", "vWD" or "SCA 3": few letters, and a capital after the first."""
    return len(name) <= _LONGEST_SHORT_FORM and not name[1:].islower() and _is_short(name)


def _is_short(name: str) -> bool:
    capitals = sum(map(str.isupper, name))
    return capitals > 0 and sum(map(str.islower, name)) <= capitals + 1 and name.count(" ") <= 1


class Definitions:
    """A document's abbreviations. The first definition of each holds throughout."""

    def __init__(self, mentions: Sequence[Mention], text: str) -> None:
        ending_at = {mention.end: mention for mention in mentions}
        self.long_forms: dict[str, str] = {}  # as the text spells them out
        self._names: dict[str, str] = {}  # the mention that ends there, if it says more
        for (start, end), (first, last) in find_abbreviations(text):
            short, long, mention = text[start:end], text[first:last], ending_at.get(last)
            self._define(short, long, mention.text if mention else long)
        for long_one, short_one in zip(mentions, mentions[1:]):  # "Wilson disease (WND)"
            if _is_bracketed_after(long_one, short_one, text):
                self._define(short_one.text, long_one.text, long_one.text)

    def _define(self, short: str, long: str, name: str) -> None:
        self.long_forms.setdefault(short, long)
        self._names.setdefault(short, name)
        if short.endswith("s"):  # "adverse drug reactions (ADRs)" defines ADR too
            self._define(short[:-1], long, name)

    def long_form(self, name: str) -> str | None:
        long = self.long_forms.get(name) or self.long_forms.get(name.removesuffix("s"))
        return long and plain(long)

    def written_out(self, name: str) -> str:
        """The name with every defined abbreviation replaced, also within a long form."""
        whole = self._names.get(name) or self._names.get(name.removesuffix("s")) or name
        if not self._names or whole[1:].islower():
            return whole
        return _PIECE.sub(lambda piece: self._piece(piece[0], whole), whole)

    def _piece(self, piece: str, name: str) -> str:
        long = self._names.get(piece) or self._names.get(piece.removesuffix("s"))
        if long is None:  # "G6PD-deficient"
            return _WORD.sub(lambda word: self._names.get(word[0], word[0]), piece)
        if long == name:
            return piece
        return "" if self.long_forms.get(piece, long) in name else long


def _is_bracketed_after(long: Mention, short: Mention, text: str) -> bool:
    return (
        short.start - long.end < 6
        and is_short_form(short.text)
        and len(long.text) > 2 * len(short.text)
        and short.text[0].lower() in long.text.lower()  # not "panic attacks (MD)"
        and _OPENING.fullmatch(text, long.end, short.start) is not None
        and text[short.end : short.end + 3].lstrip()[:1] in (")", "]", ";")
    )


def _initials(names: Iterable[str]) -> dict[str, str]:
    """Names by their initials, with and without those of function words."""
    found: dict[str, str] = {}
    for name in names:
        if " " in name or "-" in name:
            words = _WORD.findall(name.lower().replace("'s", ""))
            for kept in words, [word for word in words if word not in FUNCTION_WORDS]:
                found.setdefault("".join([word[0] for word in kept]), name)
    return found


def _letters(short: str) -> str:
    return "".join(_WORD.findall(short.removesuffix("s"))).lower()


def spelling_out(short: str, names: Iterable[str]) -> str | None:
    """The first name that holds the letters in order, with every word's initial among them."""
    letters = _letters(short)
    for name in islice(names, _MOST_GUESSES):
        if name[:1].lower() == letters[:1] and len(name) > 2 * len(letters):
            rest, unused = iter(name.lower()), iter(letters)
            initials = (word[0] for word in name.lower().split() if word not in FUNCTION_WORDS)
            if all(c in rest for c in letters) and all(c in unused for c in initials):
                return name
    return None


def looked_up(mentions: Sequence[Mention], text: str) -> tuple[list[str], list[str | None]]:
    """For each mention: the name to look up, and its long form if it is a defined abbreviation."""
    names = [name_of(mention, text) for mention in mentions]
    distinct = [name for name in dict.fromkeys(names) if not name[1:].islower()]
    if not distinct:
        return names, [None] * len(names)
    definitions = Definitions(mentions, text)
    written = {name: definitions.written_out(name) for name in distinct}
    long_forms = {name: definitions.long_form(name) for name in distinct}
    undefined = [name for name in distinct if written[name] == name and is_short_form(name)]
    if undefined:  # they may be the initials of another mention
        spelt = _initials(written.get(name, name) for name in dict.fromkeys(names))
        written |= {name: spelt.get(_letters(name), name) for name in undefined}
    return [written.get(name, name) for name in names], [long_forms.get(name) for name in names]
