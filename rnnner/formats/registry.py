"""The table of formats. Recognition tries them in this order, and plain text is what remains."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, Literal, NamedTuple

from rnnner.formats import (
    brat,
    conll,
    html,
    jats,
    ncbi_inline,
    pubtator,
    tagged,
    text,
    xlsx,
)
from rnnner.formats.bioc import as_json as bioc_json
from rnnner.formats.bioc import as_xml as bioc_xml
from rnnner.formats.jsonl import lines
from rnnner.formats.pubmed import as_text as pubmed_text
from rnnner.formats.pubmed import as_xml as pubmed_xml
from rnnner.formats.reading.records import DETAILS
from rnnner.formats.reading.source import Source
from rnnner.formats.tables import delimited, parquet
from rnnner.formats.tables.table import Table
from rnnner.formats.writing.losses import Losses
from rnnner.text.document import Document

Medium = Literal["text", "binary", "folder"]


class Format(NamedTuple):
    name: str
    suffixes: tuple[str, ...]  # the usual one first
    recognises: Callable[[Source], bool]  # from the first bytes or lines
    read: Callable[[Source], Iterator[Document]]
    write: Callable[[Iterable[Document], Any], Losses | None] | None
    write_table: Callable[[Table, Any], Losses | None] | None  # if it can hold rows
    holds: tuple[str, ...]  # the optional fields of Document and Mention that it can store
    medium: Medium  # what a writer is given


_OF_MENTIONS = ("score", "concept", "fragments", "parts", *DETAILS, "context", "codes")
_BIOC = (*_OF_MENTIONS, "title_end", "passages", "relations", "metadata")
_ALL = (*_BIOC, "tokens")
_PUBTATOR = ("concept", "parts", "title_end", "relations")
_BRAT = ("concept", "concept_name", "assertion", "context", "codes", "fragments")
# Tables are reports on mentions: nobody expects a document's structure of them.
_ROWS = (*{*_ALL} - {"fragments", "parts", "relations"},)


def _format(
    name: str,
    suffixes: str,
    parts: Any,
    holds: tuple[str, ...] = (),
    medium: Medium = "text",
) -> Format:
    """`parts` is a module or an object with `recognises`, `read`, and any writer that it has."""
    write, write_table = (getattr(parts, part, None) for part in ("write", "write_table"))
    named = tuple(suffixes.split())
    return Format(name, named, parts.recognises, parts.read, write, write_table, holds, medium)


_TABLE = (
    _format("xlsx", ".xlsx", xlsx, _ROWS, "binary"),
    _format("parquet", ".parquet .pq", parquet, _ROWS, "binary"),
    _format("brat", "", brat, _BRAT, "folder"),
    _format("pubmed-xml", "", pubmed_xml),
    _format("jats", ".nxml", jats),
    _format("html", ".html .htm", html, _ALL),
    _format("bioc-xml", ".xml", bioc_xml, _BIOC),
    _format("bioc-json", ".json", bioc_json, _BIOC),
    _format("jsonl", ".jsonl .ndjson", lines, _ALL),
    _format("csv", ".csv", delimited.CSV, _ROWS),
    _format("tsv", ".tsv .tab", delimited.TSV, _ROWS),
    _format("pubtator", ".pubtator", pubtator, _PUBTATOR),
    _format("medline", ".nbib", tagged.MEDLINE),
    _format("ris", ".ris", tagged.RIS),
    _format("wos", ".ciw", tagged.WOS),
    _format("pubmed-abstract", "", pubmed_text),
    _format("ncbi-inline", "", ncbi_inline),
    _format("conll", ".conll .iob .bio", conll, ("tokens",)),
    _format("text", "", text),
)
FORMATS = {format.name: format for format in _TABLE}
BY_SUFFIX = {suffix: format for format in _TABLE for suffix in format.suffixes}
READABLE = tuple(sorted(FORMATS))
WRITABLE = tuple(name for name in READABLE if FORMATS[name].write or FORMATS[name].write_table)
