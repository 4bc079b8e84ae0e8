"""The stage that says which disease a document is chiefly about.

Each of the document's concepts is scored by a weighted sum of its evidence, and the highest wins.
`python -m experiments.summary.main_disease` fits the weights to NLM's indexing.
"""

from dataclasses import dataclass
from math import log1p
from operator import mul
from typing import NamedTuple

from rnnner.concepts.vocabulary import Vocabulary
from rnnner.summary.findings import concepts_of, is_counted, is_disease, lineage
from rnnner.summary.quoting import sentences_in
from rnnner.text.document import Document
from rnnner.text.drafts import changed

_PROCESSES, _SYMPTOMS = "MESH:D010335", "MESH:D012816"  # such as death and pain


class Evidence(NamedTuple):
    """For one concept in one document. Counts are given as log(1 + n)."""

    in_title: float
    mentions: float
    is_first: float  # no other disease is mentioned before it
    lateness: float  # of its first mention, as a share of the text
    link_score: float
    broader_mentions: float  # those of its ancestors, which often refer back to it
    narrower_mentions: float  # those of its subtypes
    narrower_in_title: float
    ancestors: float  # in the vocabulary: how specific it is
    is_family: float  # it has no ancestor, as Neoplasms has none
    is_process: float
    is_symptom: float


WEIGHTS = Evidence(0.48, 1.67, 0.21, -1.22, 1.68, 0.86, 0.59, -1.18, 1.11, 1.26, -1.3, -0.86)


@dataclass(slots=True)
class _Candidate:
    name: str
    start: int  # of its first mention
    families: frozenset[str]
    mentions: int = 0
    link_score: float = 0.0


def with_main_disease(vocabulary: Vocabulary, batch: list[Document]) -> list[Document]:
    return [
        changed(document, main=main_disease(document, title_end, vocabulary))
        for document, title_end in zip(batch, title_ends(batch))
    ]


def title_ends(batch: list[Document]) -> list[int]:
    """Where no title is marked, the first sentence stands for it."""
    if all(document.title_end is not None or not document.mentions for document in batch):
        return [document.title_end or 0 for document in batch]
    from rnnner.text.analysis import analysis_of  # which loads Numba

    pairs = zip(batch, sentences_in(analysis_of(batch)))
    return [own.title_end or (sentences[0][1] if sentences else 0) for own, sentences in pairs]


def main_disease(
    document: Document, title_end: int, vocabulary: Vocabulary
) -> tuple[str, str] | None:
    """Its id and name. None if no linked mention counts."""
    found = evidence_of(document, title_end, vocabulary)
    return max(found, key=lambda own: sum(map(mul, WEIGHTS, found[own])), default=None)


def evidence_of(
    document: Document, title_end: int, vocabulary: Vocabulary
) -> dict[tuple[str, str], Evidence]:
    """By the id and name of each concept."""
    candidates = _candidates(document, vocabulary)
    first = min((own.start for own in candidates.values()), default=0)
    subtypes: dict[str, list[_Candidate]] = {id: [] for id in candidates}
    for id, own in candidates.items():
        for family in own.families & candidates.keys() - {id}:
            subtypes[family].append(own)
    found = {}
    for id, own in candidates.items():
        broader = [candidates[family] for family in own.families - {id} if family in candidates]
        found[id, own.name] = Evidence(
            in_title=own.start < title_end,
            mentions=log1p(own.mentions),
            is_first=own.start == first,
            lateness=own.start / max(1, len(document.text)),
            link_score=own.link_score,
            broader_mentions=log1p(sum(other.mentions for other in broader)),
            narrower_mentions=log1p(sum(other.mentions for other in subtypes[id])),
            narrower_in_title=any(other.start < title_end for other in subtypes[id]),
            ancestors=log1p(len(own.families) - 1),
            is_family=len(own.families) == 1,
            is_process=_PROCESSES in own.families,
            is_symptom=_SYMPTOMS in own.families,
        )
    return found


def _candidates(document: Document, vocabulary: Vocabulary) -> dict[str, _Candidate]:
    found: dict[str, _Candidate] = {}
    for mention in document.mentions:
        if not (mention.concept and is_counted(mention) and is_disease(mention)):
            continue
        score = 1.0 if mention.concept_score is None else mention.concept_score
        for id, name in concepts_of(mention).items():
            if id not in found:
                found[id] = _Candidate(name or mention.text, mention.start, lineage(vocabulary, id))
            own = found[id]
            own.mentions += 1
            own.start, own.link_score = min(own.start, mention.start), max(own.link_score, score)
    return found
