"""Where a cue's sentence ends.

The tagger's sentences will not do: they need capitals, and in doubt run on, as a scope must not.
"""

import re

from rnnner.text.document import Document

_STOP = re.compile(
    r"""\.
    (?= [)\]"”\u00ad]{0,20} (?:\s | [a-z]{2}) | (?<=[a-z]{4}\.)\d )  # a blank, word or citation
    (?: (?<=\w{4}\.)
      | (?<!\b(?:vs|dr|mr|ms|st|al|sp|cf|eg|ie)\.) (?<!\b(?:fig|mrs|spp)\.) (?<!\.[a-z]\.)
        (?: (?<![ (][cehkmps]\.) | (?<=(?:itis|amin)\ .\.) )  # not "e. coli", but "hepatitis e."
    )""",
    re.VERBOSE,
)
_LINE_END = re.compile(r"\r\n?|[\n\u2029]")
_NEWLINE = re.compile("\n")  # the usual one, which is found ten times as fast
# A line that ends so, or is this long, may have been wrapped.
_UNFINISHED = re.compile(r"(?:[,:]|\b(?:and|or|nor|of|for|no|not|any|without|denies|denied))\s*$")
_WRAPPED_LENGTH = 55
_FIRST_LETTER = re.compile(r"[ \t]*([^\W\d_])")


def sentence_edges(document: Document, text: str) -> list[int]:
    """The offsets at which sentences part, from 0 to the end. `text` has had its markup removed."""
    lower = text.replace("İ", "I").lower()  # the one letter that grows in lower case
    edges = [stop.end() for stop in _STOP.finditer(lower.replace("?", ".").replace("!", "."))]
    line_end = _LINE_END if "\r" in text or "\u2029" in text else _NEWLINE
    edges += [end.end() for end in line_end.finditer(text) if not _is_wrapped(text, end)]
    edges += [edge for start, end, _ in document.passages for edge in (start, end)]
    return sorted([0, *edges, document.title_end or 0, len(text)])


def _is_wrapped(text: str, line_end: re.Match[str]) -> bool:
    """Whether the sentence goes on in the next line."""
    following = _FIRST_LETTER.match(text, line_end.end())
    if following is None or line_end[0] == "\u2029":
        return False
    line = text[max(line_end.start() - _WRAPPED_LENGTH, 0) : line_end.start()].rpartition("\n")[2]
    if len(line) == _WRAPPED_LENGTH and following[1].islower():
        return True
    return not line.endswith(".") and _UNFINISHED.search(line[-20:].lower()) is not None
