"""PubMed's "Abstract (text)" export: blocks of wrapped lines, parted by empty ones.

A record's blocks are its citation, title, authors, notices, abstract, copyright and ids. Only the
citation, the title and the ids are always there.
"""

import re
from collections.abc import Iterator

from rnnner.formats.reading.faults import MAX_RECORD, TOO_LONG, BadRecord
from rnnner.formats.reading.records import citation, titled
from rnnner.formats.reading.source import Source, check_decoded
from rnnner.text.document import Document

_NUMBER = r"\d+[.:] "
_CITATION = rf"(?:{_NUMBER})?(?P<journal>.{{2,200}}?)\. (?P<year>(?:1[89]|20)\d\d)\b[^.]*[.;:]"
_PMID = r"^PMID:\s(\d+)\s*(?:\[.*\] *)?$"
_BOOK = r"(?s)In: .*\b(?:1[89]|20)\d\d\b"
_RETRACTED = "RETRACTED ARTICLE"
_AFTER_IDS = "Conflict of interest"
_NOTICE = (
    r"(?:Author information|Collaborators?|Contributors?|In|Investigators):"
    r"|\[(?:Article in|No authors)|©|Copyright\b|\([Cc]\) ?\d{4}"
    r"|(?:Comment|Erratum|Update|Retraction|Republished|Reprint|Corrected and republished"
    r"|Expression of [Cc]oncern|Summary for patients|Original report|Dataset (?:use reported"
    r"|described)|Retracted and republished) (?:in|on|of|for|from)\n"
)
_COPYRIGHT = r".{,300}(©|[Cc]opyright|[Aa]ll rights reserved)|Published by "


def recognises(source: Source) -> bool:
    head = source.head.lstrip()
    if "PMID: " not in head and "\nAuthor information:" not in head:
        return False
    head = head.replace("\r\n", "\n").replace("\r", "\n")
    first, *rest = re.split(r"\n\s*\n", head)
    if first == _RETRACTED and rest:
        first = rest[0]
    is_cited = _cited(first) or re.search(r"\n\nIn: ", head)
    has_end = re.search(_PMID, head, re.M) or "\nAuthor information:" in head
    return bool(is_cited and has_end and len(rest) > 1)


def read(source: Source) -> Iterator[Document]:
    return source.documents(_records(source), _document)


def _records(source: Source) -> Iterator[tuple[int, list[str]]]:
    """The blocks of each record, up to its PMID. Statements of conflicts follow that."""
    blocks: list[str] = []
    first = size = 0
    in_statement = False
    is_pmid = re.compile(_PMID).match
    last_line = 0
    for number, lines in source.groups(lambda line, group: False, is_pmid, lambda number: True):
        block = "\n".join(line.strip() for _, line in lines)
        gap, last_line = number - last_line - 1, lines[-1][0]
        if len(blocks) > 1 and gap > 1 and re.match(_NUMBER, block) and _cited(block):
            yield first, blocks  # it has lost its PMID, and must not swallow the next
            blocks = []
        if not blocks:
            begins = gap > 1 or _cited(block)
            in_statement = block.startswith(_AFTER_IDS) or (in_statement and not begins)
            if in_statement or block.startswith(("PMCID:", "DOI:", "Free ")):
                continue
            first, size = number, 0
        blocks.append(block)
        if (size := size + len(block) + 16) > MAX_RECORD:
            raise source.error(first, TOO_LONG)
        if is_pmid(lines[-1][1]):
            yield first, blocks
            blocks = []
    if blocks:
        yield first, blocks


def _cited(block: str) -> re.Match[str] | None:
    return re.match(_CITATION, " ".join(block.split()))


def _document(blocks: list[str]) -> Document:
    pmid = re.search(_PMID, blocks[-1], re.M)
    if not pmid:
        raise BadRecord("the record has no 'PMID:' line to end it; is the file truncated?")
    doi = re.search(r"^DOI: (\S+)", blocks[-1], re.M)
    kept = [block for block in blocks[:-1] if not block.startswith(_RETRACTED)]
    book = next((block for block in kept[1:] if re.match(_BOOK, block)), None)
    if cited := _cited(kept[0]) if kept and not book else None:
        del kept[0]
    if not kept or not (cited or book or re.match(_NUMBER, kept[0])):
        raise BadRecord("expected a citation and then a title, with an empty line between")
    kept[1:] = [block for block in kept[1:] if not re.match(_NOTICE, block)]
    title, *rest = (block.replace("\n", " ") for block in kept)
    if not cited:  # a book begins with its title
        title = re.sub(f"^{_NUMBER}", "", title)
    if rest and _is_authors(rest[0]):
        del rest[0]
    if rest and len(rest[-1]) < 600 and len(rest) > 1 and re.match(_COPYRIGHT, rest[-1]):
        del rest[-1]
    year, journal = cited.group("year", "journal") if cited else (book, "")
    metadata = citation(year, journal, doi and doi[1])
    abstract = check_decoded(" ".join(rest))
    return titled(pmid[1], check_decoded(title), abstract, metadata=metadata, pmid=pmid[1])


def _is_authors(block: str) -> bool:
    """A surname and its initials open it, or it is the short, capitalised name of a group."""
    if re.match(r"[^\s,.:]+(?: [^\s,.:]+){,3} \w{1,4}(?: Jr| Sr| \d\w\w)?(?:\(\d+\)|\(#\))", block):
        return True
    has_initials = bool(re.match(r"[^,.:;]+ [A-Z]{1,3}[,;] ", block))
    words = re.findall(r"[^\W\d_]{2,}", block)
    is_capitalised = sum(len(word) > 3 and word.islower() for word in words) <= len(words) / 5
    return (
        is_capitalised and not re.match(r"[A-Z ]+: ", block) and (has_initials or ". " not in block)
    )
