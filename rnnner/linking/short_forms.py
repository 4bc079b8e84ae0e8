"""What a document says of its short forms: by a definition, or by a mention that spells one out."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import islice
from typing import NamedTuple

from rnnner.linking.coordination import is_spelt_out
from rnnner.text.abbreviations import is_short_form
from rnnner.text.cleaning import plain
from rnnner.text.definitions import Definition
from rnnner.text.document import Mention
from rnnner.text.english import FUNCTION_WORDS

_MOST_GUESSES = 200
_OPENING = re.compile(r"\s{0,2}[(\[]\s{0,2}")
_PIECE = re.compile(r"[^\s(),;/]+")
_WORD = re.compile(r"[^\W_]+")


class Reading(NamedTuple):
    """One document's mentions of diseases."""

    names: list[str]  # of each mention
    wordings: dict[str, str]  # of each name: with its defined short forms written out
    long_forms: dict[str, str]  # of each name that is a defined short form


def read(definitions: Mapping[str, Definition], mentions: Sequence[Mention], text: str) -> Reading:
    """What a document's mentions are looked up as."""
    names = [name_of(mention, text) for mention in mentions]
    wordings, long_forms = dict(zip(names, names)), {}
    if (
        definitions and text.islower()
    ):  # the analysis restores the capitals of such a text's short forms
        definitions = {short.lower(): own for short, own in definitions.items()}
    if shorts := [name for name in wordings if name in definitions or not name[1:].islower()]:
        defined = _LongForms(definitions, mentions, text)
        for name in shorts:
            short = name if name.isascii() else plain(name)
            if (wording := defined.written_out(short)) != short:
                wordings[name] = wording
            if long_form := defined.long_form(short):
                long_forms[name] = plain(long_form)
    return Reading(names, wordings, long_forms)


def name_of(mention: Mention, text: str) -> str:
    if not mention.fragments:
        return mention.text
    return " ".join(text[start:end] for start, end in mention.fragments)


class _LongForms:
    """A document's defined short forms. The first definition of each holds throughout."""

    def __init__(
        self, definitions: Mapping[str, Definition], mentions: Sequence[Mention], text: str
    ) -> None:
        self._long_forms: dict[str, str] = {}  # as the text spells them out
        self._names: dict[str, str] = {}  # the mention that ends there, if it says more
        ending_at = {mention.end: mention.text for mention in mentions} if definitions else {}
        for short, definition in definitions.items():
            long, name = definition.long, ending_at.get(definition.long_span[1], "")
            says_more = len(name) > len(long) and is_spelt_out(name) == is_spelt_out(long)
            self._define(short, long, name if says_more and "(" not in name else long)
        for long_one, short_one in zip(mentions, mentions[1:]):  # "Wilson disease (WND)"
            if short_one.start - long_one.end < 6 and _is_bracketed(long_one, short_one, text):
                self._define(short_one.text, long_one.text, long_one.text)

    def _define(self, short: str, long: str, name: str) -> None:
        self._long_forms.setdefault(short, long)
        self._names.setdefault(short, name)
        if short.endswith("s"):  # "adverse drug reactions (ADRs)" defines ADR too
            self._define(short[:-1], long, name)

    def long_form(self, name: str) -> str | None:
        return self._long_forms.get(name) or self._long_forms.get(name.removesuffix("s"))

    def written_out(self, name: str) -> str:
        """The name with every defined short form replaced, also within a long form."""
        whole = self._names.get(name) or self._names.get(name.removesuffix("s")) or name
        if not self._names or whole[1:].islower():
            return whole
        return _PIECE.sub(lambda piece: self._piece(piece, whole), whole).replace("()", "")

    def _piece(self, match: re.Match[str], name: str) -> str:
        piece = match[0]
        long = self._names.get(piece) or self._names.get(piece.removesuffix("s"))
        if long is None:  # "G6PD-deficient"
            return _WORD.sub(lambda word: self._names.get(word[0], word[0]), piece)
        if long == name:
            return piece
        is_definition = name[match.start() - 1 : match.end() + 1] == f"({piece})"
        return "" if is_definition or self._long_forms.get(piece, long) in name else long


def _is_bracketed(long: Mention, short: Mention, text: str) -> bool:
    return (
        _OPENING.fullmatch(text, long.end, short.start) is not None
        and is_short_form(short.text)
        and len(long.text) > 2 * len(short.text)
        and short.text[0].lower() in long.text.lower()  # not "panic attacks (MD)"
        and text[short.end : short.end + 3].lstrip()[:1] in (")", "]", ";")
    )


def initials_of(name: str) -> set[str]:
    """With and without those of function words."""
    words = _WORD.findall(name.lower().replace("'s", ""))
    kept = [word for word in words if word not in FUNCTION_WORDS]
    return {"".join([word[0] for word in own]) for own in (words, kept) if len(own) > 1}


def letters_of(short: str) -> str:
    return "".join(_WORD.findall(short.removesuffix("s"))).lower()


def first_that(fits: Callable[[str, str], bool], short: str, names: Iterable[str]) -> str | None:
    letters = letters_of(short)
    own = (name for name in islice(names, _MOST_GUESSES) if name[:1].lower() == letters[:1])
    return next((name for name in own if fits(letters, name)), None)


def has_initials(letters: str, name: str) -> bool:
    return letters in initials_of(name)


def spells_out(letters: str, name: str) -> bool:
    """Whether the name holds the letters in order, with every word's initial among them."""
    rest, unused = iter(name.lower()), iter(letters)
    initials = (word[0] for word in name.lower().split() if word not in FUNCTION_WORDS)
    is_longer = len(name) > 2 * len(letters)
    return is_longer and all(c in rest for c in letters) and all(c in unused for c in initials)
