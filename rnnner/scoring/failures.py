"""Sort the differences between gold and predicted mentions into kinds."""

from collections.abc import Iterable, Iterator
from typing import Any, NamedTuple

from rnnner.scoring.metrics import by_label, place
from rnnner.scoring.pairing import Pair
from rnnner.text.document import Document, Mention

KINDS = ("missed", "spurious", "too short", "too long", "shifted", "wrong category")
_CONTEXT = 30  # characters on each side


class Failure(NamedTuple):
    document: Document
    gold: Mention | None
    predicted: Mention | None

    @property
    def mentions(self) -> list[Mention]:
        return [mention for mention in (self.gold, self.predicted) if mention]

    @property
    def start(self) -> int:
        return min(mention.start for mention in self.mentions)

    @property
    def types(self) -> str:
        """The gold type, then the predicted one if it differs."""
        return " / ".join(dict.fromkeys(mention.type for mention in self.mentions))

    @property
    def kind(self) -> str:
        gold, predicted = self.gold, self.predicted
        if not (gold and predicted):
            return "missed" if gold else "spurious"
        if place(gold) == place(predicted):
            return "wrong category"
        shared = _overlap(gold, predicted)
        if shared == _overlap(predicted, predicted):
            return "too short"
        return "too long" if shared == _overlap(gold, gold) else "shifted"

    @property
    def context(self) -> str:
        """One line of the text, with gold in [brackets] and the prediction in {braces}."""
        marks = []  # at one offset closing marks come first, and braces stay inside brackets
        if self.gold:
            marks += [(self.gold.start, 2, "["), (self.gold.end, 1, "]")]
        if self.predicted:
            marks += [(self.predicted.start, 3, "{"), (self.predicted.end, 0, "}")]
        marks.sort()
        text, at, line = self.document.text, max(0, marks[0][0] - _CONTEXT), ""
        for offset, _, mark in marks:
            line, at = line + _excerpt(text, at, offset) + mark, offset
        return " ".join((line + text[at : at + _CONTEXT]).split())

    def as_dict(self, sides: tuple[str, str] = ("gold", "predicted")) -> dict[str, Any]:
        mentions = {
            side: m and {"start": m.start, "end": m.end, "text": m.text, "type": m.type}
            for side, m in zip(sides, (self.gold, self.predicted))
        }
        return {"document": self.document.id, **mentions, "context": self.context}


def find_failures(pairs: Iterable[Pair]) -> Iterator[Failure]:
    """Every unfound gold mention and every wrong prediction is in at least one failure.

    Each is linked to the one on the other side that is most like it, if any overlaps it.
    """
    for document, prediction in pairs:
        gold, predicted = by_label(document), by_label(prediction)
        unfound = [mention for label, mention in gold.items() if label not in predicted]
        wrong = [mention for label, mention in predicted.items() if label not in gold]
        closest_wrong, closest_unfound = _closest(unfound, wrong)
        failures = [Failure(document, *both) for both in zip(closest_unfound, wrong)]
        linked = set(closest_unfound)
        failures += [
            Failure(document, mention, closest)
            for mention, closest in zip(unfound, closest_wrong)
            if mention not in linked
        ]
        yield from sorted(failures, key=lambda failure: failure.start)


def _closest(*sides: list[Mention]) -> list[list[Mention | None]]:
    """For each mention of two sides, the one on the other that shares most characters with it.

    Ties go to the shorter, then the earlier. One sweep along the text meets each overlapping pair.
    """
    closest: list[list[Mention | None]] = [[None] * len(side) for side in sides]
    likeness: dict[tuple[int, int], tuple[int, int, int]] = {}

    def offer(side: int, own: int, other: int) -> None:
        mention, rival = sides[side][own], sides[1 - side][other]
        rank = _overlap(mention, rival), -_overlap(rival, rival), -other
        if rank > likeness.get((side, own), (0, 0, 0)):
            likeness[side, own], closest[side][own] = rank, rival

    running: list[list[int]] = [[], []]  # on each side, the mentions that have begun
    starts = sorted((m.start, side, i) for side in (0, 1) for i, m in enumerate(sides[side]))
    for start, side, own in starts:
        running[1 - side] = [i for i in running[1 - side] if sides[1 - side][i].end > start]
        for other in running[1 - side]:
            offer(side, own, other)
            offer(1 - side, other, own)
        running[side].append(own)
    return closest


def _excerpt(text: str, start: int, end: int) -> str:
    """A mention as long as its document would otherwise be repeated beside each one within it."""
    if end - start <= 10 * _CONTEXT:
        return text[start:end]
    return f"{text[start : start + _CONTEXT]} ... {text[end - _CONTEXT : end]}"


def _overlap(first: Mention, second: Mention) -> int:
    """The number of characters in both."""
    return sum(max(0, min(b, d) - max(a, c)) for a, b in place(first) for c, d in place(second))
