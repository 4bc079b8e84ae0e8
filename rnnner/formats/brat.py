"""brat standoff: a folder with a `.txt` and an `.ann` for each document."""

import os
import re
import unicodedata
from collections.abc import Iterable, Iterator
from dataclasses import replace
from itertools import count
from pathlib import Path

from rnnner.formats.reading.faults import BadRecord, quote, whole_number
from rnnner.formats.reading.paths import partner, plain_suffix
from rnnner.formats.reading.records import Claim, checked_mentions, mention_concepts
from rnnner.formats.reading.source import Line, Source, check_decoded, open_source
from rnnner.formats.writing.losses import Losses, one_line, safe_name
from rnnner.text.document import ASSERTIONS, CODE_KINDS, CONTEXTS, Document, Mention, Span

_MENTION = re.compile(r"(T\S*)\t(\S+) (\d+ \d+(?:; ?\d+ \d+)*) *(?:\t(.*))?")
_REFERENCE = re.compile(r"N\S*\t\S+ (\S+) (\S+)(?:\t(.*))?")
_CODE = re.compile(rf"N\S*\tCode (\S+) ({'|'.join(CODE_KINDS)}):(\S+)")
_ATTRIBUTE = re.compile(r"A\S*\t(\S+) (\S+) (\S+)\s*$")
_ATTRIBUTES = {"Assertion": ASSERTIONS, "Context": CONTEXTS}
_OTHER = re.compile(r"[REAMN#*]\S*\t")
_NO_DATABASE = "Concept:"  # brat wants `database:id`, and many corpora give only the id
_LINE = re.compile("[^\t\n\r\v\f\x1c-\x1e\x85\u2028\u2029]+")
_UNSAFE_NAME = (
    r"""[\x00-\x1f\x7f/\\:*?"<>|]|^\.|^~(?=\$)"""  # separators, what Windows forbids, hiding
)
_DEVICE = r"(?i)^(con|prn|aux|nul|conin\$|conout\$|(?:com|lpt)[\d¹²³])(?= *(?:\.|$))"  # on Windows
_LONGEST_NAME = 200  # bytes; file systems allow 255


def recognises(source: Source) -> bool:
    return source.suffix == ".ann" or bool(re.match(r"\s*T\d+\t\S+ \d+ \d+[;\t]", source.head))


def read(source: Source) -> Iterator[Document]:
    """`source` is either file of the pair."""
    if source.path is None:
        raise source.error(None, "brat needs its two files, so cannot come through a pipe")
    is_text = plain_suffix(source.path) == ".txt"
    other = partner(source.path, ".ann" if is_text else ".txt")
    if os.path.exists(other):
        with open_source(other, source.options) as second:
            text, annotations = (source, second) if is_text else (second, source)
            lines = annotations.groups(lambda line, record: False)
            record = next(lines, (1, []))
            yield from annotations.documents([record], lambda lines: _document(lines, text))
            source.skipped += second.skipped
    elif is_text:
        yield from source.documents([(1, [])], lambda lines: _document(lines, source))
    else:
        source.reject(None, f"its text, {other}, is missing")


def _document(lines: list[Line], source: Source) -> Document:
    text = source.text()
    try:
        check_decoded(text, 1)
    except BadRecord as fault:
        raise BadRecord(f"{source.name} has, on line {fault.line}, {fault}") from None
    claims: list[Claim] = []
    by_name: dict[str, Claim] = {}
    others = []
    for number, line in lines:
        if match := _MENTION.fullmatch(check_decoded(line, number)):
            offsets = [whole_number(n, "an offset", number) for n in re.findall(r"\d+", match[3])]
            spans = list(zip(offsets[0::2], offsets[1::2]))
            claims.append(Claim(spans, match[4] or None, match[2], line=number))
            by_name[match[1]] = claims[-1]
        elif _OTHER.match(line):
            others.append(line)
        else:
            cause = f"expected 'T1<tab>Type start end<tab>text', not {quote(line)}"
            raise BadRecord(cause, number)
    left_out = _attach(others, by_name)
    try:
        mentions = checked_mentions(source.stem, text, claims)
    except BadRecord as fault:
        if not source.has_bom:
            raise
        try:  # brat itself counts the mark as a character
            moved = [replace(c, spans=[(a - 1, b - 1) for a, b in c.spans]) for c in claims]
            mentions = checked_mentions(source.stem, text, moved)
        except BadRecord:
            raise fault from None
    joined = tuple(_rejoined(mention, text) for mention in mentions)
    return Document(source.stem, text, joined, left_out=tuple(left_out))


def _attach(lines: list[str], claims: dict[str, Claim]) -> list[str]:
    """Give each claim, by its name, what other lines say of it. The rest are left out."""
    left_out = []
    references: dict[str, list[tuple[str, str]]] = {}
    for line in lines:
        if (match := _CODE.match(line)) and (claim := claims.get(match[1])):
            claim.details.setdefault("codes", {}).setdefault(match[2], []).append(match[3])
        elif (match := _REFERENCE.match(line)) and match[1] in claims:
            reference = match[2].removeprefix(_NO_DATABASE), match[3] or ""
            references.setdefault(match[1], []).append(reference)
        elif (
            (match := _ATTRIBUTE.match(line))
            and match[3] in _ATTRIBUTES.get(match[1], ())
            and (claim := claims.get(match[2]))
        ):
            claim.details[match[1].lower()] = match[3]
        else:
            left_out.append("brat relations, events, attributes and notes")
    for key, pairs in references.items():
        claim, (ids, names) = claims[key], zip(*pairs)
        claim.concept = "|".join(ids)
        if set(names) - {"", claim.quoted}:  # with no name, the words stand there
            claim.details["concept_name"] = "|".join(names)
    return left_out


def _rejoined(mention: Mention, text: str) -> Mention:
    """Undo the splitting that brat requires at a line break or a tab."""
    spans = list(mention.fragments[:1])
    for start, end in mention.fragments[1:]:
        gap = text[spans[-1][1] : start]
        if gap.isspace() and not _LINE.fullmatch(gap):
            spans[-1] = spans[-1][0], end
        else:
            spans.append((start, end))
    return replace(mention, fragments=tuple(spans) if len(spans) > 1 else ())


def write(documents: Iterable[Document], folder: Path) -> Losses:
    losses, taken = Losses(), set[str]()
    for place, document in enumerate(documents, 1):
        name = _file_name(document.id, place, taken, losses)
        lines, references, attributes = [], count(1), count(1)
        for number, mention in enumerate(document.mentions, 1):
            spans = _single_line_spans(mention, document.text)
            words = one_line(" ".join(document.text[start:end] for start, end in spans))
            if not words.strip():
                losses["mentions of white space dropped"] += 1
                continue
            offsets = ";".join(f"{start} {end}" for start, end in spans)
            type = safe_name(mention.type, r"\s", "types", losses)
            lines.append(f"T{number}\t{type} {offsets}\t{words}\n")
            for kind, id, label in _references(mention, losses):
                label = one_line(label or words)
                lines.append(f"N{next(references)}\t{kind} T{number} {id}\t{label}\n")
            for kind in _ATTRIBUTES:
                if value := getattr(mention, kind.lower()):
                    lines.append(f"A{next(attributes)}\t{kind} T{number} {value}\n")
        (folder / f"{name}.txt").write_bytes(document.text.encode())
        (folder / f"{name}.ann").write_bytes("".join(lines).encode())
    return losses


def _references(mention: Mention, losses: Losses) -> Iterator[tuple[str, str, str]]:
    """The type, id and label of each `N` line. A composite has one for each of its ids."""
    for id, name in mention_concepts(mention):
        id = safe_name(id, r"\s", "concept ids", losses)
        yield "Reference", id if ":" in id else _NO_DATABASE + id, name
    for kind, codes in (mention.codes or {}).items():
        for code in codes:
            yield "Code", safe_name(f"{kind}:{code}", r"\s", "codes", losses), ""


def _file_name(id: str, place: int, taken: set[str], losses: Losses) -> str:
    """A name that is valid and distinct on Windows and macOS too, wherever it is written."""
    name = safe_name(id, _UNSAFE_NAME, "ids", losses)
    name, reserved = re.subn(_DEVICE, r"\1_", name)
    losses["ids that Windows reserves, given a '_'"] += reserved
    if len(name.encode()) > _LONGEST_NAME:
        losses["ids shortened"] += 1
        name = name.encode()[:_LONGEST_NAME].decode(errors="ignore")
    while (folded := unicodedata.normalize("NFD", name.upper().casefold())) in taken:
        losses["repeated ids given a number"] += 1
        name = f"{name}-{place}"
    taken.add(folded)
    return name


def _single_line_spans(mention: Mention, text: str) -> list[Span]:
    spans = mention.fragments or [(mention.start, mention.end)]
    return [line.span() for start, end in spans for line in _LINE.finditer(text, start, end)]
