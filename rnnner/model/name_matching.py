"""Finding listed names, whatever their letter case, number or spelling."""

from bisect import bisect_right
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import pairwise

import numpy as np

from rnnner.errors import RnnnerError
from rnnner.features.lexicon import FIRST, LAST, LONGEST_NAME, SINGLE, Lexicon
from rnnner.model.name_lists import Listed, Names, read_list
from rnnner.text.analysis import Analysis, analysis_of
from rnnner.text.document import Document, Span
from rnnner.text.spelling import word_key

Key = tuple[str, ...]

_SILENT = {"-", "'", "s"}  # so "Sjogren's", "Sjogrens" and "Sjogren" all match
_POSSESSIVES = "'s", "’s"


class NameList:
    """A name of up to four capitals matches only in capitals: "ALL" is not "all"."""

    def __init__(self, source: Names) -> None:
        self.entries = read_list(source)
        names = [entry.name for entry in self.entries]
        self._by_key: dict[Key, Listed] = {}
        for entry, forms in zip(self.entries, _forms(names)):
            if len(forms) > LONGEST_NAME:
                cause = f"is no name: it has over {LONGEST_NAME} tokens"
                raise RnnnerError(f"{entry.place}: {entry.name[:60]!r} {cause}")
            key = _keys(forms)[0 if _is_acronym(entry.name) else 1]
            if key not in self._by_key or not self._by_key[key].concept:
                self._by_key[key] = entry
        self._by_key.pop((), None)
        self._lexicons = [
            Lexicon.of(own, key)
            for key, wanted in ((_as_written, True), (_in_any_form, False))
            if (own := [name for name in names if _is_acronym(name) == wanted])
        ]
        self._possessives = {n.lower()[:-2] for n in names if n.endswith(_POSSESSIVES)}

    def entries_of(self, names: Iterable[str]) -> dict[str, Listed]:
        """For each of `names` that is on the list, its entry."""
        distinct = list(dict.fromkeys(names)) if self.entries else []
        keys = map(_keys, _forms(distinct))
        found = (self._by_key.get(exact) or self._by_key.get(loose) for exact, loose in keys)
        return {name: entry for name, entry in zip(distinct, found) if entry}

    def find(self, documents: list[Document]) -> list[list[Span]]:
        """Each document's uses of the names. Of two that overlap, the first or longer stays."""
        found: list[list[Span]] = [[] for _ in documents]
        if not self.entries:
            return found
        analysis = analysis_of(documents)
        spans = [span for lexicon in self._lexicons for span in _spans(lexicon, analysis)]
        text, origins, done = analysis.text, analysis.origins, 0
        for start, end in sorted(spans, key=lambda span: (span[0], -span[1])):
            if start >= done:
                if text[start:end].lower() in self._possessives:
                    end += 2 * text.startswith(_POSSESSIVES, end)
                d, done = bisect_right(origins, start) - 1, end
                found[d].append((start - origins[d], end - origins[d]))
        return found


def _is_acronym(name: str) -> bool:
    letters = name.removesuffix("s")
    return letters.isupper() and len(letters) <= 4 and (letters == name or len(letters) > 1)


def _as_written(form: str) -> str | None:
    if form in _SILENT:
        return None
    return form[:-1] if len(form) > 2 and form[:-1].isupper() and form[-1] == "s" else form


@lru_cache(1 << 15)
def _in_any_form(form: str) -> str | None:
    return None if form in _SILENT else word_key(form)


def _keys(forms: list[str]) -> tuple[Key, Key]:
    return tuple(filter(None, map(_as_written, forms))), tuple(
        filter(None, map(_in_any_form, forms))
    )


def _forms(names: Sequence[str]) -> list[list[str]]:
    """The tokens of each name."""
    if not names:
        return []
    analysis = Analysis.of_names(names)
    tokens = list(map(analysis.forms.__getitem__, analysis.words.tolist()))
    return [tokens[a:b] for a, b in pairwise(analysis.document_offsets().tolist())]


def _spans(lexicon: Lexicon, analysis: Analysis) -> Iterable[Span]:
    places = lexicon.places(analysis)
    firsts, lasts = np.isin(places, (SINGLE, FIRST)), np.isin(places, (SINGLE, LAST))
    return zip(analysis.starts[firsts].tolist(), analysis.ends[lasts].tolist())
