"""Sentence boundaries. In doubt there is none: a long sentence costs less than a cut name."""

import re

from rnnner.text.characters import BLANKS
from rnnner.text.document import Span
from rnnner.text.english import FUNCTION_WORDS, word_set

_BLANK = f"[{re.escape(BLANKS)}]"
_BOUNDARY = re.compile(
    rf"""[.!?\n\r\u2029。](?:
        (?<=[.!?])
        (?P<plain>(?<=[a-z]{{7}}.))?                 # after a word too long to be an abbreviation
        [)\]"'”’»]{{0,3}} (?:\[[\d,–-]{{1,20}}\])?   # closing marks, a citation
        (?={_BLANK}+ [(\["'“‘«¿]{{0,2}}
            (?P<next>[a-z]{{0,5}}[^\W_a-z]\w{{0,20}}))  # "The", "p53", "mRNA"; not "coli"
      | (?<=\n)[^\S\n]*\n | (?<=\r)[ \t]*\r          # a blank line
      | (?<=[\u2029。])
    )""",
    re.VERBOSE,
)
_WORDS_BEFORE = re.compile(r"([\w.]*)\W*(\w*)")  # matched on the reversed text
_DOTTED = re.compile(r"(?:[A-Za-z]{1,2}\.)+[A-Za-z]")  # U.S, i.v, Ph.D

_NEVER_LAST = word_set("""
    approx Approx ca cf Cf Dr Drs e.g E.g eg Eq Eqs eq Fig fig Figs figs i.e ie Mr Mrs Ms Mt Prof
    Ref ref Refs refs St Ste Suppl suppl Tab viz Vol vol vs Vs
""")
_SELDOM_LAST = word_set("""
    al Co Corp Dept etc Inc Jr Ltd resp sp spp Sr ssp subsp Univ var v
""")
_BEFORE_NUMBERS = word_set("""
    no No nos Nos p pp Jan Feb Mar Apr Jun Jul Aug Sep Sept Oct Nov Dec
""")


def sentence_spans(text: str, title_end: int | None = None) -> list[Span]:
    """The sentences, without the blanks around them. Together they cover every token."""
    cuts = [match.end() for match in _BOUNDARY.finditer(text) if _is_boundary(text, match)]
    if title_end is not None:
        cuts.append(min(title_end, len(text)))
        cuts.sort()
    cuts.append(len(text))
    spans = []
    start = 0
    for end in cuts:
        if body := text[start:end].lstrip(BLANKS):
            start = end - len(body)
            spans.append((start, start + len(body.rstrip(BLANKS))))
        start = end
    return spans


def _is_boundary(text: str, match: re.Match[str]) -> bool:
    plain, following = match.groups()
    stop = match.start()
    if plain is not None or following is None or text[stop] != ".":
        return True
    before = _WORDS_BEFORE.match(text[max(stop - 24, 0) : stop][::-1])
    assert before
    word = before[1][::-1]
    if word in _NEVER_LAST:
        return False
    if following.isupper() and word.isupper() and word.title() in _NEVER_LAST:
        return False  # "ST. LOUIS"
    if following[0].isdigit() and (len(word) == 1 or word.isdigit() or word in _BEFORE_NUMBERS):
        return False  # "2. 5", "No. 5"
    initial_follows = len(following) == 1 and text.startswith(".", match.end("next"))
    if len(word) == 1 and word.isupper():
        # An initial ("by J. Smith", "with S. Typhi") or the end of a name ("hepatitis B. Men").
        previous = before[2][::-1]
        doubtful = (
            len(previous) < 2
            or previous.lower() in FUNCTION_WORDS
            or previous in _NEVER_LAST
            or (initial_follows and previous.istitle())
        )
    else:
        doubtful = word in _SELDOM_LAST or ("." in word and _DOTTED.fullmatch(word) is not None)
    if not doubtful:
        return True
    return following.istitle() and following.lower() in FUNCTION_WORDS and not initial_follows
