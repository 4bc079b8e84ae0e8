"""Sentence boundaries. In doubt there is none: a long sentence costs less than a cut name."""

import re
from collections.abc import Sequence

from rnnner.text.characters import BLANKS, JOINERS, is_word_character
from rnnner.text.document import Document, Span
from rnnner.text.english import FUNCTION_WORDS, LETTERED_WORDS, word_set
from rnnner.text.lists import item_starts

_NEVER_LAST = word_set("""
    approx Approx ca cf Cf Dr Drs e.g E.g eg Eq Eqs eq Fig fig Figs figs i.e ie Mr Mrs Ms Mt Prof
    Nos Ref ref Refs refs St Ste Suppl suppl Tab viz Vol vol vs Vs
""")
_SELDOM_LAST = word_set("""
    al Co Corp Dept etc Inc Jr Ltd resp sp spp Sr ssp subsp Univ var v
""")
_MONTHS = word_set("Jan Feb Mar Apr Jun Jul Aug Sep Sept Oct Nov Dec")

_BLANK = "[" + re.escape("".join(sorted(BLANKS))) + "]"
# A cheap way out for most sentences: four lower-case letters that end no abbreviation.
_PLAIN_ENDING = "(?<=[a-z]{4}.)" + "".join(
    f"(?<!{word}.)" for word in sorted(_NEVER_LAST | _SELDOM_LAST) if re.search("[a-z]{4}$", word)
)
_STOP = re.compile(
    rf"""\. (?P<plain>{_PLAIN_ENDING})?
    [)\]"'”’»]{{0,3}} (?:\[[\d,–-]{{1,20}}\])?            # closing marks, a citation
    (?={_BLANK}+ [(\["'“‘«¿]{{0,2}}
       (?P<next>[a-z]{{0,5}}[^\W_a-z]\w{{0,20}}))         # "The", "p53", "mRNA"; not "coli"
    """,
    re.VERBOSE,
)
_BREAK = re.compile(r"\n[^\S\n]*\n|\r[ \t]*\r|[\u2029。]")  # a blank line, or its like
_WORDS_BEFORE = re.compile(r"([\w.]*)\W*(\w*)")  # matched on the reversed text
_DOTTED = re.compile(r"(?:[A-Za-z]{1,2}\.)+[A-Za-z]")  # U.S, i.v, Ph.D


def sentences_of(document: Document) -> list[Span]:
    """The document's own sentences if it has tokens; else ours, none of which leaves a passage."""
    if document.tokens is not None:
        return [(tokens[0][0], tokens[-1][1]) for tokens in document.tokens if tokens]
    edges = [edge for start, end, _ in document.passages for edge in (start, end)]
    return sentence_spans(document.text, document.title_end, edges)


def sentence_spans(
    text: str, title_end: int | None = None, breaks: Sequence[int] = ()
) -> list[Span]:
    """The sentences, without the blanks around them. Each token lies in exactly one.

    The title's end and each of `breaks` end a sentence, unless they fall inside a word.
    """
    # A pattern that starts with one fixed character is found several times faster.
    stops = _STOP.finditer(text.replace("?", ".").replace("!", "."))
    cuts = [stop.end() for stop in stops if stop["plain"] is not None or _is_boundary(text, stop)]
    if "\n" in text or "\r" in text or "\u2029" in text or "。" in text:
        cuts += [match.end() for match in _BREAK.finditer(text)]
    cuts += item_starts(text)
    for cut in (title_end, *breaks):
        if cut and 0 < cut < len(text) and not (_in_word(text[cut]) and _in_word(text[cut - 1])):
            cuts.append(cut)
    cuts.append(len(text))
    cuts.sort()
    spans = []
    start = 0
    for end in cuts:
        last = end
        while start < last and text[start] in BLANKS:
            start += 1
        while start < last and text[last - 1] in BLANKS:
            last -= 1
        if start < last:
            spans.append((start, last))
        start = end
    return spans


def _in_word(character: str) -> bool:
    return is_word_character(character) or character in JOINERS


def _is_boundary(text: str, match: re.Match[str]) -> bool:
    stop, following = match.start(), match["next"]
    if text[stop] != ".":
        return True
    before = _WORDS_BEFORE.match(text[max(stop - 24, 0) : stop][::-1])
    assert before
    word = before[1][::-1]
    if word in _NEVER_LAST:
        return False
    if following.isupper() and word.isupper() and word.title() in _NEVER_LAST:
        return False  # "ST. LOUIS"
    if following[0].isdigit() and (len(word) < 3 or not word.isalpha() or word in _MONTHS):
        return False  # "2. 5", "No. 5", "Jan. 5"
    initial_follows = len(following) == 1 and text.startswith(".", match.end("next"))
    if len(word) == 1 and word.isupper():
        # An initial ("by J. Smith", "with S. Typhi") or the end of a name ("hepatitis B. Men").
        previous = before[2][::-1]
        doubtful = (
            len(previous) < 2
            or previous.lower() in FUNCTION_WORDS
            or previous in _NEVER_LAST
            or (initial_follows and previous.lower() not in LETTERED_WORDS)
        )
    else:
        doubtful = word in _SELDOM_LAST or ("." in word and _DOTTED.fullmatch(word) is not None)
    if not doubtful:
        return True
    return following.istitle() and following.lower() in FUNCTION_WORDS and not initial_follows
