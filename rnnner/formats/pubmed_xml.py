"""PubMed XML, from efetch or the baseline: the title and abstract of each article or book."""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from xml.etree.ElementTree import Element, ParseError, fromstring

from rnnner.formats.reading import xml_records
from rnnner.formats.reading.faults import MAX_DEPTH, BadRecord
from rnnner.formats.reading.records import citation, titled
from rnnner.formats.reading.source import Source
from rnnner.text.document import Document

_RECORDS = ("PubmedArticle", "PubmedBookArticle", "BookDocument")
_ROOTS = ("PubmedArticleSet", "PubmedBookArticleSet", "BookDocumentSet", *_RECORDS)
_DELETIONS = ("DeleteCitation", "DeleteDocument")
_LIST = re.compile(r"<((?:Author|Grant|Chemical|MeshHeading|Reference)List|History)[^<>/]*>")


def recognises(source: Source) -> bool:
    return xml_records.root_tag(source) in _ROOTS


def read(source: Source) -> Iterator[Document]:
    seen: dict[int, int] = defaultdict(int)  # a bit for each PMID, 1,024 to an entry

    def parse(record: tuple[str, int]) -> Document | None:
        root = _tree(*record)
        if root.tag in _DELETIONS:
            source.doubts["deletions of PMIDs, which were not applied"] += len(root.findall("PMID"))
            return None
        document = _document(root, source)
        if document.id.isdecimal() and len(document.id) < 10:
            entry, bit = divmod(int(document.id), 1024)
            if seen[entry] >> bit & 1:
                source.doubts["further versions or copies of a PMID, all kept"] += 1
            elif document.metadata and document.metadata[-1][0] == "version":
                source.doubts["later versions of a PMID that another file may hold"] += 1
            seen[entry] |= 1 << bit
        return document

    records = xml_records.records(source, _ROOTS, (*_RECORDS, *_DELETIONS), ())
    return source.documents(((line, (xml, line)) for line, xml in records), parse)


def _tree(xml: str, line: int) -> Element:
    """An ordinary article loses its lists first: building their elements is most of the cost."""
    if xml.startswith("<PubmedArticle>") and "<!" not in xml:
        short = _without_lists(xml)
        if short.count("</") < MAX_DEPTH:
            with suppress(ParseError, UnicodeError):  # the whole record then gives the line
                return fromstring(short)
        with suppress(BadRecord):
            return xml_records.tree(short, line)
    return xml_records.tree(xml, line)


def _document(root: Element, source: Source) -> Document:
    record = root if root.tag == "BookDocument" else None
    if record is None:
        record = root.find("MedlineCitation" if root.tag == "PubmedArticle" else "BookDocument")
    pmid = None if record is None else record.find("PMID")
    if record is None or pmid is None or not (id := _text(pmid)):
        raise BadRecord("the record has no PMID")
    article = record.find("Article")
    article = record if article is None else article  # a book has no such layer
    title = _text(article.find("ArticleTitle")) or _text(_child(article, "Book", "BookTitle"))
    if title in ("", "[Not Available].") and _text(article.find("VernacularTitle")):
        source.doubts["records with only a vernacular title, which was not read"] += 1
    abstract = article.find("Abstract")
    sections = [] if abstract is None else map(_text, abstract.findall("AbstractText"))
    version = pmid.get("Version")
    metadata = citation(*_cited(root, article), "" if version == "1" else version)
    return titled(id, title, " ".join(filter(None, sections)), metadata=metadata)


def _cited(root: Element, article: Element) -> tuple[str, str, str]:
    """The date, journal and DOI."""
    date = _child(article, "Journal", "JournalIssue", "PubDate")
    date = _child(article, "Book", "PubDate") if date is None else date
    year = _text(_child(date, "Year")) or _text(_child(date, "MedlineDate"))
    names = (_text(_child(article, "Journal", tag)) for tag in ("Title", "ISOAbbreviation"))
    ids = article.findall("ELocationID")
    for holder in (root[-1], article):
        if (listed := holder.find("ArticleIdList")) is not None:
            ids += listed
    dois = (_text(id) for id in ids if "doi" in id.attrib.values() and id.get("ValidYN") != "N")
    return year, next(filter(None, names), ""), next(dois, "")


def _child(element: Element | None, *tags: str) -> Element | None:
    """A step at a time, since `find` takes a whole path through Python and a tag through C."""
    for tag in tags:
        element = None if element is None else element.find(tag)
    return element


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
    if (
        element.tag.endswith((":math", "}math")) or element.tag == "math"
    ):  # where white space means nothing
        return "".join(piece.strip(" \t\r\n") for piece in element.itertext())
    inner = (_content(child) + (child.tail or "") for child in element)
    return (element.text or "") + "".join(inner)
