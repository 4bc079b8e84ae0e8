"""Why a text's mentions differ from the spans of its best path."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from rnnner.features.encoded import Sentences
from rnnner.model.model import Model
from rnnner.text.analysis import Analysis
from rnnner.text.document import Document, Mention


class Change(NamedTuple):
    action: str  # "dropped" or "added"
    start: int
    end: int
    text: str
    type: str
    cause: str

    def __str__(self) -> str:
        return f'"{self.text}" ({self.type}) was {self.action} {self.cause}.'


def changes(
    model: Model, document: Document, analysis: Analysis, sentences: Sentences, final: list[Mention]
) -> list[Change]:
    """What each step after Viterbi did, in order. `final` is what the last stage gave."""
    uncut = model._replace(config=replace(model.config, least_score=0.0))
    (spans,) = uncut.network_mentions([document], analysis, sentences)
    (before,) = model.network_mentions([document], analysis, sentences)
    cause = "because its probability, {:.3f}, is under the model's cut-off of {:g}"
    found = [
        _change("dropped", m, cause.format(m.score, model.config.least_score))
        for m in _missing(spans, before)
    ]
    rules = model.revisions(before, document, analysis, 0) if before else ()
    steps = [(f"by the rule that {rule}", list(after)) for rule, after in rules]
    for cause, after in (
        *steps,
        ("by a later stage, such as the lists of names never and always", final),
    ):
        found += (_change("dropped", m, cause) for m in _missing(before, after))
        found += (_change("added", m, cause) for m in _missing(after, before))
        before = after
    return found


def _missing(these: list[Mention], those: list[Mention]) -> Iterator[Mention]:
    present = {(m.start, m.end, m.type) for m in those}
    return (m for m in these if (m.start, m.end, m.type) not in present)


def _change(action: str, mention: Mention, cause: str) -> Change:
    return Change(action, mention.start, mention.end, mention.text, mention.type, cause)
