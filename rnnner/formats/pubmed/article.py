"""The parts of one PubMed record, from its tree of elements."""

from typing import NamedTuple
from xml.etree.ElementTree import Element

from rnnner.formats.reading.faults import BadRecord


class Article(NamedTuple):
    pmid: str
    version: str | None
    title: str
    abstract: str
    date: str
    journal: str
    doi: str
    has_vernacular_title: bool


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
    if element.tag.rpartition(":")[2] == "math":  # where white space means nothing
        return "".join(piece.strip(" \t\r\n") for piece in element.itertext())
    inner = (_content(child) + (child.tail or "") for child in element)
    return (element.text or "") + "".join(inner)
