"""The markup that PubMed and JATS share within a line: MathML, and raised citation marks."""

import re
from xml.etree.ElementTree import Element

from rnnner.formats.reading.records import CITED_WORD

_UNSEEN = ("annotation", "annotation-xml", "mphantom")  # a second spelling, such as TeX, or a gap


def local_name(element: Element) -> str:
    return element.tag.rpartition(":")[2]


def math_text(element: Element) -> str:
    """Its symbols, without the white space that only lays them out."""
    name = local_name(element)
    if name in _UNSEEN:
        return ""
    if name == "mspace":
        return " "
    inner = [*map(math_text, element)]
    if name == "mfenced":
        between = element.get("separators", ",").strip()[:1]
        return element.get("open", "(") + between.join(inner) + element.get("close", ")")
    return re.sub("[\u2061-\u2064]", "", element.text or "").strip(" \t\r\n") + "".join(inner)


def is_citation_mark(element: Element, before: list[str], text: str) -> bool:
    """Raised numbers or letters after a word, as against the exponents of `m2` and `Ca2+`."""
    is_mark = re.fullmatch(r"\d(?:[\d, –-]*\d)?|[a-z]", text) if element.tag == "sup" else None
    return bool(is_mark and re.search(f"(?:{CITED_WORD})$", "".join(before[-2:])[-4:]))
