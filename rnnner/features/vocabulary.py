"""The words and characters that a model knows, and how it describes a text with them."""

from collections.abc import Sequence
from functools import partial
from typing import Protocol

import numpy as np

from rnnner.features.encoded import UNKNOWN, Sentences, Words
from rnnner.features.genres import MAX_GENRES, NO_GENRE, Genres
from rnnner.features.lexicon import OUTSIDE, PLACES, Lexicon
from rnnner.features.short_forms import ShortForms, find_short_forms
from rnnner.text.analysis import Analysis
from rnnner.text.code_points import code_points
from rnnner.text.tokens import spelling_of
from rnnner.text.word_facts import WordFacts

# A word has four marks. The mark table has the rows for each of them in turn.
SHAPE, FORM, PLACE, GENRE = range(4)
LOWER, TITLE, LETTER, ACRONYM, CAPITALS, MIXED, NUMBER, CODE, OTHER = range(9)
PLAIN, SHORT_FORM, IN_LEXICON = range(9, 12)
OF_GENRE = IN_LEXICON + len(PLACES)
MARKS = OF_GENRE + 1 + MAX_GENRES

_UNKNOWN_CHAR = 2  # after the character CNN's two pads


class Reading(Protocol):
    """The parts of a model's config that say how it reads a word."""

    @property
    def uses_chars(self) -> bool: ...
    @property
    def cased(self) -> bool: ...
    @property
    def mark_size(self) -> int: ...
    @property
    def abbreviations(self) -> bool: ...


class KnownWords:
    """`words[i]` has row i + 1 of the word table, and `chars[i]` row i + 3 of the other."""

    def __init__(
        self,
        words: Sequence[str],
        chars: str,
        lexicon: Lexicon | None = None,
        genres: Genres | None = None,
    ) -> None:
        self.words, self.chars, self.lexicon, self.genres = words, chars, lexicon, genres
        self.word_count, self.char_count = len(words) + 1, len(chars) + _UNKNOWN_CHAR + 1
        self._word_ids = dict(zip(words, range(1, self.word_count)))
        self._rows = WordFacts(partial(_row_of, self._word_ids))
        codes = code_points(chars)
        self._char_ids = np.full(codes.max(initial=0) + 2, _UNKNOWN_CHAR, np.int32)
        self._char_ids[codes] = np.arange(_UNKNOWN_CHAR + 1, self.char_count)

    def __contains__(self, word: object) -> bool:
        return word in self._word_ids

    def encode(self, tokens: Analysis, config: Reading) -> Sentences:
        words, rows = self._describe(tokens, config), tokens.words
        if self.genres is not None:
            words, rows, genres = _copies(words, rows, self.genres.of_tokens(tokens))
            words.marks[:, GENRE] = OF_GENRE + genres
        if self.lexicon is not None:
            words, rows, places = _copies(words, rows, self.lexicon.places(tokens))
            words.marks[:, PLACE] = IN_LEXICON + places
        if config.abbreviations and (short_forms := find_short_forms(tokens)):
            words, rows = _expand(words, rows, short_forms)
        return Sentences(words, rows, tokens.offsets)

    def _describe(self, analysis: Analysis, config: Reading) -> Words:
        forms = analysis.forms
        ids = np.full((len(forms), 1 + config.abbreviations), -1, np.int32)
        ids[:, 0] = self._rows.of(forms)
        marks = np.empty((len(forms), 4), np.int32)
        marks[:] = OTHER, PLAIN, IN_LEXICON + OUTSIDE, OF_GENRE + NO_GENRE
        if config.mark_size:
            marks[:, SHAPE] = _SHAPES.of(forms)
        if not config.uses_chars:
            return Words(ids, marks, np.zeros((len(forms), 2), np.int64), self._char_ids[:0])
        codes, edges = analysis.spelling if config.cased else spelling_of(analysis.lowered)
        spelling = edges.repeat(2)[1:-1].reshape(-1, 2)
        return Words(ids, marks, spelling, self._char_ids.take(codes, mode="clip"))


def _row_of(word_ids: dict[str, int], form: str) -> int:
    return word_ids.get(form.lower(), UNKNOWN)


def _shape(form: str) -> int:
    if not form.isalpha():
        return NUMBER if form.isdigit() else CODE if form.isalnum() else OTHER
    if form.islower():
        return LOWER
    if form.isupper():
        return LETTER if len(form) == 1 else ACRONYM if len(form) <= 3 else CAPITALS
    return TITLE if form.istitle() else MIXED


_SHAPES = WordFacts(_shape)


def _copies(
    words: Words, rows: np.ndarray, contexts: np.ndarray
) -> tuple[Words, np.ndarray, np.ndarray]:
    """A copy of each word for each of its contexts, the tokens' rows, and each copy's context."""
    V = len(words.ids)
    pairs, rows = _distinct(contexts * V + rows)
    return words.take(pairs % V), rows, pairs // V


def _distinct(numbers: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """`np.unique` with its inverse. Numbers that lie close together need no sorting."""
    size = numbers.max(initial=0) + 1
    if size > 4 * len(numbers) + 1000:
        return np.unique(numbers, return_inverse=True)
    present = np.zeros(size, bool)
    present[numbers] = True
    return present.nonzero()[0], (present.cumsum() - 1)[numbers]


def _expand(words: Words, rows: np.ndarray, short_forms: ShortForms) -> tuple[Words, np.ndarray]:
    """Move short forms to words of their own, with the long form's head in their bags."""
    V = len(words.ids)
    short, own_rows, definitions = _copies(words, rows[short_forms.tokens], short_forms.definitions)
    head = rows[short_forms.heads[definitions]]
    short.ids[:, 1] = words.ids[head, 0]
    short.marks[:, FORM] = SHORT_FORM
    short.marks[:, PLACE] = np.maximum(short.marks[:, PLACE], words.marks[head, PLACE])
    rows = rows.copy()
    rows[short_forms.tokens] = V + own_rows
    return words.followed_by(short), rows
