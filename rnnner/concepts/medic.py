"""MEDIC, in which a line is `id|id||name|synonym|synonym`."""

import re
from collections.abc import Iterator

from rnnner.concepts.ids import standard_id
from rnnner.concepts.term import Term
from rnnner.formats.reading.faults import BadRecord, quote
from rnnner.formats.reading.source import Line

_LINE = re.compile(r"((?:[CD]\d*|\d{6})(?:\|[CD]?\d+)*)\|\|(.*)")


def is_medic(lines: list[Line]) -> bool:
    return bool(_LINE.fullmatch(lines[0][1]))


def medic_terms(lines: list[Line]) -> Iterator[tuple[int, Term]]:
    for number, line in lines:
        if not (parts := _LINE.fullmatch(line)):
            raise BadRecord(f"expected `id||name|synonym`, not {quote(line)}", number)
        name, *synonyms = parts[2].split("|")
        yield number, Term(tuple(map(standard_id, parts[1].split("|"))), name, tuple(synonyms))
