"""Telling a file's format from its first lines. The suffix only settles what they leave open."""

import re

from rnnner.formats import conll
from rnnner.formats.reading.faults import BadRecord
from rnnner.formats.reading.source import Source
from rnnner.formats.registry import plain_suffix
from rnnner.formats.tables import table

_BINARY = {
    "%PDF-": "a PDF file; extract its text first",
    "PK\x03\x04": "a zip archive, or an Excel or Word file; unpack it, or save it as CSV or text",
    "BZh91AY": "compressed with bzip2; only gzip is read",
    "{\\rtf": "an RTF file; save it as plain text",
}
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f]")
_XML_PROLOG = re.compile(r"<\?.*?(?:\?>|\Z)|<!--.*?(?:-->|\Z)|<!DOCTYPE\s+([\w:]+)|<([\w:]+)", re.S)
_XML_ROOTS = {
    "collection": "bioc-xml",
    "PubmedArticleSet": "pubmed-xml",
    "PubmedBookArticleSet": "pubmed-xml",
    "PubmedArticle": "pubmed-xml",
    "PubmedBookArticle": "pubmed-xml",
}
_JSON = re.compile(r'(\[\s*)?\{\s*("|\}|\Z)|\[\s*\]\s*\Z')
_BIOC_JSON = re.compile(r'"PubTator3"\s*:|"passages"\s*:\s*\[\s*[]{]|"documents"\s*:\s*\[\s*\]')
_PUBTATOR = re.compile(r"^(?:[^\s|]+\|[ta]\||([^|\t\n]+)\|t\|.*\n\1\|a\|)", re.M)
_BRAT = re.compile(r"T\d+\t\S+ \d+ \d+[;\t]")
_BY_SUFFIX = {
    ".jsonl": "jsonl",
    ".ndjson": "jsonl",
    ".json": "jsonl",
    ".pubtator": "pubtator",
    ".conll": "conll",
    ".iob": "conll",
    ".bio": "conll",
    ".nbib": "medline",
    ".csv": "csv",
    ".tsv": "tsv",
}


def detect(source: Source) -> str:
    """The name of the format. A damaged file must not pass for plain text."""
    head = source.head.lstrip()
    suffix = plain_suffix(source.name)
    for magic, what in _BINARY.items():
        if head.startswith(magic):
            raise BadRecord(f"is {what}")
    if "\0" in head and len(_CONTROL.findall(head)) > max(2, len(head) / 50):
        raise BadRecord("is not text (it has zero bytes); if it is, use --encoding or --from")
    if suffix == ".ann" or _BRAT.match(head):
        return "brat"
    if not head:
        return _BY_SUFFIX.get(suffix, "text")
    if head.startswith("<") and (format := _xml_format(head, suffix)):
        return format
    if _JSON.match(head):
        return "bioc-json" if _BIOC_JSON.search(head) else "jsonl"
    lines = [line.rstrip("\r") for line in head.split(source.newline, 200)[:200]]
    format = _line_format(source, [line for line in lines if line.strip()], suffix)
    if not format and suffix == ".xml":
        raise BadRecord("is named .xml but does not begin as XML; for plain text use --from text")
    options = source.options
    names_columns = options.id_column or options.title_column or options.text_column
    return format or _BY_SUFFIX.get(suffix, "csv" if names_columns and suffix != ".txt" else "text")


def _xml_format(head: str, suffix: str) -> str | None:
    root = next(filter(None, (m[1] or m[2] for m in _XML_PROLOG.finditer(head))), None)
    if root in _XML_ROOTS:
        return _XML_ROOTS[root]
    if head.startswith(("<?xml", "<!DOCTYPE", "<!doctype", "<html")) or suffix == ".xml":
        found = f"its root is <{root[:40]}>" if root else "it ends before its root"
        raise BadRecord(f"is neither PubMed nor BioC XML ({found}); for plain text use --from text")
    return None


def _line_format(source: Source, lines: list[str], suffix: str) -> str | None:
    top = "\n".join(lines[:5])
    if delimiter := table.evident_delimiter(source):
        return "tsv" if delimiter == "\t" else "csv"
    if _PUBTATOR.search(top) and suffix != ".csv":
        return "pubtator"
    if re.search(r"^PMID- *\d", top, re.M):
        return "medline"
    if re.match(r"TY  - [A-Z]", top):
        raise BadRecord("is RIS, which is not read; export it as MEDLINE (.nbib) or CSV")
    if '<category="' in source.head and "</category>" in source.head:
        return "ncbi-inline"
    if conll.resembles(lines):
        return "conll"
    if re.search(r'^\{"\w+":.*\}$', top, re.M):  # after a damaged first line
        return "jsonl"
    tabs = {line.strip().count("\t") for line in lines[:-1] or lines}
    if len(lines) > 2 and len(tabs) == 1 and tabs != {0} and suffix not in _BY_SUFFIX:
        return "tsv"
    return None
