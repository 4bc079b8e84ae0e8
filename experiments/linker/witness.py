"""Whether the unlabelled text bears a link out.

Two abstracts of the corpora gave "blood loss" Postpartum Hemorrhage, but few of the passages that
have those words name that disease.
"""

from collections import defaultdict
from functools import cache

from experiments.linker.convention import Convention
from experiments.linker.literature import Literature
from experiments.linker.usage import Rows
from rnnner.concepts.names import Stems, words_of
from rnnner.linking.wordings import searchable

_PASSAGES, _BORNE_OUT = 7, 0.05  # enough to judge a name by, and the share that must agree


class Witness:
    def __init__(self, convention: Convention, literature: Literature) -> None:
        self._above = cache(convention.vocabulary.ancestor_rows)
        self._named: defaultdict[int, set[int]] = defaultdict(set)
        self._passages: defaultdict[Stems, set[int]] = defaultdict(set)
        listed, stems = convention.settle([]), cache(searchable)
        meanings = list(map(listed.get, map(words_of, literature.spellings)))
        for passage, spelling in literature.named.tolist():
            if meaning := meanings[spelling]:
                self._named[passage].update(meaning.rows)
        for mention in literature.mentions:
            self._passages[stems(mention.wording)].add(mention.passage)

    def doubts(self, words: Stems, rows: Rows | None) -> bool:
        """A passage agrees with a link if it has a listed name of that concept, or of a subtype."""
        own = self._passages[words]
        if rows is None or len(rows) != 1 or len(own) < _PASSAGES:
            return False
        (row,) = rows
        agreeing = sum(any(row == k or row in self._above(k) for k in self._named[p]) for p in own)
        return agreeing < _BORNE_OUT * len(own)
