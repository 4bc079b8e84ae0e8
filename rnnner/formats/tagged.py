"""References as lines of a tag and a value: MEDLINE (`.nbib`), RIS and Web of Science."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from rnnner.formats.reading import unread
from rnnner.formats.reading.faults import BadRecord, quote
from rnnner.formats.reading.records import citation, pmid_in, titled
from rnnner.formats.reading.source import Line, Source, check_decoded
from rnnner.text.document import Document

Fields = dict[str, list[list[Line]]]  # by tag: each time that it occurs, with its further lines

_COPYRIGHT = re.compile(r"©|\(c\) |copyright\b", re.I)
_DOI = re.compile(r"\b10\.\d{4,}/\S+")
_PMID_TAGS = ("DB", "DP", "PMID", "PM", "AN", "ID", "C2", "C3", "C5", "UR")
_GAP, _DASH = r"[ \xa0]", "[-–—]"  # also as a web page or a word processor leaves them


@dataclass(frozen=True)
class Dialect:
    """Each role lists its tags in order of preference."""

    name: str
    sign: str  # a pattern for one of the first lines
    field: str  # a pattern for the start of a line, with the tag as its group
    opener: str
    closer: str | None  # with one, whatever stands between records is noise
    is_indented: bool  # whether a field's further lines must be
    id: str
    title: str
    abstract: str
    year: str
    journal: str
    doi: str
    pmid: str  # a pattern for a tag, a space and a value that is surely a PMID
    asides: str  # tags that may hold prose which is not read

    def recognises(self, source: Source) -> bool:
        return bool(re.search(self.sign, "\n".join(source.top[: 30 if self.closer else 5]), re.M))

    def read(self, source: Source) -> Iterator[Document]:
        field, opener, closer = re.compile(self.field), self.opener, self.closer
        places = 0

        def has(tag: str, line: str) -> bool:
            return bool((match := field.match(line)) and match[1] == tag)

        def parse(lines: list[Line]) -> Document | None:
            nonlocal places
            if not has(opener, lines[0][1]):
                self._check_noise(lines, field)
                return None
            places += 1
            if closer and not has(closer, lines[-1][1]):
                cause = f"the {self.name} record has no {closer} line to end it"
                raise BadRecord(f"{cause}; is the file truncated?")
            return self._document(self._fields(lines, field), places, source)

        # A record's first tag is a surer sign than the empty line before it.
        records = source.groups(
            lambda line, _: opener in line and has(opener, line),  # the first test is for speed
            lambda line: closer and closer in line and has(closer, line),
            lambda number: not closer and source.pauses_at(number),
        )
        yield from source.documents(records, parse)
        if source.top and not places and not source.skipped:
            source.reject(None, f"has no {self.name} record: no line has the tag {self.opener}")

    def _check_noise(self, lines: list[Line], field: re.Pattern[str]) -> None:
        prose = f"{self.title} {self.abstract}".split()
        for number, line in lines:
            if not self.closer or ((match := field.match(line)) and match[1].rstrip() in prose):
                cause = f"expected a record's first line, with the tag {self.opener}"
                raise BadRecord(f"{cause}, not {quote(line)}", number)

    def _fields(self, lines: list[Line], field: re.Pattern[str]) -> Fields:
        fields: Fields = defaultdict(list)
        current: list[Line] = []
        for number, line in lines:
            if match := field.match(line):
                tag, current = match[1].rstrip(), [(number, line[match.end() :])]
                if tag == "TI" and tag in fields and not self.closer:
                    raise BadRecord("a second title: the record before it has lost its id", number)
                fields[tag].append(current)
            elif line[0].isspace() or not self.is_indented:
                current.append((number, line))
            else:
                raise BadRecord(f"expected a tag or an indent, not {quote(line)}", number)
        return fields

    def _document(self, fields: Fields, place: int, source: Source) -> Document:
        def values(tags: str, is_text: bool = False, asked: str | None = None) -> list[str]:
            """Every value of the first of `tags` that has any. A column option names a tag."""
            for tag in [asked, *tags.split()] if asked else tags.split():
                if found := [v for lines in fields[tag] if (v := _joined(lines, is_text))]:
                    return found
            return [""]

        options = source.options
        id = values(self.id, True, options.id_column)[0]
        if not id and not self.closer:
            raise BadRecord(f"the {self.id} is empty")
        first, *later = values(self.abstract, True, options.text_column)
        abstract = [first, *(text for text in later if not _COPYRIGHT.match(text))]
        title = " ".join(values(self.title, True, options.title_column))
        doi = _DOI.search(" ".join(value for tag in self.doi.split() for value in values(tag)))
        metadata = citation(values(self.year)[0], values(self.journal)[0], doi and doi[0])
        about = {"metadata": metadata, "pmid": self._pmid(fields)}
        document = titled(id or str(place), title, " ".join(abstract), **about)
        asides = ((tag, values(tag)[0]) for tag in self.asides.split() if tag in fields)
        unread.notice(source, asides, document.text)
        return document

    def _pmid(self, fields: Fields) -> str | None:
        lines = (f"{tag} {own[0][1].strip()}" for tag in _PMID_TAGS for own in fields[tag][:5])
        found = re.search(self.pmid, "\n".join(lines), re.M | re.I)
        return pmid_in(found[found.lastindex or 0]) if found else None


def _joined(lines: list[Line], is_text: bool) -> str:
    """Bad bytes spoil a record only if they are in its text."""
    text = " ".join(filter(None, [line.strip(" \t") for _, line in lines]))
    if is_text and not text.isascii():
        for number, line in lines:
            check_decoded(line, number)
    return text


MEDLINE = Dialect(
    "MEDLINE",
    sign=rf"^PMID{_DASH}\s*\d",
    field=rf"(PMID(?={_DASH})|[A-Z][A-Z0-9 \xa0]{{1,3}}(?={_DASH}(?:{_GAP}|$))){_DASH}\xa0?",
    opener="PMID",
    closer=None,
    is_indented=True,
    id="PMID",
    title="TI BTI",
    abstract="AB",
    year="DP",
    journal="JT TA",
    doi="LID AID",
    pmid=r"^PMID (\d+)$",
    asides="TT OAB",
)
RIS = Dialect(
    "RIS",
    sign=rf"^\s*TY\s{{1,2}}{_DASH}\s+[A-Za-z]",
    # With less than the standard two spaces, only a usual tag is one: "MS - a disease" is text.
    field=rf"\s*([A-Z][A-Z0-9](?={_GAP}{{2}}{_DASH})"
    rf"|TY|ER|ID|TI|T[12]|A[BU1]|N2|PY|Y1|J[AFO]|DO|KW)\s+{_DASH}\xa0?",
    opener="TY",
    closer="ER",
    is_indented=False,
    id="ID DO",
    title="TI T1 CT BT",
    abstract="AB N2",
    year="PY Y1 DA",
    journal="JF T2 JO JA J2",
    doi="DO DI",
    # RIS has no tag for it, so each database has its own.
    pmid=r"^DB (?:Embase|Medline)[\s\S]*^C5 (\d+)$|^DB Scopus[\s\S]*^C2 (\d+)$"
    r"|^D[BP] (?:PubMed|NLM|(?:Ovid )?Medline)[\s\S]*^AN (\d+)$|^DB Ovid Medline[\s\S]*^ID (\d+)$"
    r"|^(?:C3 PubMed|AN PMID):? ?(\d+)|^UR \S*(?:pubmed\.ncbi\.nlm\.nih\.gov|gov/pubmed)/(\d+)",
    asides="N2 N1 RN TT",
)
WOS = Dialect(
    "Web of Science",
    sign=r"\AFN .*\nVR \d|^PT [A-Z] *\n[A-Z][A-Z0-9] ",
    field=rf"([A-Z][A-Z0-9])(?:{_GAP}|$)",
    opener="PT",
    closer="ER",
    is_indented=True,
    id="UT PM DI",
    title="TI",
    abstract="AB",
    year="PY EA",
    journal="SO",
    doi="DI",
    pmid=r"^PM (\d+)$",
    asides="",
)
