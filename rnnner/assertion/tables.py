"""Criteria side by side, in a table with one column for inclusion and one for exclusion."""

import re

from rnnner.assertion import roles as r
from rnnner.assertion.layout import Page, Statement

_CELL_EDGE = re.compile(r"[\t|]")
_ROWS = re.compile(r"(?:\r?\n(?=[ \t]*\S)[^\r\n]{1,2000}){0,100}")  # up to a blank line
_LONGEST_HEADER = 200  # characters


def is_table_header(statement: Statement) -> bool:
    senses = statement.sentence.senses
    has_both = r.INCLUSION in senses and r.EXCLUSION in senses and r.NAME not in senses
    is_short = len(statement.text) <= _LONGEST_HEADER
    return has_both and is_short and _CELL_EDGE.search(statement.text) is not None


def excluded_in_table(header: Statement, page: Page) -> list[int]:
    """The units of the names below the heading of exclusion."""
    analysis, reading, origin = page.analysis, page.reading, page.origin
    text = analysis.texts[page.number]

    def column(unit: int) -> int:
        start = analysis.starts[reading.tokens[unit]] - origin
        return len(_CELL_EDGE.findall(text, text.rfind("\n", 0, start) + 1, start))

    wanted = column(header.origin + header.sentence.senses.index(r.EXCLUSION))
    rows = _ROWS.match(text, max(text.find("\n", header.start - origin), 0) or len(text))
    assert rows
    tokens = analysis.starts.searchsorted([origin + rows.start(), origin + rows.end()])
    first, stop = reading.names.searchsorted(reading.tokens.searchsorted(tokens))
    return [unit for unit in reading.names[first:stop].tolist() if column(unit) == wanted]
