"""Linking the short forms that a document does not define. In doubt, one stays unlinked.

Its likeliest sense comes first, if that is sure. Next comes another mention that spells it out.
"""

from collections.abc import Collection, Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from rnnner.concepts.vocabulary import bundled_vocabulary
from rnnner.linking.known import LISTED, NO_LINK, Link
from rnnner.linking.model import LinkerModel
from rnnner.linking.senses import REACH, Use, bare_form, likeliest, word_number
from rnnner.linking.short_forms import first_that, has_initials, spells_out
from rnnner.linking.wordings import Wordings
from rnnner.text.abbreviations import is_short_form
from rnnner.text.analysis import Analysis
from rnnner.text.cleaning import plain
from rnnner.text.word_facts import WordFacts

_LEAST_SENSE, _SURE_SENSE = 0.55, 0.9
_SPELLERS = (has_initials, 0.9), (spells_out, 0.7)  # each with the trust put in it
_LONGEST_IN_LOWER_CASE = 6
_WORD_NUMBERS = WordFacts(word_number)


class Place(NamedTuple):
    """Where a short form is first used."""

    short: str
    document: int
    start: int


class Undefined:
    def __init__(self, model: LinkerModel, wordings: Wordings) -> None:
        self._model, self._wordings = model, wordings
        self._row = lru_cache(maxsize=1 << 14)(self._senses_row)
        self._above = lru_cache(maxsize=1 << 14)(bundled_vocabulary().ancestor_rows)

    def may_be_short(self, name: str) -> bool:
        if name[1:].islower():  # text in lower case has short forms too
            return len(name) <= _LONGEST_IN_LOWER_CASE and self._row(name) is not None
        return is_short_form(name)

    def settle(
        self, places: Sequence[Place], links: list[dict[str, Link]], analysis: Analysis
    ) -> None:
        """Replace the short forms' links among those of each document's names."""
        places = [own for own in places if links[own.document][own.short].score < LISTED]
        rows = {own: row for own in places if (row := self._row(own.short)) is not None}
        senses = dict(zip(rows, self._senses(rows, links, analysis))) if rows else {}
        for place in places:
            own = links[place.document]
            own[place.short] = _or_spelt_out(place.short, senses.get(place, own[place.short]), own)

    def _senses_row(self, short: str) -> int | None:
        """A known name is not in doubt if it is in lower case, or in the user's vocabulary."""
        is_plain = short[1:].islower() or not self._model.vocabulary.is_bundled
        if is_plain and self._wordings.known([short])[0]:
            return None
        return self._model.senses.row(plain(short))

    def _senses(
        self, rows: dict[Place, int], links: list[dict[str, Link]], analysis: Analysis
    ) -> list[Link]:
        offsets = analysis.document_offsets().tolist()
        tokens = analysis.starts.searchsorted([analysis.origins[d] + at for _, d, at in rows])
        around = [
            analysis.words[max(at - REACH, offsets[d]) : min(at + REACH, offsets[d + 1])]
            for (_, d, _), at in zip(rows, tokens.tolist())
        ]
        numbers, wanted = np.zeros(len(analysis.forms), np.int32), np.unique(np.concatenate(around))
        numbers[wanted] = _WORD_NUMBERS.of([analysis.forms[word] for word in wanted.tolist()])
        named = {d: self._named(links[d]) for d in {place.document for place in rows}}
        uses = [
            Use(row, len(bare_form(short)), numbers[words], named[d])
            for ((short, d, _), row), words in zip(rows.items(), around)
        ]
        senses = likeliest(uses, self._model.senses, self._model.by_context, self._above)
        return [self._as_own(own) if own.score >= _LEAST_SENSE else NO_LINK for own in senses]

    def _named(self, links: dict[str, Link]) -> Collection[int]:
        """The bundled concepts that a document names in full."""
        if not self._model.vocabulary.is_bundled:
            return ()
        sure = (
            link for name, link in links.items() if link.score > 0.5 and not is_short_form(name)
        )
        return set(self._model.rows(label for link in sure for label in link.labels))

    def _as_own(self, sense: Link) -> Link:
        """A sense is a bundled concept. Another vocabulary may have its id, or else its name."""
        vocabulary = self._model.vocabulary
        if vocabulary.is_bundled:
            return sense
        concept = bundled_vocabulary().concept(sense.labels[0])
        for row in map(vocabulary.row, concept.ids):
            if row is not None:
                return Link((row,), sense.score)
        return self._wordings.links([concept.name])[concept.name].trusted(sense.score)


def _or_spelt_out(short: str, sense: Link, links: dict[str, Link]) -> Link:
    for fits, trust in _SPELLERS if sense.score < _SURE_SENSE else ():
        name = first_that(fits, short, (name for name in links if name != short))
        if name and links[name].score * trust > sense.score:
            return links[name].trusted(trust)
    return sense
