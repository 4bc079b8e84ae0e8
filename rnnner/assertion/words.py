"""Reduce a sentence to the roles of its words. It works on bytes, whose methods are the fastest."""

import re
import string
from collections.abc import Sequence
from itertools import pairwise

from rnnner.assertion.roles import ADVERB, NAME, ROLES, WORD
from rnnner.assertion.scopes import CUES
from rnnner.text.document import Span

_MARKS = ",;:()"
_KEPT = string.ascii_lowercase + string.digits + "-'" + _MARKS
_PLAIN = bytes(
    ord(kept) if kept in _KEPT else ord(" ")
    for kept in (chr(byte).lower().replace("[", "(").replace("]", ")") for byte in range(256))
)
_BARE = bytes(byte if chr(byte) in string.ascii_lowercase else ord(" ") for byte in range(256))
_SPACED = [(mark.encode(), f" {mark} ".encode()) for mark in _MARKS]
_SPACED += [(b"'", b""), (b"--", b" "), (b" -", b" "), (b"- ", b" ")]
_NITRIC_OXIDE = re.compile(r"\bNO\b")

_PHRASES = {
    tuple(word.replace("'", "").encode() for word in phrase): role for phrase, role in ROLES.items()
}
_WORDS = {phrase[0]: role for phrase, role in _PHRASES.items() if len(phrase) == 1} | {b"@": NAME}
_PAIRS = {phrase[:2] for phrase in _PHRASES if len(phrase) > 1}
_LONGEST = max(map(len, _PHRASES))
_Y = ord("y")
_NOT_ADVERBS = (b"aly", b"family", b"belly", b"dactyly", b"elderly")  # "splenomegaly", "anomaly"
# A word of each cue: one that is a cue by itself if there is one, else its first.
_TRIGGERS = {
    max(phrase, key=lambda word: _WORDS.get(word) in CUES).translate(_BARE).split()[0]
    for phrase, role in _PHRASES.items()
    if role in CUES
}


def plain_bytes(text: str) -> bytes:
    """A byte for each character: letters in lower case, and a blank for what plays no role."""
    if not text.isascii():
        text = text.replace("’", "'").replace("‐", "-").replace("‑", "-").replace("ï", "i")
    if "NO" in text and "nitric oxide" in text.lower():
        text = _NITRIC_OXIDE.sub("XX", text)
    return text.replace("(-)", "neg").encode("ascii", "replace").translate(_PLAIN)


def may_hold_cue(sentence: bytes) -> bool:
    """A quick test that spares most sentences the rest."""
    return not _TRIGGERS.isdisjoint(sentence.translate(_BARE, b"'").split())


def roles_of(plain: bytes, start: int, end: int, names: Sequence[Span]) -> list[str]:
    """The roles in plain[start:end]. Each of `names`, which are in order and apart, is one NAME."""
    pieces = [b""]
    for name_start, name_end in names:
        pieces += plain[start:name_start], b"@"
        start = name_end
    sentence = b" ".join([*pieces, plain[start:end], b""])
    for old, new in _SPACED:
        sentence = sentence.replace(old, new)
    words = sentence.split()
    roles = [_WORDS.get(word) or (_by_ending(word) if word[-1] == _Y else WORD) for word in words]
    if _PAIRS.isdisjoint(pairwise(words)):
        return roles
    taken = 0
    for i in [i for i, pair in enumerate(pairwise(words)) if pair in _PAIRS]:
        for stop in range(min(i + _LONGEST, len(words)), i + 1, -1):
            if i >= taken and (role := _PHRASES.get(tuple(words[i:stop]))):
                roles[i:stop], taken = [role] + [""] * (stop - i - 1), stop
                break
    return list(filter(None, roles))


def _by_ending(word: bytes) -> str:
    return ADVERB if word.endswith(b"ly") and not word.endswith(_NOT_ADVERBS) else WORD
