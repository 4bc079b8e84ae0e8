"""The parts of an ordinary article, found by searching its XML. It gives what `from_tree` does.

Building elements is most of the cost of reading PubMed, so they are built only for text that has
markup. The record is still checked to be well-formed, but for its long lists.
"""

import re

from rnnner.formats.pubmed.article import Article, abstract_of, text_of
from rnnner.formats.reading import xml_records
from rnnner.formats.reading.faults import BadRecord

_ORDINARY_SIZE = 1_000_000  # characters; a longer record has its depth checked throughout
_OPENING = re.compile(
    r'<PubmedArticle>\s*<MedlineCitation[^>]*>\s*<PMID(?: Version="(\d+)")?>(\d+)</PMID>'
)
_LISTED = "Author|Investigator|Grant|Chemical|MeshHeading|Keyword|CommentsCorrections|Reference"
_LIST = re.compile(rf"<((?:{_LISTED})List|History)[^<>/]*>")
_SECTION = re.compile(r"<AbstractText(?: [^>]*)?>([^<]*)</AbstractText>")
_DOI = re.compile(r'<(?:ELocationID E|ArticleId )IdType="doi"(?: ValidYN="Y")?>([^<]*)<')
_ENTITIES = (("&lt;", "<"), ("&gt;", ">"), ("&quot;", '"'), ("&apos;", "'"), ("&amp;", "&"))


def from_text(xml: str) -> Article | None:
    """None for anything unusual or faulty, which the tree then reads or reports."""
    opening = _OPENING.match(xml)
    if not opening or len(xml) > _ORDINARY_SIZE:
        return None
    xml = _without_lists(xml)
    end = xml.find("</Article>")
    if end < 0 or ("!" in xml and "<!" in xml) or ("?" in xml and "<?" in xml):
        return None
    try:
        xml_records.check(xml)
        article = xml[:end]
        journal = _inside(article, "Journal")
        date, doi = _inside(journal, "PubDate"), _DOI.search(xml)
        title = _text(_inside(article, "ArticleTitle"))
        return Article(
            opening[2],
            opening[1],
            title,
            _abstract(_inside(article, "Abstract")),
            _text(_inside(date, "Year") or _inside(date, "MedlineDate")),
            _text(_inside(journal, "Title") or _inside(journal, "ISOAbbreviation")),
            _text(doi[1]) if doi else "",
            len(title) < 20 and bool(_text(_inside(article, "VernacularTitle"))),
        )
    except BadRecord:
        return None


def _without_lists(xml: str) -> str:
    """The record less its long lists, which nothing reads and so need not be checked."""
    kept, at = [], 0
    while opening := _LIST.search(xml, at):
        find = xml.rfind if opening[1] == "ReferenceList" else xml.find  # it alone may be nested
        if (end := find(f"</{opening[1]}>", opening.end())) < 0:
            break
        kept.append(xml[at : opening.end()])
        at = end
    return "".join([*kept, xml[at:]])


def _inside(xml: str, tag: str) -> str:
    """The content of the first such element; empty if there is none."""
    if (end := xml.find(f"</{tag}>")) < 0:
        if f"</{tag} " in xml or f"</{tag}\n" in xml:
            raise BadRecord("spelled in an unusual way")
        return ""
    start = xml.find(f"<{tag}>", 0, end)
    if start < 0 and (start := xml.find(f"<{tag} ", 0, end)) < 0:
        raise BadRecord("spelled in an unusual way")
    return xml[xml.find(">", start) + 1 : end]


def _abstract(xml: str) -> str:
    sections = _SECTION.findall(xml)
    if len(sections) == xml.count("<AbstractText"):
        return " ".join(filter(None, map(_text, sections)))
    return abstract_of(xml_records.tree(f"<a>{xml}</a>", 1))


def _text(xml: str) -> str:
    if "<" in xml or "\n" in xml or "\r" in xml or ("&" in xml and "&#" in xml):
        return text_of(xml_records.tree(f"<a>{xml}</a>", 1))
    if "&" in xml:
        for entity, character in _ENTITIES:
            xml = xml.replace(entity, character)
    return xml.strip(" \t")
