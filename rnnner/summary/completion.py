"""Give documents what they still lack: mentions, concepts and assertions."""

from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial
from itertools import chain, groupby
from operator import itemgetter
from typing import TYPE_CHECKING, NamedTuple

from rnnner.scoring.concepts import concept_ids, is_disease_type
from rnnner.summary.findings import BUNDLED_PREFIXES
from rnnner.text.document import Document, Mention
from rnnner.text.stage import Stage

if TYPE_CHECKING:
    from rnnner.linking.concepts import Labels

Run = Callable[[Iterable[Document], Sequence[Stage]], Iterator[Document]]

# A file that has no mention within this many documents, or characters, is taken for untagged.
_LOOK_AHEAD, _LOOK_AHEAD_CHARACTERS = 1000, 5_000_000


class _Kind(NamedTuple):
    """What the first documents of a file show."""

    tagged: bool  # so a document without mentions has none
    # Whether its tagged documents have a `row`. If not, a row is a record with no "mentions" key.
    has_rows: bool
    own_vocabulary: bool  # so the bundled linker's concepts do not belong among its own


@dataclass(frozen=True)
class Completion:
    """The stages. Each is loaded, and run, only if some document needs it."""

    tagging: Sequence[Stage]  # the tagger, and any corrections
    linker: Stage
    marker: Stage
    retag: bool = False  # ignore the input's mentions
    relink: bool = False  # ignore its concepts

    def __call__(
        self, files: Iterable[Iterable[Document]], run: Run, tally: Counter[str]
    ) -> Iterator[Document]:
        """Each file's documents in turn, complete. `tally` counts those "tagged" and "kept"."""
        for kind, alike in groupby(map(self._examine, files), itemgetter(0)):
            is_untagged = _any if self.retag else partial(_is_untagged, kind)
            documents = chain.from_iterable(documents for _, documents in alike)
            yield from run(_tallied(documents, is_untagged, tally), self._stages(kind, is_untagged))

    def _stages(self, kind: _Kind, is_untagged: Callable[[Document], bool]) -> list[Stage]:
        stages: list[Stage] = [_Where(is_untagged, *self.tagging)]
        if self.relink:
            stages.append(_Where(_has_mentions, self.linker))
        elif not kind.own_vocabulary:
            stages.append(_Where(_is_unlinked, self.linker))
        return [*stages, _Where(_has_bare_ids, _name_concepts), partial(_mark_rest, self.marker)]

    def _examine(self, file: Iterable[Document]) -> tuple[_Kind, Iterator[Document]]:
        rest, first, size = iter(file), [], 0
        for document in () if self.retag else rest:
            first.append(document)
            size += len(document.text)
            if len(first) == _LOOK_AHEAD or size > _LOOK_AHEAD_CHARACTERS:
                break
        mentions = [mention for document in first for mention in document.mentions]
        ids = [id for m in mentions if is_disease_type(m.type) for id in concept_ids(m)]
        own_vocabulary = bool(ids) and not any(id.startswith(BUNDLED_PREFIXES) for id in ids)
        has_rows = any(d.mentions and d.row and not _is_checked(d) for d in first)
        return _Kind(bool(mentions), has_rows, own_vocabulary), chain(first, rest)


class _Where:
    """Stages for only those documents that pass a test."""

    def __init__(self, test: Callable[[Document], bool], *stages: Stage) -> None:
        self._test, self._stages = test, stages

    def __call__(self, batch: list[Document]) -> list[Document]:
        chosen = {i: document for i, document in enumerate(batch) if self._test(document)}
        for stage in self._stages if chosen else ():
            chosen = dict(zip(chosen, stage(list(chosen.values()))))
        return [chosen.get(i, document) for i, document in enumerate(batch)]


def _tallied(
    documents: Iterable[Document], is_untagged: Callable[[Document], bool], tally: Counter[str]
) -> Iterator[Document]:
    for document in documents:
        tally["tagged" if is_untagged(document) else "kept"] += 1
        yield document


def _any(document: Document) -> bool:
    return True


def _is_untagged(file: _Kind, document: Document) -> bool:
    if document.mentions or _is_checked(document):
        return False
    return not file.has_rows if document.row else not file.tagged


def _is_checked(document: Document) -> bool:
    return dict(document.row).get("checked") is True


def _has_mentions(document: Document) -> bool:
    return bool(document.mentions)


def _is_unlinked(document: Document) -> bool:
    diseases = [mention for mention in document.mentions if is_disease_type(mention.type)]
    return bool(diseases) and not any(mention.concept for mention in diseases)


def _is_bare(mention: Mention) -> bool:
    """Whether it has an id as a corpus gives it: without a name, and in any spelling."""
    return bool(mention.concept) and not mention.concept_name and is_disease_type(mention.type)


def _has_bare_ids(document: Document) -> bool:
    return any(map(_is_bare, document.mentions))


@cache
def _labels() -> "Labels":
    from rnnner.linking.linker import load_linker

    return load_linker().model.labels


def _name_concepts(batch: list[Document]) -> list[Document]:
    """Write bare ids as the linker would, so that two ids of one disease count as one."""

    def named(mention: Mention) -> Mention:
        ids = sorted(concept_ids(mention, _labels().main_id))
        names = [concept.name if (concept := _labels().find(id)) else "" for id in ids]
        return replace(mention, concept="|".join(ids) or None, concept_name="|".join(names))

    return [
        replace(d, mentions=tuple(named(m) if _is_bare(m) else m for m in d.mentions))
        for d in batch
    ]


def _mark_rest(marker: Stage, batch: list[Document]) -> list[Document]:
    """Mark the mentions that have no assertion, and leave the others as they are."""
    marked = _Where(_is_unmarked, marker)(batch)
    for i, (old, new) in enumerate(zip(batch, marked)):
        if old is not new and any(mention.assertion for mention in old.mentions):
            pairs = zip(old.mentions, new.mentions)
            marked[i] = replace(old, mentions=tuple(a if a.assertion else b for a, b in pairs))
    return marked


def _is_unmarked(document: Document) -> bool:
    return not all(mention.assertion for mention in document.mentions)
