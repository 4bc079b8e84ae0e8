"""The stage that says which disease a document is chiefly about.

Each of the document's concepts is scored by a weighted sum of its evidence, and the highest wins.
`python -m experiments.summary.main_disease` fits the weights to NLM's indexing.
"""

from dataclasses import dataclass
from functools import lru_cache
from math import log1p
from operator import mul
from typing import NamedTuple

from rnnner.concepts.names import words_of
from rnnner.concepts.vocabulary import Vocabulary
from rnnner.summary.findings import concepts_of, is_counted, is_disease, lineage
from rnnner.summary.quoting import sentences_in
from rnnner.text.document import Document
from rnnner.text.unfrozen import changed

_PROCESSES, _SYMPTOMS = "MESH:D010335", "MESH:D012816"  # such as death and pain
_words_of_name = lru_cache(10_000)(words_of)


class Evidence(NamedTuple):
    """For one concept in one document. Counts are given as log(1 + n)."""

    in_title: float
    name_in_title: float  # if no mention is there, the share of its name's words that are
    mentions: float
    lateness: float  # of its first mention, as a share of the text
    link_score: float
    is_heading: float  # of MeSH; the rarer concepts outside it are more often wrong links
    broader_mentions: float  # those of its ancestors, which often refer back to it
    broader_in_passing: float  # the same, if it is itself named once, and not in the title
    narrower_mentions: float  # those of its subtypes
    narrower_in_title: float
    ancestors: float  # in the vocabulary: how specific it is
    is_family: float  # it has no ancestor, as Neoplasms has none
    is_process: float
    is_symptom: float


WEIGHTS = Evidence(
    in_title=0.83,
    name_in_title=1.92,
    mentions=1.72,
    lateness=-1.1,
    link_score=1.77,
    is_heading=1.85,
    broader_mentions=1.55,
    broader_in_passing=-0.62,
    narrower_mentions=0.97,
    narrower_in_title=-1.58,
    ancestors=1.2,
    is_family=1.69,
    is_process=-2.21,
    is_symptom=-0.95,
)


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
    subtypes: dict[str, list[_Candidate]] = {id: [] for id in candidates}
    for id, own in candidates.items():
        for family in own.families:
            if family != id and family in subtypes:
                subtypes[family].append(own)
    found, title = {}, set(words_of(document.text[:title_end]))
    for id, own in candidates.items():
        words = _words_of_name(own.name)
        shared = len(title.intersection(words)) / max(1, len(words))
        above = (candidates[family] for family in own.families - {id} if family in candidates)
        broader = log1p(sum(other.mentions for other in above))
        found[id, own.name] = Evidence(
            in_title=own.start < title_end,
            name_in_title=(own.start >= title_end) * shared,
            is_heading=id.startswith("MESH:D"),
            mentions=log1p(own.mentions),
            lateness=own.start / max(1, len(document.text)),
            link_score=own.link_score,
            broader_mentions=broader,
            broader_in_passing=broader * (own.mentions == 1 and own.start >= title_end),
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
