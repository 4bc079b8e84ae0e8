"""Undo what web pages and PDFs do to text, at the same length, so that offsets stay true.

What has to go is overwritten with a soft hyphen, which a token passes over, or with spaces.
"""

import html
import re
from collections.abc import Container
from string import ascii_lowercase, digits

from rnnner.text.document import Span
from rnnner.text.english import word_set

_NOTHING = "\u00ad"
_NEW_PARAGRAPH = "\u2029"

_ENTITY = re.compile(r"&(?:amp;)?(?:#\d{1,7}|#[xX][\da-fA-F]{1,6}|[A-Za-z][A-Za-z\d]{1,15});")
_INLINE = "a|abbr|b|bold|cite|em|font|i|italic|mark|sc|small|span|strong|sub|sup|u|underline|xref"
_BLOCKS = "abstracttext|blockquote|br|dd|div|dt|h[1-6]|hr|li|ol|p|sec|table|td|th|title|tr|ul"
# Only known elements, with proper attributes: "p<a and b>c" is no tag.
_TAG = re.compile(
    rf"""<sup>[\d,\s–\[\]-]{{1,30}}</sup>
    | </?(?:\w{{1,8}}:)?(?:{_INLINE}|(?P<block>{_BLOCKS}))
      (?:\s+[\w:-]{{1,40}}=(?:"[^"<>]{{0,500}}"|'[^'<>]{{0,500}}'|[^\s"'<>]{{1,500}})){{0,20}}\s?/?>
    """,
    re.VERBOSE | re.IGNORECASE,
)
_RAISED = "[⁰¹²³⁴-⁹]"
# After a word or an acronym; not after a unit or an element, as in "cm³" and "Ca²⁺".
_RAISED_REFERENCE = re.compile(
    rf"""{_RAISED} (?: (?<=[^\W\d_]{{3}}.) | (?<=[A-Z]{{2}}.) | (?<=[.,)].)
                  | (?<=[A-Z]-\d\d.) | (?<=[a-z]\ \d.) )      # "COVID-19²", "type 1²"
    (?:[,˒⁻–-]?{_RAISED})*""",
    re.VERBOSE,
)
_FUSED_REFERENCE = re.compile(r"\d(?<=[a-z]{6}\d)\d{0,2}(?:[,–-]\d{1,3}){0,9}\b")
# Few texts have one, and a sketch of the text shows that five times as fast as the pattern.
_SKETCH = bytes.maketrans(f"{ascii_lowercase}{digits}".encode(), b"a" * 26 + b"0" * 10)
_BROKEN_WORD = re.compile(r"[-‐\u00ad](?<=[^\W\d_].)[ \t]?\r?\n[ \t]*(?=([^\W\d_]{1,40}))")
_HYPHEN_AT_LINE_END = re.compile(r"\n(?<=[-‐\u00ad \t\r]\n)")  # much faster to seek
_LAST_WORD = re.compile(r"[^\W\d_]*")  # matched on reversed text
_FIRST_HALVES = word_set("non self well ill high low long short early late rule follow")
_SECOND_HALVES = word_set("""
    associated based cell dependent free induced like linked negative onset positive related
    resistant specific stage
""")


def without_markup(text: str) -> tuple[str, list[Span]]:
    """The text with no HTML tags or entities, and where the entities were."""
    entities: list[Span] = []

    def character(match: re.Match[str]) -> str:
        meant = html.unescape(match[0].replace("&amp;", "&") if ";" in match[0][:-1] else match[0])
        if len(meant) != 1:
            return match[0]
        entities.append(match.span())
        return meant.ljust(len(match[0]), " " if meant.isspace() else _NOTHING)

    def gap(match: re.Match[str]) -> str:
        if match["block"]:
            return _NEW_PARAGRAPH.ljust(len(match[0]))
        return _NOTHING * len(match[0])

    if "<" in text:
        text = _TAG.sub(gap, text)
    if "&" in text:
        text = _ENTITY.sub(character, text)
    return text, entities


def without_references(text: str, fused_too: bool) -> str:
    """Blank the reference numbers in "asthma²" and, if `fused_too`, in "asthma2"."""
    if not text.isascii():
        text = _RAISED_REFERENCE.sub(_blanks, text)
    if fused_too and b"aaaaaa0" in text.encode("ascii", "replace").translate(_SKETCH):
        text = _FUSED_REFERENCE.sub(_blanks, text)
    return text


def _blanks(match: re.Match[str]) -> str:
    return " " * len(match[0])


def rejoined(text: str, known: Container[str] | None = None) -> str:
    """Join each word that a hyphen breaks at a line's end.

    The hyphen stays before a capital, and between two `known` words that make no known word. With
    no words known, it stays in the commonest compounds: "cancer-free", "non-diabetic".
    """

    def join(match: re.Match[str]) -> str:
        before = _LAST_WORD.match(text[max(match.start() - 40, 0) : match.start()][::-1])
        assert before
        left, right = before[0][::-1], match[1]
        if known is None:
            compound = left.lower() in _FIRST_HALVES or right.lower() in _SECOND_HALVES
        else:
            halves = left.lower() in known and right.lower() in known
            compound = halves and (left + right).lower() not in known
        if compound or (right[0].isupper() and not left.isupper()):
            return match[0][0].ljust(len(match[0]))
        return _NOTHING * len(match[0])

    return _BROKEN_WORD.sub(join, text) if has_broken_word(text) else text


def has_broken_word(text: str) -> bool:
    return "\n" in text and bool(_HYPHEN_AT_LINE_END.search(text) and _BROKEN_WORD.search(text))


def plain(name: str) -> str:
    """A mention's text as it would be typed, for looking it up. The length is not kept."""
    return visible(without_references(rejoined(without_markup(name)[0]), fused_too=False))


def visible(text: str) -> str:
    """A piece of cleaned text without what cleaning left behind."""
    return " ".join(text.replace(_NOTHING, "").split())
