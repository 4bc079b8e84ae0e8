"""Match the documents of two sources, and carry mentions between texts that differ in spacing.

Formats do not all keep ids, order or white space (CoNLL keeps only the tokens), so a document
is known by its characters other than white space; its id only tells equal texts apart.
"""

import logging
import re
from bisect import bisect_left
from collections import defaultdict, deque
from collections.abc import Hashable, Iterable, Sequence
from dataclasses import replace
from os.path import commonprefix
from typing import NamedTuple

from rnnner.errors import RnnnerError
from rnnner.text.characters import BLANKS
from rnnner.text.document import Document, Span

Pair = tuple[Document, Document]  # with one text, so that offsets can be compared

_BLANK = re.compile(f"[{re.escape(''.join(sorted(BLANKS)))}]+")  # all that no token holds

log = logging.getLogger("rnnner")


class Matching(NamedTuple):
    pairs: list[Pair]  # in the first source's order; the texts may still differ in spacing
    only_first: list[Document]
    only_second: list[Document]


def pair_documents(
    gold: Iterable[Document],
    predicted: Iterable[Document],
    names: tuple[str, str] = ("the gold standard", "the predictions"),
) -> list[Pair]:
    """Each gold document with its prediction. Refuses sources that differ, naming the first."""
    pairs, missing, extra = match_documents(list(gold), list(predicted))
    if missing or extra:
        raise RnnnerError(_first_difference(Matching(pairs, missing, extra), names))
    if renamed := sum(first.id != second.id for first, second in pairs):
        log.warning("%s: %d documents have other ids, and were paired by text", names[1], renamed)
    if respaced := sum(first.text != second.text for first, second in pairs):
        log.warning("%s: %d texts differ in spacing, and were aligned", names[1], respaced)
    return [aligned(*pair) for pair in pairs]


def match_documents(first: Sequence[Document], second: Sequence[Document]) -> Matching:
    """Match by id and text, then what is left by text alone. Repeats are matched in order."""
    partner: dict[int, int] = {}
    unmatched = dict(enumerate(second))
    for key in (lambda d: (d.id, squeezed(d.text)), lambda d: squeezed(d.text)):
        waiting: defaultdict[Hashable, deque[int]] = defaultdict(deque)
        for j, document in unmatched.items():
            waiting[key(document)].append(j)
        for i, document in enumerate(first):
            if i not in partner and (queue := waiting.get(key(document))):
                partner[i] = queue.popleft()
                del unmatched[partner[i]]
    return Matching(
        [(first[i], second[partner[i]]) for i in sorted(partner)],
        [document for i, document in enumerate(first) if i not in partner],
        list(unmatched.values()),
    )


def squeezed(text: str) -> str:
    return _BLANK.sub("", text)


def aligned(first: Document, second: Document) -> Pair:
    """Both on the first's text. If the spacing differs, space at a mention's ends is dropped."""
    if first.text == second.text:
        return first, second
    return _respace(first, first), _respace(second, first)


def _respace(document: Document, model: Document) -> Document:
    """`document`'s mentions on the text of `model`, which differs at most in white space."""
    old, new = _visible(document.text), _visible(model.text)
    new.append(len(model.text))

    def move(start: int, end: int) -> Span:
        first, last = bisect_left(old, start), bisect_left(old, end)
        return new[first], (new[last - 1] + 1 if last > first else new[first])

    mentions = []
    for mention in document.mentions:
        start, end = move(mention.start, mention.end)
        fragments = tuple(move(*fragment) for fragment in mention.fragments)
        text = model.text[start:end]
        mentions.append(replace(mention, start=start, end=end, text=text, fragments=fragments))
    return replace(model, id=document.id, mentions=tuple(mentions))


def _visible(text: str) -> list[int]:
    """The offset of each character that is not blank."""
    return [offset for offset, character in enumerate(text) if character not in BLANKS]


def _first_difference(matching: Matching, names: tuple[str, str]) -> str:
    pairs, missing, extra = matching
    here, there = names if missing else names[::-1]
    document = (missing or extra)[0]
    namesake = next((other for other in extra if missing and other.id == document.id), None)
    if namesake:
        shared = len(commonprefix([squeezed(document.text), squeezed(namesake.text)]))
        ours, theirs = ([*_visible(d.text), len(d.text)][shared] for d in (document, namesake))
        return (
            f"document {document.id}: the texts differ at offset {ours}: "
            f"{document.text[ours : ours + 20]!r} in {here}, "
            f"{namesake.text[theirs : theirs + 20]!r} in {there}"
        )
    totals = f"{len(pairs) + len(missing)} documents against {len(pairs) + len(extra)}"
    if any(document.id == paired.id for pair in pairs for paired in pair):
        return f"document {document.id} is in {here} more often than in {there} ({totals})"
    return f"document {document.id} is in {here} but not in {there} ({totals})"
