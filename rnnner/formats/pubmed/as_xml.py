"""PubMed XML, from efetch or the baseline: the title and abstract of each article or book."""

from collections import defaultdict
from collections.abc import Iterator

from rnnner.formats.pubmed.article import from_tree
from rnnner.formats.pubmed.shortcut import from_text
from rnnner.formats.reading import xml_records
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
    doubts, seen = source.doubts, _Numbers()

    def parse(record: tuple[str, int]) -> Document | None:
        if not (article := from_text(record[0])):
            root = xml_records.tree(*record)
            if root.tag in _DELETIONS:
                doubts["deletions of PMIDs, which were not applied"] += len(root.findall("PMID"))
                return None
            article = from_tree(root)
        version = None if article.version == "1" else article.version
        if seen.repeats(article.pmid):
            doubts["repeated PMIDs, of which every version was kept"] += 1
        elif version:
            doubts["later versions of PMIDs that another file may hold"] += 1
        if article.has_vernacular_title and article.title in _NO_TITLE:
            doubts["records with only a vernacular title, which was not read"] += 1
        metadata = citation(article.date, article.journal, article.doi, version)
        return titled(article.pmid, article.title, article.abstract, metadata=metadata)

    records = xml_records.records(source, _ROOTS, (*_RECORDS, *_DELETIONS), ())
    return source.documents(((line, (xml, line)) for line, xml in records), parse)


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
