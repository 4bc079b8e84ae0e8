"""What openpyxl does not give of a sheet that it streams: links, and formulas with no value."""

import posixpath
import re
from typing import NamedTuple
from xml.etree.ElementTree import XMLParser, fromstring
from zipfile import ZipFile

from rnnner.formats.reading.faults import MAX_RECORD, TOO_LONG, BadRecord

_SIGN = re.compile(rb"<(?:\w+:)?(?:hyperlink|f)[ >/]")
_LINK_FORMULA = re.compile(r'HYPERLINK\(\s*"([^"]+)"\s*[,)]', re.I)
_BLOCK = 1 << 20


class Marks(NamedTuple):
    """By a cell's name, such as B2."""

    links: dict[str, str]
    unsaved: set[str]


def look_through(archive: ZipFile, member: str) -> bool:
    """Whether it has a link or a formula. Text past the limit is refused before it is held."""
    has_signs, run, edge = False, 0, b""
    with archive.open(member) as file:
        while block := file.read(_BLOCK):
            has_signs = has_signs or bool(_SIGN.search(edge + block))
            run, edge = 0 if b"<" in block else run + len(block), block[-32:]
            if run > 4 * MAX_RECORD:  # a character takes up to four bytes
                raise BadRecord(TOO_LONG)
    return has_signs


def marks_of(archive: ZipFile, sheet: str) -> Marks:
    if not look_through(archive, sheet):
        return Marks({}, set())
    folder, name = posixpath.split(sheet)
    related = f"{folder}/_rels/{name}.rels"
    relations = fromstring(archive.read(related)) if related in archive.namelist() else ()
    finder = _Finder({r.get("Id", ""): r.get("Target", "") for r in relations})
    parser = XMLParser(target=finder)
    with archive.open(sheet) as file:
        while block := file.read(_BLOCK):
            parser.feed(block)
    return finder.marks


class _Finder:
    """Hears of each element from the parser, which then builds no tree."""

    def __init__(self, addresses: dict[str, str]) -> None:
        self._addresses, self.marks = addresses, Marks({}, set())
        self._cell, self._tag = dict[str, str](), ""

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        self._tag = tag.rpartition("}")[2]
        if self._tag == "c":
            self._cell = attributes
        elif self._tag == "f" and self._cell.get("t") != "str":  # whose value may be ""
            self.marks.unsaved.add(self._cell.get("r", ""))
        elif self._tag == "hyperlink":
            id = next((value for key, value in attributes.items() if key.endswith("}id")), "")
            place = f"#{attributes['location']}" if attributes.get("location") else ""
            first = attributes.get("ref", "").partition(":")[0]
            self.marks.links[first] = self._addresses.get(id, "") + place

    def data(self, text: str) -> None:
        if self._tag in ("v", "t") and text.strip():
            self.marks.unsaved.discard(self._cell.get("r", ""))
        elif self._tag == "f" and (link := _LINK_FORMULA.match(text)):
            self.marks.links[self._cell.get("r", "")] = link[1]
