"""What the labelled documents call each concept."""

from collections.abc import Iterable, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from experiments.linker.catalogue import catalogue, items
from experiments.linker.corpora import Abstract
from experiments.linker.listed import is_short
from rnnner.concepts.ids import concept_ids
from rnnner.concepts.names import Stems
from rnnner.linking.senses import word_number
from rnnner.linking.short_forms import read
from rnnner.linking.wordings import searchable
from rnnner.text.analysis import Analysis

Rows = frozenset[int]  # the concepts that a name stands for; none if the vocabulary lacks one


class Usage(NamedTuple):
    """A document uses a name, however often."""

    name: str  # with its short forms written out
    words: Stems
    rows: Rows
    corpus: str
    document: str


class ShortUsage(NamedTuple):
    """A document uses a short form that it does not define."""

    short: str
    row: int
    words: np.ndarray  # `word_number` of each of its tokens
    named: set[int]  # the concepts of its other names


def usages_of(abstracts: Sequence[Abstract]) -> tuple[list[Usage], list[ShortUsage]]:
    analysis = Analysis([abstract.document for abstract in abstracts], fused_references=True)
    numbers = np.array(list(map(word_number, analysis.forms)), np.int32)[analysis.words]
    offsets = analysis.document_offsets()
    usages, shorts = [], []
    for d, (corpus, document, _) in enumerate(abstracts):
        names, wordings, _ = read(analysis.definitions[d], document.mentions, document.text)
        labelled = []
        for mention, name in zip(document.mentions, names):
            labelled.append((wordings[name], _rows(concept_ids(mention))))
            parts = zip(items(mention.parts), items(mention.concept))
            labelled += [(part, _rows([id])) for part, id in parts]
        is_complete = corpus not in ("medmentions", "craft")  # their other ids may be diseases too
        labelled = [(name, rows) for name, rows in dict.fromkeys(labelled) if rows or is_complete]
        spelt = {(searchable(name), rows): name for name, rows in labelled if not is_short(name)}
        usages += [Usage(n, w, rows, corpus, document.id) for (w, rows), n in spelt.items() if w]
        named = {row for _, rows in spelt for row in rows}
        shorts += [
            ShortUsage(name, min(rows), numbers[offsets[d] : offsets[d + 1]], named)
            for name, rows in labelled
            if is_short(name) and len(rows) == 1 and corpus != "craft"
        ]
    return usages, shorts


def _rows(ids: Iterable[str]) -> Rows:
    rows = [_by_umls().get(id, catalogue().vocabulary.row(id)) for id in ids]
    return frozenset() if None in rows else frozenset(row for row in rows if row is not None)


@cache
def _by_umls() -> dict[str, int]:
    return {id: row for row, record in catalogue().mondo for id in items(record["umls"])}
