"""PubTator: `id|t|title`, `id|a|abstract`, then a tab-separated line a mention or relation."""

import re
from collections.abc import Iterable, Iterator
from typing import TextIO

from rnnner.formats.reading.faults import BadRecord, quote, whole_number
from rnnner.formats.reading.records import Claim, checked_mentions
from rnnner.formats.reading.source import Line, Source, check_decoded
from rnnner.formats.writing.losses import Losses, one_line, safe_name
from rnnner.text.document import Document

_TEXT_LINE = re.compile(r"([^|\t]+)\|([ta])\|")
_SIGN = r"^(?:[^\s|]+\|[ta]\||([^|\t\n]+)\|t\|.*\n\1\|a\|)"
_NO_CONCEPT = "-"  # with the column empty, other readers take a mention for a relation


def recognises(source: Source) -> bool:
    return source.suffix != ".csv" and bool(re.search(_SIGN, "\n".join(source.top[:5]), re.M))


def read(source: Source) -> Iterator[Document]:
    groups = source.groups(_opens_record, empty_line_closes=source.pauses_at)
    records = ([line for line in lines if not _is_comment(line[1])] for _, lines in groups)
    return source.documents(((lines[0][0], lines) for lines in records if lines), _document)


def _is_comment(line: str) -> bool:
    return line[0] == "#" and "\t" not in line and not _TEXT_LINE.match(line)


def _opens_record(line: str, record: list[Line]) -> bool:
    """Blank lines are not trusted to part records: files lack them, and have spare ones."""
    match = _TEXT_LINE.match(line)
    return match is not None and (match[2] == "t" or not record[0][1].startswith(match[1] + "|"))


def _document(lines: list[Line]) -> Document:
    first = _TEXT_LINE.match(lines[0][1])
    if not first or first[2] != "t":
        raise BadRecord(f"expected a title line, 'id|t|title', not {quote(lines[0][1])}")
    id, padded = first[1].strip(), check_decoded(lines[0][1])[first.end() :]
    abstract = None
    claims, relations, left_out = [], [], []
    for number, line in lines[1:]:
        check_decoded(line, number)
        if match := _TEXT_LINE.match(line):
            if abstract is not None:
                raise BadRecord(f"document {quote(id)} has a second abstract line", number)
            abstract = line[match.end() :]
            continue
        owner, *columns = line.rstrip().split("\t")
        if len(columns) < 3:
            cause = "expected a mention (id, start, end, text and type, parted by tabs)"
            raise BadRecord(f"{cause}, not {quote(line)}", number)
        if owner.strip() != id:
            raise BadRecord(f"a line of document {quote(owner)} is within {quote(id)}", number)
        if len(columns) == 3 and columns[2].startswith("Subject:"):  # as in BioREDirect
            left_out.append("directions of relations")
        elif _is_relation(columns):
            relations.append(tuple(columns))
        else:
            claims.append(_claim(columns, number))
    faults = []
    for title in dict.fromkeys([padded, padded.rstrip(" \t")]):  # offsets may not count padding
        text = f"{title} {abstract}" if abstract else title
        try:
            mentions = checked_mentions(id, text, claims)
        except BadRecord as fault:
            faults.append(fault)
        else:
            return Document(
                id, text, mentions, len(title), None, (), tuple(relations), tuple(left_out)
            )
    raise faults[0]


def _is_relation(columns: list[str]) -> bool:
    """A relation has a name where a mention has its start."""
    return len(columns) <= 4 and columns[0][:1].isalpha()


def _claim(columns: list[str], line: int) -> Claim:
    start, end, quoted, type, concept, parts = [*columns, "", "", ""][:6]
    span = whole_number(start, "the start", line), whole_number(end, "the end", line)
    if not type.strip():
        raise BadRecord(f"the mention {quote(quoted)} has no type", line)
    known = None if concept in ("", _NO_CONCEPT) else concept
    return Claim([span], quoted, type.strip(), known, parts=parts or None, line=line)


def write(documents: Iterable[Document], stream: TextIO) -> Losses:
    losses = Losses()
    for document in documents:
        id = safe_name(document.id, r"[^\S ]|[|\ufeff]|^ | $", "ids", losses)
        text, cut = one_line(document.text, losses), document.title_end
        if cut is None or text[cut : cut + 1] != " " or cut + 1 == len(text):
            cut = len(text)
        lines = [f"{id}|t|{text[:cut]}", f"{id}|a|{text[cut + 1 :]}"]
        for mention in document.mentions:
            start, end = mention.start, mention.end
            details = [mention.type, mention.concept or _NO_CONCEPT]
            details += [mention.parts] if mention.parts else []
            columns = "\t".join(one_line(detail, losses) for detail in details)
            lines.append(f"{id}\t{start}\t{end}\t{text[start:end]}\t{columns}")
        for relation in document.relations:
            if _is_relation(list(relation)) and all(map(str.strip, relation)):
                lines.append("\t".join([id, *(one_line(part, losses) for part in relation)]))
            else:
                losses["relations dropped"] += 1
        stream.write("\n".join(lines) + "\n\n")
    return losses
