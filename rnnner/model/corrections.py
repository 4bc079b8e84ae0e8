"""The stage that applies a user's lists of names that are always, or never, mentions."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from rnnner.errors import RnnnerError
from rnnner.features.lexicon import FIRST, LAST, LONGEST_NAME, SINGLE, Lexicon
from rnnner.features.tokenised import Tokenised, tokenise
from rnnner.model.name_lists import Names, listed_names
from rnnner.text.document import Document, Mention, Span
from rnnner.text.sections import with_sections

_USUAL_TYPES = "Disease", "SpecificDisease"


class Corrections:
    """A name that only `always` finds gets the most usual of the model's `types`."""

    def __init__(
        self, always: Names = (), never: Names = (), types: Sequence[str] = _USUAL_TYPES
    ) -> None:
        self._always, self._never = NameList(always), NameList(never)
        self._type = next((name for name in _USUAL_TYPES if name in types), types[0])
        for name, is_banned in zip(self._always.names, self._never.holds(self._always.names)):
            if is_banned:
                raise RnnnerError(f"{name!r} is listed both as always and as never a mention")

    def __call__(self, documents: list[Document]) -> list[Document]:
        banned = iter(self._never.holds([m.text for d in documents for m in d.mentions]))
        corrected = []
        for document, spans in zip(documents, self._always.find(documents)):
            kept = [mention for mention in document.mentions if not next(banned)]
            mentions = self._added(document.text, kept, spans)
            mentions = with_sections(mentions, document)
            corrected.append(replace(document, mentions=tuple(mentions)))
        return corrected

    def _added(self, text: str, found: list[Mention], spans: list[Span]) -> list[Mention]:
        """A listed name replaces what it overlaps, unless it lies within a longer mention."""
        starts, ends = [m.start for m in found], [m.end for m in found]
        added, replaced = [], set[int]()
        for start, end in spans:
            touched = range(bisect_right(ends, start), bisect_left(starts, end))
            old = found[touched[-1]] if touched else None
            if old and old.start <= start and end <= old.end and len(old.text) > end - start:
                continue
            replaced.update(touched)
            added.append(Mention(start, end, text[start:end], old.type if old else self._type, 1.0))
        kept = [mention for k, mention in enumerate(found) if k not in replaced]
        return sorted(kept + added, key=lambda mention: mention.start)


class NameList:
    """Names match in any case, but a short one in capitals only so: "ALL" is not "all"."""

    def __init__(self, source: Names) -> None:
        self.names = listed_names(source)
        tokens = _tokens(self.names)
        for name, length in zip(self.names, np.diff(tokens.document_offsets())):
            if length > LONGEST_NAME:
                raise RnnnerError(f"{name[:60]!r} is no name: it has over {LONGEST_NAME} tokens")
        acronyms = {name for name in self.names if name.isupper() and len(name) <= 4}
        self._acronyms = Lexicon.of(acronyms)
        self._others = Lexicon.of(name.lower() for name in set(self.names) - acronyms)
        self._possessives = {n.lower()[:-2] for n in self.names if n.endswith(("'s", "’s"))}

    def holds(self, names: list[str]) -> np.ndarray:
        if not self.names:
            return np.zeros(len(names), bool)
        tokens = _tokens(names)
        return self._acronyms.holds(tokens) | self._others.holds(_lowered(tokens))

    def find(self, documents: list[Document]) -> list[list[Span]]:
        """Each document's uses of the names. Of two that overlap, the first or longer stays."""
        found: list[list[Span]] = [[] for _ in documents]
        if not self.names:
            return found
        tokens = tokenise(documents)
        places = self._others.places(_lowered(tokens))
        spans = _spans(places, tokens) + _spans(self._acronyms.places(tokens), tokens)
        done = 0
        for start, end in sorted(spans, key=lambda span: (span[0], -span[1])):
            if start >= done:
                if tokens.text[start:end].lower() in self._possessives:
                    end += 2 * tokens.text.startswith(("'s", "’s"), end)
                d, done = bisect_right(tokens.origins, start) - 1, end
                found[d].append((start - tokens.origins[d], end - tokens.origins[d]))
        return found


def _tokens(names: list[str]) -> Tokenised:
    return tokenise([Document("", name) for name in names])


def _lowered(tokens: Tokenised) -> Tokenised:
    return replace(tokens, forms=tokens.lowered)


def _spans(places: np.ndarray, tokens: Tokenised) -> list[Span]:
    firsts, lasts = np.isin(places, (SINGLE, FIRST)), np.isin(places, (SINGLE, LAST))
    return list(zip(tokens.starts[firsts].tolist(), tokens.ends[lasts].tolist()))
