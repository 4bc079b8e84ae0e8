"""The stage that applies a user's lists of names that are always, or never, mentions."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Sequence
from itertools import accumulate

from rnnner.concepts.ids import is_disease_type, is_id
from rnnner.concepts.vocabulary import Vocabulary, bundled_vocabulary
from rnnner.errors import RnnnerError
from rnnner.model.name_lists import Listed, Names
from rnnner.model.name_matching import NameList
from rnnner.text.analysis import analysis_of
from rnnner.text.document import Document, Mention, Span
from rnnner.text.sections import with_sections
from rnnner.text.unfrozen import changed, with_mentions

Link = tuple[str | None, str | None]  # ids and names, each joined by bars

_USUAL_TYPES = "Disease", "SpecificDisease"
_NO_CONCEPT = "-", "-1"


class AlwaysNever:
    """A name that only `always` finds gets the most usual of the model's `types`.

    A concept in `always` gets the score 1, and a linker that keeps links then leaves it alone. With
    `links_only`, no mention is added, and those of other diseases lose their links.
    """

    def __init__(
        self,
        always: Names = (),
        never: Names = (),
        types: Sequence[str] = _USUAL_TYPES,
        vocabulary: Callable[[], Vocabulary] = bundled_vocabulary,
        links_only: bool = False,
    ) -> None:
        self._always, self._never, self._links_only = NameList(always), NameList(never), links_only
        self._type = next((name for name in _USUAL_TYPES if name in types), types[0])
        banned = self._never.entries_of(entry.name for entry in self._always.entries)
        for name, entry in banned.items():
            cause = "is listed both as always and as never a mention"
            raise RnnnerError(f"{entry.place}: {name!r} {cause}")
        for name, concept, place in self._never.entries:
            if concept:
                raise RnnnerError(f"{place}: {name!r} is never a mention, so it takes no concept")
        self._links = _checked_links(self._always, vocabulary)

    def __call__(self, documents: list[Document]) -> list[Document]:
        banned = self._never.entries_of(m.text for d in documents for m in d.mentions)
        found = [[m for m in d.mentions if m.text not in banned] for d in documents]
        if self._links_only:
            found = [list(map(_unlinked, own)) for own in found]
        else:
            for d, spans in enumerate(self._always.find(documents)):
                if spans:
                    found[d] = self._with_names(documents[d], found[d], spans)
        if self._links:
            found = self._with_links(documents, found)
        return list(map(with_mentions, documents, found))

    def _with_names(
        self, document: Document, found: list[Mention], spans: list[Span]
    ) -> list[Mention]:
        """A listed name replaces what it overlaps, unless it lies within a longer mention."""
        found = sorted(found, key=lambda mention: mention.start)
        starts, reaches = [m.start for m in found], list(accumulate((m.end for m in found), max))
        added, replaced = [], set[int]()
        for start, end in spans:
            near = range(bisect_right(reaches, start), bisect_left(starts, end))
            touched = [k for k in near if found[k].end > start]
            if holders := [k for k in touched if starts[k] <= start and end <= found[k].end]:
                for k in holders:
                    if (starts[k], found[k].end) == (start, end):
                        found[k] = changed(found[k], score=1.0)
                continue
            replaced.update(touched)
            type = found[touched[-1]].type if touched else self._type
            added.append(Mention(start, end, document.text[start:end], type, 1.0))
        kept = [mention for k, mention in enumerate(found) if k not in replaced]
        return sorted([*kept, *with_sections(added, document)], key=lambda mention: mention.start)

    def _with_links(
        self, documents: list[Document], found: list[list[Mention]]
    ) -> list[list[Mention]]:
        """A short form that its document defines as a listed name gets that name's concept."""
        definitions = analysis_of(documents).definitions
        long_forms = [{short: own.long for short, own in d.items()} for d in definitions]
        names = [m.text for own in found for m in own] + [n for d in long_forms for n in d.values()]
        entries = self._always.entries_of(names)
        links = {name: self._links[e.concept] for name, e in entries.items() if e.concept}

        def linked(mention: Mention, long_form_of: dict[str, str]) -> Mention:
            text = mention.text
            long_form = long_form_of.get(text) or long_form_of.get(text.removesuffix("s"), "")
            if not (link := links.get(text) or links.get(long_form)):
                return mention
            ids, names = link
            return changed(mention, concept=ids, concept_name=names, concept_score=1.0, codes=None)

        return [[linked(m, defined) for m in own] for own, defined in zip(found, long_forms)]


def _unlinked(mention: Mention) -> Mention:
    if not is_disease_type(mention.type):
        return mention
    return changed(mention, concept=None, concept_name=None, concept_score=None, codes=None)


def _checked_links(always: NameList, load: Callable[[], Vocabulary]) -> dict[str, Link]:
    """The link that each concept of the list stands for, by the way it is written there."""
    given = [entry for entry in always.entries if entry.concept]
    if not given:
        return {}
    vocabulary = load()
    links = {str(entry.concept): _link(entry, vocabulary) for entry in given}
    firsts = always.entries_of(entry.name for entry in given)
    for name, concept, place in given:
        first = firsts.get(name)
        if first and first.concept and links[first.concept] != links[str(concept)]:
            raise RnnnerError(
                f"{place}: {name!r} has the concept {concept}, but {first.concept} in {first.place}"
            )
    return links


def _link(entry: Listed, vocabulary: Vocabulary) -> Link:
    written = entry.concept or ""
    if written in _NO_CONCEPT:
        return None, None
    concepts = []
    for id in [written] if vocabulary.find(written) else re.split(r"\s*[|+,;]\s*", written):
        if (concept := vocabulary.find(id)) is None:
            cause = "no concept of the vocabulary has the id {!r}"
            if not is_id(id) and not any(map(str.isdigit, id)):
                cause = "{!r} is not an id; `rnnner concept` gives the id of a name"
            raise RnnnerError(f"{entry.place}: {cause.format(id[:80])}")
        concepts.append(concept)
    concepts = list(dict.fromkeys(concepts))
    return "|".join(c.id for c in concepts), "|".join(c.name for c in concepts)
