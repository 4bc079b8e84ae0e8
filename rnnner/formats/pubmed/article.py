"""The parts of one PubMed record, from its tree of elements."""

import re
from typing import NamedTuple
from xml.etree.ElementTree import Element

from rnnner.formats.markup import is_citation_mark, local_name, math_text
from rnnner.formats.reading.faults import BadRecord

_LISTED = "Author|Investigator|Grant|Chemical|MeshHeading|Keyword|CommentsCorrections|Reference"
_LIST = re.compile(rf"<((?:{_LISTED})List|History)[^<>/]*>")


class Article(NamedTuple):
    pmid: str
    version: str | None
    title: str
    abstract: str
    date: str
    journal: str
    doi: str
    has_vernacular_title: bool


def without_lists(xml: str) -> str:
    """The record less its long lists, which nothing reads, and which take most of the parsing."""
    kept, at = [], 0
    while opening := _LIST.search(xml, at):
        find = xml.rfind if opening[1] == "ReferenceList" else xml.find  # it alone may be nested
        if (end := find(f"</{opening[1]}>", opening.end())) < 0:
            break
        kept.append(xml[at : opening.end()])
        at = end
    return "".join([*kept, xml[at:]])


def from_tree(root: Element) -> Article:
    holder = "MedlineCitation" if root.tag == "PubmedArticle" else "BookDocument"
    record = root if root.tag == "BookDocument" else root.find(holder)
    pmid = None if record is None else record.find("PMID")
    if record is None or pmid is None or not text_of(pmid):
        raise BadRecord("the record has no PMID")
    layer = record.find("Article")
    article = record if layer is None else layer  # a book has no such layer

    def first(*paths: str) -> str:
        return next(filter(None, (text_of(article.find(path)) for path in paths)), "")

    date = "Journal/JournalIssue/PubDate"
    ids = [*article.findall("ELocationID"), *root.findall("*/ArticleIdList/ArticleId")]
    dois = (id for id in ids if "doi" in id.attrib.values() and id.get("ValidYN") != "N")
    return Article(
        text_of(pmid),
        pmid.get("Version"),
        first("ArticleTitle", "Book/BookTitle"),
        abstract_of(article.find("Abstract")),
        first(f"{date}/Year", f"{date}/MedlineDate", "Book/PubDate/Year"),
        first("Journal/Title", "Journal/ISOAbbreviation"),
        text_of(next(dois, None)),
        bool(first("VernacularTitle")),
    )


def abstract_of(abstract: Element | None) -> str:
    sections = [] if abstract is None else map(text_of, abstract.findall("AbstractText"))
    return " ".join(filter(None, sections))


def text_of(element: Element | None) -> str:
    """The text without its markup, and without the line breaks that only lay out the XML."""
    if element is None:
        return ""
    text = _content(element) if len(element) else element.text or ""
    if "\n" in text:
        text = " ".join(filter(None, (line.strip(" \t\r") for line in text.split("\n"))))
    return text.strip(" \t")


def _content(element: Element) -> str:
    if local_name(element) == "math":
        return math_text(element)
    parts = [element.text or ""]
    for child in element:
        text = _content(child)
        parts += [" " * is_citation_mark(child, parts, text) + text, child.tail or ""]
    return "".join(parts)
