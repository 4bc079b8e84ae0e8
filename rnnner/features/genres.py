"""Which training corpus a document reads like, as a hint to the network.

Corpora label differently: one marks "pain" as a disease and another does not. A sentence seldom
shows which convention it falls under, but the words of its whole document do.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import repeat

import numpy as np

from rnnner.errors import RnnnerError
from rnnner.features.tokenised import Tokenised, tokenise
from rnnner.text.document import Document

NO_GENRE, MAX_GENRES = 0, 8  # genres count from 1
_FEWEST_DOCUMENTS, _ODDS = 8, 4  # a cue is in so many documents, and so much rarer in other genres


class Genres:
    """`cues[g]` are the lower-case words that point to genre g + 1."""

    def __init__(self, cues: Sequence[Sequence[str]]) -> None:
        if not 2 <= len(cues) <= MAX_GENRES:
            raise RnnnerError(f"genres need from 2 to {MAX_GENRES} corpora, not {len(cues)}")
        self.cues = cues
        self._genre_of = {word: g for g, words in enumerate(cues, 1) for word in words}

    def of_tokens(self, tokens: Tokenised) -> np.ndarray:
        """The genre of each token's document: one with 2n + 2 cues, if the next best has n."""
        look_up, columns = self._genre_of.get, len(self.cues) + 1
        cues = np.fromiter(map(look_up, tokens.lowered, repeat(NO_GENRE)), np.int64)
        lengths = np.diff(tokens.document_offsets())
        documents = np.arange(len(lengths)).repeat(lengths)
        votes = np.bincount(documents * columns + cues[tokens.words], None, len(lengths) * columns)
        votes = votes.reshape(-1, columns)[:, 1:]
        second, first = np.sort(votes)[:, -2:].T
        return np.where(first >= 2 * second + 2, 1 + votes.argmax(axis=1), NO_GENRE)[documents]


def learn_genres(corpora: Iterable[Iterable[Document]]) -> Genres:
    """One genre for each corpus."""
    counts, sizes = [], []
    for corpus in map(list, corpora):
        words = (set(tokenise([document]).lowered) for document in corpus)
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
