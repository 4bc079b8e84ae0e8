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
            line, at = line + text[at:offset] + mark, offset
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
        failures = [Failure(document, _closest(mention, unfound), mention) for mention in wrong]
        linked = {failure.gold for failure in failures}
        failures += [Failure(document, m, _closest(m, wrong)) for m in unfound if m not in linked]
        yield from sorted(failures, key=lambda failure: failure.start)


def _closest(mention: Mention, others: list[Mention]) -> Mention | None:
    near = (m for m in others if m.start < mention.end and mention.start < m.end)
    return max(
        (other for other in near if _overlap(mention, other)),
        key=lambda other: (_overlap(mention, other), -_overlap(other, other)),
        default=None,
    )


def _overlap(first: Mention, second: Mention) -> int:
    """The number of characters in both."""
    return sum(max(0, min(b, d) - max(a, c)) for a, b in place(first) for c, d in place(second))
