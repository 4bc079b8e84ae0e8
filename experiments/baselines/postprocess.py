"""BANNER's two steps after tagging: bracket balancing and abbreviation resolution."""

import re
from dataclasses import replace

from experiments.baselines.schwartz_hearst import find_abbreviations
from rnnner.text.document import Document, Mention, Span


def drop_unbalanced(document: Document) -> Document:
    """Remove each mention that holds half a pair of brackets."""
    balanced = [
        mention
        for mention in document.mentions
        if all(
            mention.text.count(left) == mention.text.count(right) for left, right in ("()", "[]")
        )
    ]
    return replace(document, mentions=tuple(balanced))


def resolve_abbreviations(document: Document) -> Document:
    """Where a mention ends a long form, tag every free occurrence of its short form."""
    text, mentions = document.text, list(document.mentions)
    by_end = {mention.end: mention for mention in mentions}
    for short, long in find_abbreviations(text):
        if long[1] not in by_end:
            continue
        name = text[slice(*short)]
        for match in re.finditer(rf"(?<!\w){re.escape(name)}(?!\w)", text):
            if _is_free(match.span(), mentions):
                mentions.append(Mention(*match.span(), name, by_end[long[1]].type))
    return replace(document, mentions=tuple(sorted(mentions, key=lambda mention: mention.start)))


def _is_free(span: Span, mentions: list[Mention]) -> bool:
    return all(span[1] <= mention.start or mention.end <= span[0] for mention in mentions)
