"""PubMed XML, from efetch or the baseline: the title and abstract of each article or book."""

from collections import defaultdict
from collections.abc import Iterator

from rnnner.formats.pubmed.article import from_tree, text_of, without_lists
from rnnner.formats.reading import xml_records
from rnnner.formats.reading.faults import BadRecord
from rnnner.formats.reading.records import citation, titled
from rnnner.formats.reading.source import Source
from rnnner.text.document import Document

_RECORDS = ("PubmedArticle", "PubmedBookArticle", "BookDocument")
_ROOTS = ("PubmedArticleSet", "PubmedBookArticleSet", "BookDocumentSet", *_RECORDS)
_DELETIONS = ("DeleteCitation", "DeleteDocument")
_NO_TITLE = ("", "[Not Available].")


def recognises(source: Source) -> bool:
    return xml_records.root_tag(source) in _ROOTS


def read(source: Source) -> Iterator[Document]:
    doubts, seen, applies_updates = source.doubts, _Numbers(), source.options.deletions

    def parse(xml: str, line: int) -> Iterator[Document]:
        try:
            root = xml_records.tree(xml if "<!" in xml else without_lists(xml), line)
        except BadRecord:
            root = xml_records.tree(xml, line)  # for the fault's true line
        if root.tag in _DELETIONS:
            for id in root.findall("PMID"):
                if applies_updates:
                    metadata = citation(version=_version(id.get("Version")))
                    pmid = text_of(id)
                    yield Document(pmid, "", metadata=metadata, pmid=pmid, state="deleted")
                else:
                    doubts["deletions of PMIDs, which were not applied"] += 1
            return
        article = from_tree(root)
        pmid, version = article.pmid, _version(article.version)
        if not applies_updates and seen.repeats(pmid):
            doubts["repeated PMIDs, of which every version was kept"] += 1
        elif not applies_updates and version:
            doubts["later versions of PMIDs that another file may hold"] += 1
        if article.has_vernacular_title and article.title in _NO_TITLE:
            doubts["records with only a vernacular title, which was not read"] += 1
        metadata = citation(article.date, article.journal, article.doi, version)
        yield titled(pmid, article.title, article.abstract, metadata=metadata, pmid=pmid)

    for line, xml in xml_records.records(source, _ROOTS, (*_RECORDS, *_DELETIONS), ()):
        try:
            yield from parse(xml, line)
        except BadRecord as fault:
            source.reject(fault.line or line, str(fault))


def _version(stated: str | None) -> str | None:
    return None if stated == "1" else stated


class _Numbers:
    """A set with a bit for each number, so that all of PubMed's take a few megabytes."""

    def __init__(self) -> None:
        self._bits: dict[int, int] = defaultdict(int)

    def repeats(self, digits: str) -> bool:
        """Add the number, and say whether it was there."""
        if not (digits.isdecimal() and len(digits) < 10):
            return False
        entry, bit = divmod(int(digits), 1024)
        before = self._bits[entry]
        self._bits[entry] = before | 1 << bit
        return before == self._bits[entry]
