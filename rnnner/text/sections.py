"""Which passage of a full text each mention stands in."""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import replace

from rnnner.text.document import Mention


def with_sections(
    mentions: list[Mention], passages: Sequence[tuple[int, int, str]]
) -> list[Mention]:
    if not passages:
        return mentions
    passages = sorted(passages)
    starts = [start for start, _, _ in passages]

    def section(mention: Mention) -> str | None:
        start, end, name = passages[bisect_right(starts, mention.start) - 1]
        return name if name and start <= mention.start < end else None

    return [replace(mention, section=section(mention)) for mention in mentions]
