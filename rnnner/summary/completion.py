"""Give each document what it still lacks: mentions, concepts and assertions."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from itertools import groupby

from rnnner.concepts.ids import concept_ids, standard_id
from rnnner.concepts.vocabulary import Vocabulary
from rnnner.errors import RnnnerError
from rnnner.summary.duplicates import Record
from rnnner.summary.findings import concepts_of, is_disease, is_tagged
from rnnner.text.document import Document, Mention
from rnnner.text.stage import Stage, run_batch
from rnnner.text.unfrozen import changed, with_mentions

Run = Callable[[Iterable[Document], Sequence[Stage]], Iterator[Document]]

BUNDLED_PREFIXES = ("MESH:", "OMIM:", "MONDO:")
_MOST_WORDINGS = 100_000  # that are remembered with a user's own ids


@dataclass
class _File:
    """What any of a file's records has."""

    diseases: bool = False
    other_types: bool = False
    bundled_ids: bool = False  # of MeSH, OMIM or Mondo
    other_ids: bool = False

    @property
    def has_own_ids(self) -> bool:
        return self.other_ids and not self.bundled_ids


@dataclass
class Completion:
    """`observe` every record, then call it on those that count."""

    stages: Mapping[str, Stage]  # by name; each is loaded only if some document needs it
    vocabulary: Vocabulary
    retag: bool = False  # ignore the input's mentions
    relink: bool = False  # ignore its concepts
    min_link_score: float = 0.0
    needs_codes: bool = False  # which the linker gives, even to a mention that has its concept
    kept: int = 0  # documents that were tagged already
    has_textless: bool = False
    other_types: Counter[str] = field(default_factory=Counter)  # mentions that are not of diseases
    _files: dict[int, _File] = field(default_factory=lambda: defaultdict(_File))
    _own_links: dict[str, set[tuple[str | None, str | None]]] = field(
        default_factory=lambda: defaultdict(set)
    )

    def observe(self, document: Document, number: int, name: str) -> None:
        """Learn what a file has, and refuse what cannot be counted."""
        file, mentions = self._files[number], list(filter(is_disease, document.mentions))
        file.diseases |= bool(mentions)
        file.other_types |= len(mentions) < len(document.mentions)
        if document.state == "textless":
            self.has_textless = True
            if self.retag or not all(mention.assertion for mention in mentions):
                purpose = "tag" if self.retag else "tell which mentions are negated"
                raise RnnnerError(
                    f"{name}: a table of mentions has no text from which to {purpose}; "
                    "summarise the original input, or the JSONL that `rnnner tag` writes"
                )
        if self.retag or self.relink or not self.vocabulary.is_bundled:
            return
        for mention in mentions:
            if _has_bundled_id(mention):
                file.bundled_ids = True
            elif concept_ids(mention):
                file.other_ids = True
                if len(self._own_links) < _MOST_WORDINGS:
                    link = mention.concept, mention.concept_name
                    self._own_links[mention.text.casefold()].add(link)

    def __call__(self, records: Iterable[Record], run: Run) -> Iterator[Document]:
        for has_own_ids, alike in groupby(records, lambda own: self._files[own.file].has_own_ids):
            documents = (self._prepared(own.document, self._files[own.file]) for own in alike)
            yield from run(documents, self._stages(has_own_ids))

    def _stages(self, has_own_ids: bool) -> list[Stage]:
        """The bundled concepts are not mixed among a user's own."""
        named = self.stages
        stages: list[Stage] = [partial(_where, _is_untagged, named["model"])]
        if "corrections" in named:
            stages.append(partial(_where, _has_text, named["corrections"]))
        if not has_own_ids:
            linker = named["linker"]
            stages.append(linker if self.needs_codes else partial(_where, _lacks_links, linker))
        if self.min_link_score:
            stages.append(partial(_unlink_below, self.min_link_score))
        stages.append(partial(_mark_rest, named["assertions"]))
        return stages + [named[name] for name in ("main", "under") if name in named]

    def _prepared(self, document: Document, file: _File) -> Document:
        """With just those of its mentions and links that are to be kept."""
        if self.retag:
            return changed(document, mentions=(), state=None)
        if file.other_types and not file.diseases and document.state == "checked":
            document = changed(document, state=None)  # whoever checked it looked for other things
        self.kept += is_tagged(document)
        self.other_types.update(m.type for m in document.mentions if not is_disease(m))
        prepared = self._with_own_link if file.has_own_ids else self._with_kept_link
        return with_mentions(document, map(prepared, filter(is_disease, document.mentions)))

    def _with_own_link(self, mention: Mention) -> Mention:
        """A mention that a curator added gets the id that the same words have elsewhere."""
        if concept_ids(mention):
            return mention
        links = self._own_links.get(mention.text.casefold(), ())
        concept, name = next(iter(links)) if len(links) == 1 else (None, None)
        return changed(mention, concept=concept, concept_name=name)

    def _with_kept_link(self, mention: Mention) -> Mention:
        vocabulary = self.vocabulary
        if self.relink:
            return _unlinked(mention)
        if not vocabulary.is_bundled:  # only a person's choice from that vocabulary stands
            is_known = all(vocabulary.row(id) is not None for id in concepts_of(mention))
            is_chosen = mention.concept_score in (None, 1.0)
            return self._named(mention) if is_known and is_chosen else _unlinked(mention)
        return mention if mention.concept_name else self._named(mention)

    def _named(self, mention: Mention) -> Mention:
        """A corpus's ids as the linker writes them, so that two ids of one disease are one."""
        if not mention.concept:
            return mention
        ids = sorted(concept_ids(mention, self.vocabulary.main_id))
        if not ids:  # a corpus writes -1 where nothing fits
            return changed(mention, concept=None, concept_score=1.0)
        rows = list(map(self.vocabulary.row, ids))
        if all(row is None for row in rows) and not _has_bundled_id(mention):
            return mention
        names = ("" if row is None else self.vocabulary.concept(row).name for row in rows)
        return changed(mention, concept="|".join(ids), concept_name="|".join(names))


def _has_bundled_id(mention: Mention) -> bool:
    """A bare number may be anyone's, and so may a bare D001249 that has its own name."""
    id = (mention.concept or "").strip()
    if mention.concept_name or id[:1].isdigit():
        return id.startswith(BUNDLED_PREFIXES)
    return any(id.startswith(BUNDLED_PREFIXES) for id in concept_ids(mention, standard_id))


def _where(test: Callable[[Document], bool], stage: Stage, batch: list[Document]) -> list[Document]:
    """Run a stage on only those documents that pass a test."""
    chosen = [i for i, document in enumerate(batch) if test(document)]
    if len(chosen) == len(batch):
        return stage(batch)  # which shares the batch's analysis
    done = dict(zip(chosen, run_batch([stage], [batch[i] for i in chosen]))) if chosen else {}
    return [done.get(i, document) for i, document in enumerate(batch)]


def _is_untagged(document: Document) -> bool:
    return not is_tagged(document)


def _has_text(document: Document) -> bool:
    return document.state != "textless"


def _lacks_links(document: Document) -> bool:
    """A score with no concept is a person's word that nothing fits."""
    return not all(mention.concept or mention.concept_score for mention in document.mentions)


def _unlinked(mention: Mention) -> Mention:
    return changed(mention, concept=None, concept_name=None, concept_score=None, codes=None)


def _unlink_below(least: float, batch: list[Document]) -> list[Document]:
    def sure(mention: Mention) -> Mention:
        score = mention.concept_score
        return _unlinked(mention) if score is not None and score < least else mention

    return [with_mentions(document, map(sure, document.mentions)) for document in batch]


def _mark_rest(marker: Stage, batch: list[Document]) -> list[Document]:
    """Mark the mentions that have no assertion, and leave the others as they are."""
    if all(mention.assertion for document in batch for mention in document.mentions):
        return batch
    marked = list(marker(batch))
    for i, (old, new) in enumerate(zip(batch, marked)):
        if any(mention.assertion for mention in old.mentions):
            pairs = zip(old.mentions, new.mentions)
            marked[i] = with_mentions(old, (a if a.assertion else b for a, b in pairs))
    return marked
