"""PubMed XML, from efetch or the baseline: the title and abstract of each article or book."""

import re
from collections.abc import Iterator
from xml.etree.ElementTree import Element

from rnnner.formats.reading import xml_records
from rnnner.formats.reading.faults import BadRecord
from rnnner.formats.reading.records import titled
from rnnner.formats.reading.source import Source
from rnnner.text.document import Document

_RECORDS = ("PubmedArticle", "PubmedBookArticle")
_ROOTS = ("PubmedArticleSet", "PubmedBookArticleSet", *_RECORDS)
_DELETIONS = ("DeleteCitation", "DeleteDocument")

_OPENING = re.compile(r"<PubmedArticle>\s*<MedlineCitation[^>]*>\s*<PMID[^>]*>(\d+)</PMID>")
_LIST = re.compile(r"<((?:Author|Grant|Chemical|MeshHeading|Reference)List|History)[^<>/]*>")
_ORDINARY_SIZE = 1_000_000  # characters; a longer record has its depth checked throughout


def read(source: Source) -> Iterator[Document]:
    records = xml_records.records(source, _ROOTS, _RECORDS, _DELETIONS)
    return source.documents(((line, (xml, line)) for line, xml in records), _document)


def _document(record: tuple[str, int]) -> Document:
    xml, line = record
    if abridged := _abridged(xml):
        try:
            xml_records.check(_without_lists(xml), line)
        except BadRecord:
            abridged = None  # parse it all, to find the line
    root = xml_records.tree(abridged or xml, line)
    citation = root.find("MedlineCitation" if root.tag == "PubmedArticle" else "BookDocument")
    id = "" if citation is None else _text(citation.find("PMID"))
    if citation is None or not id:
        raise BadRecord("the record has no PMID")
    article = citation.find("Article")
    article = citation if article is None else article  # a book has no such layer
    title = _text(article.find("ArticleTitle")) or _text(article.find("Book/BookTitle"))
    abstract = article.find("Abstract")
    sections = [] if abstract is None else map(_text, abstract.findall("AbstractText"))
    return titled(id, title, " ".join(filter(None, sections)))


def _abridged(xml: str) -> str | None:
    """An ordinary article with only its PMID, title and abstract; None for anything unusual.

    Building the elements of its authors, headings and references would be most of the cost.
    """
    opening = _OPENING.match(xml)
    article_end = xml.find("</Article>")
    if not opening or article_end < 0 or len(xml) > _ORDINARY_SIZE:
        return None
    kept = ""
    for tag in ("ArticleTitle", "Abstract"):
        start, end = xml.find(f"<{tag}", 0, article_end), xml.find(f"</{tag}>", 0, article_end)
        if start >= 0:
            if end < start or xml[start + len(tag) + 1] != ">":
                return None
            kept += xml[start : end + len(tag) + 3]
    if "<!" in xml[:article_end] or "<?" in xml[:article_end]:
        return None
    return f"{opening[0]}<Article>{kept}</Article></MedlineCitation></PubmedArticle>"


def _without_lists(xml: str) -> str:
    """The record less its long lists, which nothing reads and so need not be checked."""
    kept, at = [], 0
    while (opening := _LIST.search(xml, at)) and (
        end := xml.rfind(f"</{opening[1]}>", opening.end())
    ) >= 0:
        kept.append(xml[at : opening.end()])
        at = end
    return "".join([*kept, xml[at:]])


def _text(element: Element | None) -> str:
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
