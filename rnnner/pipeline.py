"""The stages, in their order: tag, correct, link, mark assertions, then judge whole documents.

A stage's modules are imported only when it is loaded, so nobody waits for one that is not used.
"""

import os
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

from rnnner.errors import RnnnerError
from rnnner.files import file_digest
from rnnner.model.arguments import checked_min_score
from rnnner.model.bundle import BUNDLED_MODELS, DEFAULT_MODEL, model_path
from rnnner.text.document import CODE_KINDS, Document
from rnnner.text.stage import Stage

if TYPE_CHECKING:
    from rnnner.concepts.vocabulary import Vocabulary
    from rnnner.linking.linker import Linker
    from rnnner.model.name_lists import Names
    from rnnner.model.tagger import Tagger

Name = str | os.PathLike[str]  # of something bundled, or of a file


def load(
    model: Name = DEFAULT_MODEL,
    *,
    link: bool = False,
    vocabulary: Name | None = None,
    assertions: bool = False,
    always: "Names | None" = None,
    never: "Names | None" = None,
    codes: str | Iterable[str] = (),
) -> "Tagger":
    """A bundled model by its name, `general` or `ncbi`, or a saved one by its path.

    `always` and `never` correct its mentions. `link` gives each a concept, from `vocabulary` if
    there is one. `assertions` marks each as affirmed, negated or uncertain. `codes` names the
    kinds of code to give each concept, such as `orphanet`.
    """
    from rnnner.model.tagger import Tagger

    stages = plan(
        _checked_name(model, "model"),
        link=link,
        vocabulary=vocabulary,
        assertions=assertions,
        always=always,
        never=never,
        codes=codes,
    )
    first, *later = (stage.loaded for stage in stages)
    return Tagger(cast(_Tagging, first).tagger._model, later)


def plan(
    model: Name | None,
    *,
    min_score: float = 0.0,
    link: bool = False,
    vocabulary: Name | None = None,
    assertions: bool = False,
    always: "Names | None" = None,
    never: "Names | None" = None,
    codes: str | Iterable[str] = (),
    under: Iterable[str] = (),
    main: bool = False,
) -> list["LazyStage"]:
    """The stages that `load`'s arguments ask for. With no model, the input's mentions are used.

    `main` gives each linked document its main disease, and `under` keeps only the documents on
    those diseases.
    """
    for argument, flag in ("link", link), ("assertions", assertions):
        if isinstance(flag, str | os.PathLike):  # link="medic" would otherwise link to MeSH
            raise RnnnerError(f"{argument} must be True or False, not {flag!r}")
    kinds, names = code_kinds(codes), tuple(under)
    if kinds and vocabulary is not None:
        raise RnnnerError("only the bundled concepts have codes; leave out the vocabulary")
    tagging = lists = linker = None
    has_lists = always is not None or never is not None
    if model is not None:
        model = model if model in BUNDLED_MODELS else model_path(model).absolute()
        settings = (checked_min_score(min_score),)
        tagging = LazyStage("model", _Tagging, _model_files, (model,), settings)
    if link or kinds or names or vocabulary is not None:
        from rnnner.linking.files import MEDIC, linker_files, vocabulary_path

        if vocabulary is not None and _checked_name(vocabulary, "vocabulary") != MEDIC:
            vocabulary = vocabulary_path(vocabulary).absolute()
        keeps_links = model is not None or has_lists  # those that `always` gives
        linker = LazyStage("linker", _linker, linker_files, (vocabulary,), (keeps_links, *kinds))
    if has_lists:
        sources = tagging, _path_or_names(always), _path_or_names(never), linker
        lists = LazyStage("corrections", _lists, _paths_among, sources)
    stages = [stage for stage in (tagging, lists, linker) if stage]
    if assertions:
        stages.append(LazyStage("assertions", _marker, _paths_among))
    if linker and main:
        stages.append(LazyStage("main", _main_disease, _paths_among, (linker,)))
    if linker and names:
        from rnnner.linking.lookup import require_concept

        ids = tuple(require_concept(name, vocabulary).id for name in names)
        stages.append(LazyStage("under", _under, _paths_among, (linker,), ids))
    return stages


def code_kinds(codes: str | Iterable[str]) -> tuple[str, ...]:
    """The kinds that a list, or a text with commas, names. `ICD-10-CM` is `icd10cm`."""
    given = ",".join(map(str, [codes] if isinstance(codes, str) else codes or ())).split(",")
    kinds = {name.strip().lower().replace("-", ""): name for name in given if name.strip()}
    for kind, name in kinds.items():
        if kind not in CODE_KINDS:
            raise RnnnerError(f"{name!r} is no kind of code; choose from {', '.join(CODE_KINDS)}")
    return tuple(kinds)


def vocabulary_of(linker: "LazyStage | None") -> "Vocabulary":
    """The bundled concepts need no linker to be loaded."""
    from rnnner.concepts.vocabulary import bundled_vocabulary

    if linker is None or linker.sources[0] is None:
        return bundled_vocabulary()
    return cast("Linker", linker.loaded).vocabulary


@dataclass(frozen=True)
class LazyStage:
    """A stage that is loaded at its first call.

    It pickles as a few names and its files' digests. Each process that receives it loads it once,
    and checks that it has read the same files as the sender.
    """

    name: str
    load: Callable[..., Stage]  # takes the sources, then the settings
    find_files: Callable[..., list[Path]]  # takes the sources
    sources: tuple[Any, ...] = ()
    settings: tuple[Any, ...] = ()
    expected: tuple[str, ...] | None = field(default=None, repr=False)  # the sender's digests

    def __call__(self, batch: list[Document]) -> list[Document]:
        return self.loaded(batch)

    @cached_property
    def loaded(self) -> Stage:
        stage = self.load(*self.sources, *self.settings)
        if self.expected is not None:
            for file, expected in zip(self.files, self.expected):
                if file_digest(file) != expected:
                    raise RnnnerError(f"{file}: is not the file that the run began with")
        return stage

    @cached_property
    def files(self) -> list[Path]:
        return self.find_files(*self.sources)

    @cached_property
    def digests(self) -> tuple[str, ...]:
        return self.expected or tuple(map(file_digest, self.files))

    def __reduce__(self) -> tuple[Any, ...]:
        parts = self.name, self.load, self.find_files, self.sources, self.settings
        return _received, (*parts, self.digests)


@lru_cache(maxsize=8)
def _received(*parts: Any) -> LazyStage:
    return LazyStage(*parts)


class _Tagging:
    """A model as a stage."""

    def __init__(self, model: Name, min_score: float) -> None:
        from rnnner.model import tagger

        self.tagger, self._min_score = tagger.load(model), min_score

    def __call__(self, batch: list[Document]) -> list[Document]:
        return self.tagger.tag_batch(batch, self._min_score)


def _lists(
    tagging: LazyStage | None, always: "Names", never: "Names", linker: LazyStage | None
) -> Stage:
    from rnnner.model.always_never import AlwaysNever

    vocabulary = partial(vocabulary_of, linker)
    if tagging is None:
        return AlwaysNever(always, never, vocabulary=vocabulary, links_only=True)
    return AlwaysNever(always, never, cast(_Tagging, tagging.loaded).tagger.types, vocabulary)


def _linker(vocabulary: Name | None, keep_links: bool, *codes: str) -> Stage:
    from rnnner.linking.linker import load_linker

    return load_linker(vocabulary, codes, keep_links)


def _marker() -> Stage:
    from rnnner.assertion.marking import load_marker

    return load_marker()


def _main_disease(linker: LazyStage) -> Stage:
    from rnnner.summary.main_disease import with_main_disease

    return partial(with_main_disease, vocabulary_of(linker))


def _under(linker: LazyStage, *ids: str) -> Stage:
    from rnnner.summary.under import keep_under

    return partial(keep_under, vocabulary_of(linker), ids)


def _model_files(model: Name) -> list[Path]:
    return [model_path(model)]


def _paths_among(*sources: object) -> list[Path]:
    return [source for source in sources if isinstance(source, Path)]


def _checked_name(value: Any, argument: str) -> Name:
    if not isinstance(value, str | os.PathLike):
        raise RnnnerError(f"{argument} must be a name or a path, not {type(value).__name__}")
    return value


def _path_or_names(names: "Names | None") -> Path | Sequence[str]:
    """A file is left unread until the stage is loaded."""
    from rnnner.model.name_lists import list_lines

    if not isinstance(names, str | os.PathLike):
        return () if names is None else list_lines(names)
    if not os.path.exists(names):
        raise RnnnerError(f"{names}: no such file of names")
    return Path(names).absolute()
