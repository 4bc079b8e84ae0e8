"""Split spaCy's tokens where a mention begins or ends inside one, as in "HIV+/AIDS"."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import pairwise
from typing import Any

from spacy.tokens import Doc, SpanGroup, Token

_STARTS = {True: 1, None: 0, False: 2**64 - 1}  # SENT_START's values: -1 is given unsigned


def split_tokens(doc: Doc, offsets: Iterable[int]) -> None:
    """Put a token boundary at each character offset. The text and the span groups are kept."""
    cuts = defaultdict(list)
    for offset in sorted(offsets):
        around = doc.char_span(offset, offset + 1, alignment_mode="expand")
        if around and around.start_char < offset < around.end_char:
            cuts[around.start].append(offset - around.start_char)
    if not cuts:
        return
    # A group holds the numbers of tokens, which are about to change.
    groups = [
        (key, group, [(s.start_char, s.end_char, s.label, s.kb_id, s.id) for s in group])
        for key, group in doc.spans.items()
    ]
    with doc.retokenize() as retokenizer:
        for index, inside in cuts.items():
            token = doc[index]
            pieces = [token.text[a:b] for a, b in pairwise([0, *inside, len(token)])]
            retokenizer.split(token, pieces, *_inherited(token, len(pieces)))
    for key, group, places in groups:
        spans = [doc.char_span(*place, span_id=id) for *place, id in places]
        doc.spans[key] = SpanGroup(doc, name=group.name, attrs=group.attrs, spans=spans)


def _inherited(token: Token, count: int) -> tuple[list[Any], dict[str, list[Any]]]:
    """The heads and attributes of a token's pieces. In a parse, the rest hang from the first."""
    rest = range(1, count)
    heads = [(token, 0) if token.head == token else token.head]
    heads += [(token, 0 if token.dep else piece) for piece in rest]
    later_start = False if token.doc.has_annotation("SENT_START") else None
    return heads, {
        "TAG": [token.tag] * count,
        "POS": [token.pos] * count,
        "MORPH": [str(token.morph)] * count,
        "DEP": [token.dep_, *("dep" if token.dep else "" for _ in rest)],
        "SENT_START": [_STARTS[token.is_sent_start], *(_STARTS[later_start] for _ in rest)],
    }
