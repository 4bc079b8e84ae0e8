"""Databases whose records need more than the usual keys. Each is a row of dotted paths."""

import html
import re
from collections.abc import Callable
from typing import Any, NamedTuple

from rnnner.formats.reading.faults import whole_number
from rnnner.formats.reading.json_values import array, mapping, parse, string
from rnnner.formats.reading.options import ReadOptions
from rnnner.formats.reading.records import CITED_WORD, is_text
from rnnner.formats.tables.columns import find_columns

# A literal "<", as in "P<0.05" or "a<b and c>d", is not escaped, so only known tags are tags.
_TAG_END = r"(?:\s+[\w:-]+=[^<>]*| )?/?>"
_INLINE = rf"</?(?:i|b|u|em|strong|su[bp]|italic|bold|sc|scp|span|a|mml:\w+){_TAG_END}"
_BLOCK = rf"(?:\s*</?(?:h\d|p|br|div|ul|ol|li|sec|title|(?:jats|ns\d):[\w-]+){_TAG_END})+\s*"
_ENTITY = r"&(?:#\d{1,7}|#[xX][0-9a-fA-F]{1,6}|[A-Za-z]\w{1,30});"  # "R&D" and "&para" are text


def _without_html(value: Any, what: str) -> str:
    text = re.sub(_ENTITY, lambda entity: html.unescape(entity[0]), string(value, what))
    text = re.sub(rf"({CITED_WORD})((?:</[ib]>)?)<sup>(?=\d[\d, –-]*<)", r"\1\2 ", text)
    text = re.sub(r"(?<!\s)" + _BLOCK, " ", re.sub(_INLINE, "", text))
    return text.replace("\xad", "").strip()


def _uninverted(value: Any, what: str) -> str:
    """OpenAlex gives an abstract as the positions of each word."""
    if isinstance(value, str) and value.startswith('{"'):  # as tables and Parquet files hold it
        value = parse(value)
    if isinstance(value, list) and all(isinstance(pair, tuple) for pair in value):  # Parquet's map
        value = dict(value)
    if isinstance(value, dict):
        if isinstance(value.get("InvertedIndex"), dict):  # in the snapshots of 2022
            value = value["InvertedIndex"]
        placed = [
            (whole_number(position, f"a position in {what}"), word)
            for word, positions in mapping(value, what).items()
            for position in array(positions, f"the positions of a word in {what}")
        ]
        value = " ".join(word for _, word in sorted(placed))
    return _without_html(value, what)


def _without_markdown(value: Any, what: str) -> str:
    return re.sub(r"\\([!-/:-@\[-`{-~])", r"\1", string(value, what))


def _is_openalex_work(record: dict[str, Any]) -> bool:
    return "display_name" in record and str(record.get("id")).startswith("https://openalex.org/W")


class Layout(NamedTuple):
    """Where a role has several paths, the first that leads to a value is taken."""

    sign: Callable[[dict[str, Any]], bool]
    clean: Callable[[Any, str], str]  # of the title and the text
    id: str
    title: str
    text: str
    year: str = ""
    journal: str = ""
    doi: str = ""
    pmid: str = ""
    within: str = ""  # the object from which the paths may also start
    sections: tuple[tuple[str, str], ...] = ()  # further text: each section's name and path

    def find(self, record: dict[str, Any], path: str) -> Any:
        value = at(record, path)
        return at(record, f"{self.within}.{path}") if value is None and self.within else value


_EUROPE_PMC = {"abstractText", "authorString", "pubYear"}
_LAYOUTS = (
    Layout(  # Europe PMC
        lambda record: "source" in record and bool(record.keys() & _EUROPE_PMC),
        _without_html,
        id="id pmid doi",
        title="title",
        text="abstractText",
        year="pubYear",
        journal="journalInfo.journal.title journalTitle",
        doi="doi",
        pmid="pmid",
    ),
    Layout(  # OpenAlex
        lambda record: "abstract_inverted_index" in record or _is_openalex_work(record),
        _uninverted,
        id="id doi",
        title="title display_name",
        text="abstract abstract_inverted_index",
        year="publication_year publication_date",
        journal="primary_location.source.display_name host_venue.display_name",
        doi="doi",
        pmid="ids.pmid",
    ),
    Layout(  # ClinicalTrials.gov
        lambda record: "protocolSection" in record or "identificationModule" in record,
        _without_markdown,
        id="identificationModule.nctId",
        title="identificationModule.briefTitle identificationModule.officialTitle",
        text="descriptionModule.briefSummary",
        year="statusModule.startDateStruct.date",
        within="protocolSection",
        sections=(
            ("conditions", "conditionsModule.conditions"),
            ("eligibility criteria", "eligibilityModule.eligibilityCriteria"),
        ),
    ),
    Layout(  # Crossref
        lambda record: "DOI" in record and isinstance(record.get("title"), list),
        _without_html,
        id="DOI",
        title="title.0",
        text="abstract",
        year="issued.date-parts.0.0",
        journal="container-title.0",
        doi="DOI",
    ),
    Layout(  # doccano 1.3
        lambda record: isinstance(record.get("data"), str) and "label" in record,
        string,
        id="id",
        title="",
        text="text data",
    ),
)
# Each sign needs one of these keys.
_SIGNS = {*_EUROPE_PMC, "abstract_inverted_index", "display_name", "DOI", "data"}
_SIGNS |= {"protocolSection", "identificationModule"}


def layout_of(record: dict[str, Any]) -> Layout | None:
    """A record that has a text of the usual name, and none of the database's, is the user's."""
    if _SIGNS.isdisjoint(record):
        return None
    layout = next((layout for layout in _LAYOUTS if layout.sign(record)), None)
    if layout and not any(layout.find(record, path) for path in layout.text.split()):
        own = {key: value for key, value in record.items() if key not in layout.text.split()}
        columns = find_columns(tuple(own), ReadOptions())
        if columns and columns.text is not None and is_text([*own.values()][columns.text]):
            return None
    return layout


def at(record: Any, path: str) -> Any:
    """The value at a dotted path, in which a number is a place in a list; None if absent."""
    for step in path.split("."):
        if isinstance(record, dict):
            record = record.get(step)
        elif isinstance(record, list) and step.isdecimal() and int(step) < len(record):
            record = record[int(step)]
        else:
            return None
    return record
