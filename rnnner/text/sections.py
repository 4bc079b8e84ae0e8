"""Which passage of a full text each mention stands in."""

from bisect import bisect_right

from rnnner.text.document import Document, Mention
from rnnner.text.unfrozen import changed


def with_sections(mentions: list[Mention], document: Document) -> list[Mention]:
    if not document.passages:
        return mentions
    passages = sorted(document.passage_sections())
    starts = [start for start, _, _ in passages]

    def section(mention: Mention) -> str | None:
        start, end, name = passages[bisect_right(starts, mention.start) - 1]
        return name if name and start <= mention.start < end else None

    return [changed(mention, section=section(mention)) for mention in mentions]
