"""Failure analysis, after section 5 of Sahu & Anand: which mentions go wrong, and how."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from rnnner.scoring.failures import KINDS, Failure, find_failures
from rnnner.scoring.metrics import by_label, percent, place, untyped_pairs
from rnnner.scoring.pairing import Pair, squeezed
from rnnner.text.abbreviations import is_short_form
from rnnner.text.document import Document, Mention

NONE = "(none)"  # in the confusion matrix: no mention has exactly this span


class Recall(NamedTuple):
    gold: int
    found: int

    @property
    def recall(self) -> float:
        return percent(self.found, self.gold)


class Analysis(NamedTuple):
    failures: list[Failure]
    kinds: dict[str, int]
    causes: dict[str, int]  # failures with an acronym, with a nested name, and with either
    confusion: dict[str, dict[str, int]]  # gold type -> predicted type -> mentions
    recall: dict[str, Recall]  # by group of gold mentions

    def as_dict(self) -> dict[str, Any]:
        return {
            "total": len(self.failures),
            "kinds": self.kinds,
            "causes": self.causes,
            "confusion": self.confusion,
            "recall": {k: {**r._asdict(), "recall": r.recall} for k, r in self.recall.items()},
            "errors": [{"kind": failure.kind, **failure.as_dict()} for failure in self.failures],
        }


def analyse(
    pairs: Sequence[Pair], *, untyped: bool = False, training: Iterable[Document] | None = None
) -> Analysis:
    """With `training`, recall is also given for mentions seen and unseen there."""
    groups: dict[str, Callable[[Mention], bool]] = {
        "all": lambda m: True,
        "acronyms": lambda m: is_short_form(m.text),
        "composite": is_composite,
    }
    if training is not None:
        seen = {_name(m) for document in training for m in document.mentions}
        groups["seen in training"] = lambda m: _name(m) in seen
        groups["unseen in training"] = lambda m: _name(m) not in seen
    outcomes = _outcomes(pairs, untyped)  # before the types go: they say what is composite
    recall = {}
    for name, belongs in groups.items():
        found = [was_found for mention, was_found in outcomes if belongs(mention)]
        recall[name] = Recall(len(found), sum(found))

    if untyped:
        pairs = untyped_pairs(pairs)
    failures = list(find_failures(pairs))
    kinds = Counter(failure.kind for failure in failures)
    by_kind = {kind: kinds[kind] for kind in KINDS}
    return Analysis(failures, by_kind, _causes(failures), _confusion(pairs), recall)


def is_composite(mention: Mention) -> bool:
    """Of NCBI's composite category, or linked to several concepts, as BC5CDR marks them."""
    return mention.type == "CompositeMention" or "|" in (mention.concept or "").strip("| ")


def _name(mention: Mention) -> str:
    return squeezed(mention.text).casefold()


def _outcomes(pairs: Iterable[Pair], untyped: bool) -> list[tuple[Mention, bool]]:
    """Each gold mention, and whether it was found."""
    outcomes = []
    for pair in pairs:
        gold, predicted = (
            {(place(m), "" if untyped else m.type): m for m in document.mentions}
            for document in pair
        )
        outcomes += [(mention, label in predicted) for label, mention in gold.items()]
    return outcomes


def _causes(failures: list[Failure]) -> dict[str, int]:
    acronyms = set(
        filter(is_short_form, {m.text for failure in failures for m in failure.mentions})
    )
    acronym = [any(m.text in acronyms for m in failure.mentions) for failure in failures]
    nested = [failure.kind in ("too short", "too long") for failure in failures]
    return {
        "acronym": sum(acronym),
        "nested name": sum(nested),
        "either": sum(map(any, zip(acronym, nested))),
    }


def _confusion(pairs: Iterable[Pair]) -> dict[str, dict[str, int]]:
    cells: Counter[tuple[str, str]] = Counter()
    for pair in pairs:
        gold, predicted = (by_label(document).keys() for document in pair)
        cells.update((name, name) for _, name in gold & predicted)
        wrong: dict[object, list[str]] = {}
        for span, name in sorted(predicted - gold):
            wrong.setdefault(span, []).append(name)
        for span, name in sorted(gold - predicted):
            cells[name, wrong[span].pop() if wrong.get(span) else NONE] += 1
        cells.update((NONE, name) for names in wrong.values() for name in names)
    rows, columns = ([*sorted({cell[side] for cell in cells} - {NONE}), NONE] for side in (0, 1))
    return {row: {column: cells[row, column] for column in columns} for row in rows}
