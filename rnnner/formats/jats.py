"""JATS, PMC's full text: title, abstracts, body and captions, without authors or references."""

import re
from collections.abc import Iterator
from html.entities import html5
from xml.etree.ElementTree import Element

from rnnner.formats.markup import is_citation_mark, local_name, math_text
from rnnner.formats.reading import xml_records
from rnnner.formats.reading.faults import BadRecord
from rnnner.formats.reading.records import citation, pmid_in
from rnnner.formats.reading.source import Source
from rnnner.text.document import Document

Passage = tuple[str, str]  # its section and its text

_ROOTS = ("article", "pmc-articleset", "OAI-PMH")
_OF_OAI = ("responseDate", "request", "GetRecord", "ListRecords")
# These sit within a word or a line. Any other element parts the words on either side of it.
_INLINE = """italic bold underline overline sc strike roman sans-serif monospace sub sup
    named-content styled-content abbrev inline-formula alternatives textual-form fixed-case target
    milestone-start milestone-end overline-start overline-end underline-start underline-end
    private-char inline-graphic chem-struct ruby rb x"""
_BLOCKS = """sec p title caption list list-item def-list def-item disp-quote boxed-text statement
    speech verse-group fn fn-group table-wrap-foot table tgroup thead tbody tfoot tr row array
    app app-group"""
_FLOATS = "fig fig-group table-wrap table-wrap-group supplementary-material media"
_LEFT_OUT = """ref-list ref element-citation mixed-citation contrib-group aff sec-meta object-id
    label permissions attrib tex-math alt-text long-desc kwd-group"""
_UNSEEN = "index-term index-term-range-end rt rp"  # left out, and perhaps from within a word
_KINDS = {
    tag: kind
    for kind, tags in enumerate([_INLINE, _BLOCKS, _FLOATS, _LEFT_OUT, _UNSEEN])
    for tag in tags.split()
}
_IS_INLINE, _IS_BLOCK, _IS_FLOAT, _IS_LEFT_OUT, _IS_UNSEEN = range(5)
_GAP = "\0"  # a space is due here if words would otherwise touch; XML cannot hold this character
# The DTD, which is never fetched, defines HTML's entities and ISO's Greek, such as `&bgr;`.
_GREEK = "a b g d e z ee th i k l m n x o p r sf s t u ph kh ps oh"
_ENTITIES = html5 | {
    f"{case(name)}gr;": case(chr(code))
    for case in (str.upper, str.lower)
    for code, name in enumerate(_GREEK.split(), ord("α"))
}
_ENTITIES |= {f"b.{name}": sign for name, sign in html5.items() if "Α" <= sign <= "ϵ"}


def recognises(source: Source) -> bool:
    root = xml_records.root_tag(source)
    return root == "pmc-articleset" or (root in _ROOTS and "<front" in source.head)


def read(source: Source) -> Iterator[Document]:
    def parse(record: tuple[int, str, int]) -> Document | None:
        place, xml, line = record
        article = xml_records.tree(re.sub(r"&([A-Za-z][\w.]*;)", _numeric, xml), line)
        if article.tag == "error":
            source.doubts["articles for which PMC sent only an error"] += 1
            return None
        if article.find("body") is None:
            source.doubts["articles with no body, read as title and abstract"] += 1
        replies = sum(child.tag in ("sub-article", "response") for child in article)
        source.doubts["sub-articles (reviews, replies) not read"] += replies
        return _document(article, source.stem if place == 1 else f"{source.stem}:{place}")

    records = enumerate(xml_records.records(source, _ROOTS, ("article", "error"), _OF_OAI), 1)
    return source.documents(((line, (n, xml, line)) for n, (line, xml) in records), parse)


def _numeric(entity: re.Match[str]) -> str:
    return "".join(f"&#{ord(letter)};" for letter in _ENTITIES.get(entity[1], "")) or entity[0]


def _document(article: Element, unnamed: str) -> Document:
    about = article.find("front/article-meta")
    if about is None:
        raise BadRecord("the article has no <front> with <article-meta>, so is not JATS")
    title = _line(about.find("title-group/article-title"))
    found: list[Passage] = [("title", title)]
    found += [("title", _line(subtitle)) for subtitle in about.findall("title-group/subtitle")]
    for abstract in sorted(about.findall("abstract"), key=lambda a: "abstract-type" in a.attrib):
        found += _passages(abstract, "abstract")
    for part in ("body", "back/app-group", "back/sec", "floats-group", "floats-wrap"):
        for element in article.findall(part):
            found += _passages(element, "body")
    found = [(section, text) for section, text in found if text]
    passages, start = [], 0
    for section, text in found:
        passages.append((start, start + len(text), section))
        start += len(text) + 1
    ids = {id.get("pub-id-type"): _line(id) for id in about.findall("article-id")}
    pmcid = ids.get("pmcid") or ids.get("pmc", "")
    pmcid = f"PMC{pmcid}" if pmcid.isdecimal() else pmcid
    journal = _line(article.find("front/journal-meta//journal-title"))
    dates = [d for d in about.findall("pub-date") if not _of_deposit(d)] or [about]
    return Document(
        ids.get("pmid") or pmcid or ids.get("doi") or unnamed,
        " ".join(text for _, text in found),
        title_end=len(title) or None,
        passages=tuple(passages),
        metadata=citation(_line(dates[0].find("year")), journal, ids.get("doi")),
        pmid=pmid_in(ids.get("pmid")),
    )


def _of_deposit(date: Element) -> bool:
    """PMC lists the dates of its own copy among the article's."""
    return date.get("pub-type", date.get("date-type", "")).startswith(("pmc", "nihms"))


def _passages(element: Element, section: str) -> Iterator[Passage]:
    """The text of a block. A section's heading holds for all that is nested in it."""
    if _KINDS.get(element.tag) == _IS_FLOAT:
        section = "caption"
    elif local_name(element) in ("table", "array"):
        section = "table"
    elif element.tag in ("sec", "app") and section == "body":
        section = _line(element.find("title")) or section
    elif local_name(element) in ("tr", "row"):
        yield section, " | ".join(filter(None, map(_line, element)))
        return
    inner: list[Element] = []
    yield section, _line(element, inner)
    for block in inner:
        yield from _passages(block, section)


def _line(element: Element | None, blocks: list[Element] | None = None) -> str:
    """The running text. Blocks within it go to `blocks` if that is given, and else run on."""
    if element is None:
        return ""
    text = re.sub(rf"(?<=\w){_GAP}+(?=\w)|(?<=[.,;:]){_GAP}+(?=\w)", " ", _content(element, blocks))
    return re.sub(r"[ \t\r\n]+", " ", text.replace(_GAP, "")).strip()


def _content(element: Element, blocks: list[Element] | None) -> str:
    parts = [element.text or ""]
    for child in _one_of(element) if element.tag == "alternatives" else element:
        kind = _KINDS.get(local_name(child))
        if kind == _IS_UNSEEN:
            pass
        elif kind == _IS_LEFT_OUT:
            parts.append(_GAP)
        elif kind in (_IS_BLOCK, _IS_FLOAT) and blocks is not None:
            blocks.append(child)
            parts.append(" ")
        elif local_name(child) == "math":
            parts.append(_GAP + math_text(child) + _GAP)
        else:
            text = _content(child, blocks)
            is_joined = kind == _IS_INLINE and not is_citation_mark(child, parts, text)
            gap = " " if kind in (_IS_BLOCK, _IS_FLOAT) or child.tag == "break" else _GAP
            parts.append(text if is_joined else gap + text + gap)
        parts.append(child.tail or "")
    return "".join(parts)


def _one_of(alternatives: Element) -> list[Element]:
    """The first that gives any text."""
    read = (form for form in alternatives if _KINDS.get(form.tag) != _IS_LEFT_OUT)
    return [
        form for form in read if "".join(form.itertext()).strip() and "graphic" not in form.tag
    ][:1]
