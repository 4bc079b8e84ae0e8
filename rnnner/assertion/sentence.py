"""Find the sentence around a mention, and reduce it to the roles of its words.

The tagger's sentences will not do: they need capitals, and in doubt run on, as a scope must not.
"""

import re
import string
from collections.abc import Sequence

from rnnner.assertion.roles import ADVERB, CUES, NAME, ROLES, WORD
from rnnner.text.document import Span

_TOKEN = re.compile(r"[^\W_]+(?:[-'][^\W_]+)*|[,;:()\[\]]")
_END = re.compile(
    r"""[.?!\n\r\u2029] (?:
        (?<=[.?!])
        (?<!\b[a-z]\.) (?<!\b(?:vs|dr|mr|ms|st|al|sp|cf|eg|ie)\.) (?<!\b(?:fig|mrs|spp)\.)
        (?= [)\]"”]* (?:\s | [a-z]{2}) | \d+\s+[a-z] (?<=[a-z]\.\d\s.) )
      | (?<=[\n\r\u2029])
    )""",
    re.VERBOSE,
)
# A line that ends so, or is this long, was probably wrapped.
_UNFINISHED = re.compile(r"(?:[,:]|\b(?:and|or|nor|of|for|no|not|any|without|denies|denied))\s*$")
_WRAPPED_LENGTH = 55
_CONTINUATION = re.compile(r"\n?[ \t]*[^\W\d_]")

_WORDS = {phrase[0]: role for phrase, role in ROLES.items() if len(phrase) == 1}
_PAIRS = {phrase[:2] for phrase in ROLES if len(phrase) > 1}
_FIRST_WORDS = {first for first, _ in _PAIRS}
_LONGEST = max(map(len, ROLES))
_NOT_ADVERBS = ("aly", "family", "belly", "dactyly", "elderly")  # "splenomegaly", "anomaly"

_LETTERS = string.ascii_lowercase.encode()
_BLANK_BUT_LETTERS = bytes(byte if byte in _LETTERS else ord(" ") for byte in range(256))


def _bare_words(text: str) -> list[bytes]:
    return text.encode("ascii", "replace").translate(_BLANK_BUT_LETTERS).split()


# Every cue holds one of these.
_TRIGGERS = {
    max(_bare_words(" ".join(phrase)), key=len) for phrase, role in ROLES.items() if role in CUES
}


def fold(text: str) -> str:
    """The text in lower case, with plain hyphens and apostrophes, at the same length."""
    if not text.isascii():
        text = text.replace("İ", "I").replace("’", "'").replace("‐", "-").replace("‑", "-")
    return text.lower()


def sentence_ends(text: str, folded: str) -> list[int]:
    return [
        end.end()
        for end in _END.finditer(folded)
        if end[0] in ".?!" or not _is_wrapped(text, folded, end.start())
    ]


def _is_wrapped(text: str, folded: str, line_end: int) -> bool:
    """Whether the sentence goes on after a line break."""
    if text[line_end - 1 : line_end + 1] == "\r\n":
        return True  # decided at the first of the two
    following = _CONTINUATION.match(text, line_end + (text[line_end] != "\n"))
    if following is None:
        return False
    line = folded[max(line_end - _WRAPPED_LENGTH, 0) : line_end].rpartition("\n")[2]
    if _UNFINISHED.search(line):
        return True
    return len(line) == _WRAPPED_LENGTH and following[0][-1].islower()


def may_hold_cue(sentence: str) -> bool:
    """A quick test that spares most sentences the rest."""
    return not _TRIGGERS.isdisjoint(_bare_words(sentence))


def roles_of(folded: str, start: int, end: int, names: Sequence[Span]) -> list[str]:
    """The roles in folded[start:end]. Each of `names`, which are in order and apart, is a NAME."""
    roles: list[str] = []
    for name_start, name_end in names:
        _add_roles(_TOKEN.findall(folded, start, name_start), roles)
        roles.append(NAME)
        start = name_end
    _add_roles(_TOKEN.findall(folded, start, end), roles)
    return roles


def _add_roles(words: list[str], roles: list[str]) -> None:
    taken = 0
    for i, word in enumerate(words):
        if i < taken:
            continue
        role = _WORDS.get(word)
        if word in _FIRST_WORDS and tuple(words[i : i + 2]) in _PAIRS:
            for length in range(_LONGEST, 1, -1):
                if (phrase := tuple(words[i : i + length])) in ROLES:
                    role, taken = ROLES[phrase], i + length
                    break
        if role is None:
            role = ADVERB if word[-2:] == "ly" and not word.endswith(_NOT_ADVERBS) else WORD
        roles.append(role)
