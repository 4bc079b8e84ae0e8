"""The table of formats. Recognition tries them in this order, and plain text is what remains."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, Literal, NamedTuple

from rnnner.formats import (
    brat,
    conll,
    html,
    jats,
    ncbi_inline,
    pubmed_abstract,
    pubmed_xml,
    pubtator,
    tagged,
    text,
)
from rnnner.formats.bioc import as_json, as_xml
from rnnner.formats.jsonl import lines
from rnnner.formats.reading.paths import plain_suffix as plain_suffix
from rnnner.formats.reading.records import DETAILS
from rnnner.formats.reading.source import Source
from rnnner.formats.tables import delimited, parquet, xlsx
from rnnner.formats.tables.table import Table
from rnnner.formats.writing.losses import Losses
from rnnner.text.document import Document


class Format(NamedTuple):
    name: str
    suffixes: tuple[str, ...]  # the usual one first
    recognises: Callable[[Source], bool]  # from the first bytes or lines
    read: Callable[[Source], Iterator[Document]]
    write: Callable[[Iterable[Document], Any], Losses | None] | None = None
    holds: tuple[str, ...] = ()  # the optional fields of Document and Mention that it can store
    medium: Literal["text", "binary", "folder"] = "text"  # what a writer is given
    write_table: Callable[[Table, Any], Losses | None] | None = None  # if it can hold rows


_OF_MENTIONS = ("score", "concept", "fragments", "parts", *DETAILS)
_BIOC = (*_OF_MENTIONS, "title_end", "passages", "relations", "metadata")
_ALL = (*_BIOC, "tokens")
_PUBTATOR = ("concept", "parts", "title_end", "relations")
_BRAT = ("concept", "concept_name", "assertion", "fragments")
# Tables are reports on mentions: nobody expects a document's structure of them.
_ROWS = ("score", "concept", *DETAILS, "metadata", "title_end", "passages", "tokens")


def _rows(name: str, suffixes: tuple[str, ...], parts: Any, medium: Any = "text") -> Format:
    return Format(name, suffixes, parts.recognises, parts.read, None, _ROWS, medium, parts.write)


_JSON, _CONLL = (".jsonl", ".ndjson"), (".conll", ".iob", ".bio")
_TABLE = (
    _rows("xlsx", (".xlsx",), xlsx, "binary"),
    _rows("parquet", (".parquet", ".pq"), parquet, "binary"),
    Format("brat", (), brat.recognises, brat.read, brat.write, _BRAT, "folder"),
    Format("pubmed-xml", (), pubmed_xml.recognises, pubmed_xml.read),
    Format("jats", (".nxml",), jats.recognises, jats.read),
    Format("html", (".html", ".htm"), html.recognises, html.read, html.write, _ALL),
    Format("bioc-xml", (".xml",), as_xml.recognises, as_xml.read, as_xml.write, _BIOC),
    Format("bioc-json", (".json",), as_json.recognises, as_json.read, as_json.write, _BIOC),
    Format(
        "jsonl", _JSON, lines.recognises, lines.read, lines.write, _ALL, "text", lines.write_table
    ),
    _rows("csv", (".csv",), delimited.CSV),
    _rows("tsv", (".tsv", ".tab"), delimited.TSV),
    Format(
        "pubtator", (".pubtator",), pubtator.recognises, pubtator.read, pubtator.write, _PUBTATOR
    ),
    Format("medline", (".nbib",), tagged.MEDLINE.recognises, tagged.MEDLINE.read),
    Format("ris", (".ris",), tagged.RIS.recognises, tagged.RIS.read),
    Format("wos", (".ciw",), tagged.WOS.recognises, tagged.WOS.read),
    Format("pubmed-abstract", (), pubmed_abstract.recognises, pubmed_abstract.read),
    Format("ncbi-inline", (), ncbi_inline.recognises, ncbi_inline.read),
    Format("conll", _CONLL, conll.recognises, conll.read, conll.write, ("tokens",)),
    Format("text", (), lambda source: False, text.read),
)
FORMATS = {format.name: format for format in _TABLE}
BY_SUFFIX = {suffix: format for format in _TABLE for suffix in format.suffixes}
READABLE = tuple(sorted(FORMATS))
WRITABLE = tuple(name for name in READABLE if FORMATS[name].write or FORMATS[name].write_table)
