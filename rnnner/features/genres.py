"""Which training corpus a document reads like, as a hint to the network.

Corpora label differently: one marks "pain" as a disease and another does not. A sentence seldom
shows which convention it falls under, but the words of its whole document do.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import repeat

import numpy as np

from rnnner.errors import RnnnerError
from rnnner.nn.tuned.jit import kernel
from rnnner.text.analysis import Analysis
from rnnner.text.document import Document

Array = np.ndarray
NO_GENRE, MAX_GENRES = 0, 8  # genres count from 1
_FEWEST_DOCUMENTS, _ODDS = 8, 4  # a cue is in so many documents, and so much rarer in other genres


class Genres:
    """`cues[g]` are the lower-case words that point to genre g + 1."""

    def __init__(self, cues: Sequence[Sequence[str]]) -> None:
        if not 2 <= len(cues) <= MAX_GENRES:
            raise RnnnerError(f"genres need from 2 to {MAX_GENRES} corpora, not {len(cues)}")
        self.cues = cues
        self._genre_of = {word: g for g, words in enumerate(cues, 1) for word in words}

    def of_tokens(self, tokens: Analysis) -> Array:
        """The genre of each token's document: one with 2n + 2 cues, if the next best has n."""
        cues = np.fromiter(map(self._genre_of.get, tokens.lowered, repeat(NO_GENRE)), np.int64)
        genres, votes = np.empty(len(tokens.words), np.int64), np.empty(1 + MAX_GENRES, np.int64)
        _elect(genres, votes, cues, tokens.words, tokens.document_offsets())
        return genres


@kernel
def _elect(genres: Array, votes: Array, cues: Array, words: Array, documents: Array) -> None:
    for d in range(len(documents) - 1):
        for g in range(len(votes)):
            votes[g] = 0
        for t in range(documents[d], documents[d + 1]):
            votes[cues[words[t]]] += 1
        best, second = 1, 0
        for g in range(2, len(votes)):
            second = max(second, min(votes[g], votes[best]))
            best = g if votes[g] > votes[best] else best
        for t in range(documents[d], documents[d + 1]):
            genres[t] = best if votes[best] >= 2 * second + 2 else NO_GENRE


def learn_genres(corpora: Iterable[Iterable[Document]]) -> Genres:
    """One genre for each corpus."""
    counts, sizes = [], []
    for corpus in map(list, corpora):
        words = (set(Analysis([document]).lowered) for document in corpus)
        counts.append(Counter(word for distinct in words for word in distinct))
        sizes.append(len(corpus))

    def is_cue(word: str, g: int) -> bool:
        others = (k for k in range(len(counts)) if k != g)
        return counts[g][word] >= _FEWEST_DOCUMENTS and all(
            counts[g][word] * sizes[k] > _ODDS * counts[k][word] * sizes[g] for k in others
        )

    genres = Genres([sorted(w for w in counts[g] if is_cue(w, g)) for g in range(len(counts))])
    for number, cues in enumerate(genres.cues, 1):
        if not cues:
            raise RnnnerError(
                f"corpus {number} cannot be a genre: no word is in {_FEWEST_DOCUMENTS} of its "
                "documents and much rarer in the other corpora"
            )
    return genres
