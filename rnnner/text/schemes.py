"""Between mentions, chunks of tokens, and one tag a token."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from operator import itemgetter

from rnnner.text.document import Mention, Span

Chunk = tuple[int, int, str]  # first token, last token (exclusive), type


def chunks(tags: Sequence[str]) -> list[Chunk]:
    """Read BIO, IOB1 or BIOES tags as conlleval does: a stray `I-` or `E-` opens a chunk."""
    found = []
    first, open_type = 0, None
    for i, tag in enumerate(tags):
        prefix, _, kind = tag.partition("-")
        if open_type is not None and (prefix not in ("I", "E") or kind != open_type):
            found.append((first, i, open_type))
            open_type = None
        if open_type is None and prefix != "O":
            first, open_type = i, kind
        if prefix in ("E", "S"):
            found.append((first, i + 1, kind))
            open_type = None
    if open_type is not None:
        found.append((first, len(tags), open_type))
    return found


def spell(chunks: Iterable[Chunk], length: int, scheme: str) -> list[str]:
    """The tags of `length` tokens in the scheme "bio" or "bioes". Chunks must not overlap."""
    single, final = {"bio": ("B", "I"), "bioes": ("S", "E")}[scheme]
    tags = ["O"] * length
    for first, last, kind in chunks:
        tags[first:last] = [f"I-{kind}"] * (last - first)
        tags[last - 1] = f"{final}-{kind}"
        tags[first] = f"{single if last - first == 1 else 'B'}-{kind}"
    return tags


def align(mentions: Iterable[Mention], token_spans: Sequence[Span]) -> tuple[list[Chunk], int]:
    """The mentions as chunks in order, and the number that had to be changed or dropped.

    A mention widens to the tokens it touches. One that touches none is dropped; of two that
    overlap, the earlier stays, or the longer if they start together.
    """
    found: list[Chunk] = []
    misfits = 0
    for mention in sorted(mentions, key=lambda m: (m.start, -m.end)):
        first = bisect_right(token_spans, mention.start, key=itemgetter(1))
        last = bisect_left(token_spans, mention.end, key=itemgetter(0))
        if first >= last or (found and first < found[-1][1]):
            misfits += 1
            continue
        found.append((first, last, mention.type))
        misfits += (token_spans[first][0], token_spans[last - 1][1]) != (mention.start, mention.end)
    return found, misfits
