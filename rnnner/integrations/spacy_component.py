"""`nlp.add_pipe("rnnner")`. spaCy finds this module through an entry point."""

import shutil
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

from spacy.language import Language
from spacy.tokens import Doc, Span
from spacy.util import minibatch

from rnnner.integrations.spacy_tokens import split_tokens
from rnnner.jobs.stream import run_stages
from rnnner.model.bundle import DEFAULT_MODEL
from rnnner.pipeline import LazyStage, plan
from rnnner.text.document import Document, Mention

EXTENSIONS = (
    "score", "concept", "concept_name", "concept_score", "long_form", "assertion", "context",
    "codes",
)  # fmt: skip
_MAY_BE_FILES = ("model", "vocabulary", "always", "never")


@Language.factory(
    "rnnner",
    default_config={
        "model": DEFAULT_MODEL,
        "min_score": 0.0,
        "link": False,
        "vocabulary": None,
        "assertions": False,
        "always": None,
        "never": None,
        "codes": [],
    },
    assigns=["doc.ents", "doc.spans", "token.ent_type", "token.ent_iob"],
    retokenizes=True,
)
def make_component(
    nlp: Language,
    name: str,
    model: str,
    min_score: float,
    link: bool,
    vocabulary: str | None,
    assertions: bool,
    always: str | list[str] | dict[str, str | None] | None,
    never: str | list[str] | None,
    codes: str | list[str],
) -> "Component":
    return Component(
        name,
        model=model,
        min_score=min_score,
        link=link,
        vocabulary=vocabulary,
        assertions=assertions,
        always=always,
        never=never,
        codes=codes,
    )


class Component:
    """Puts the mentions in `doc.ents` and `doc.spans[name]`, with `EXTENSIONS` on each span.

    Nothing is loaded before the first text, since `from_disk` may yet change the paths.
    """

    def __init__(self, name: str, **settings: Any) -> None:
        self.name, self._settings = name, settings
        _add_extensions()

    def __call__(self, doc: Doc) -> Doc:
        return next(self.pipe([doc]))

    def pipe(self, docs: Iterable[Doc], batch_size: int = 1000) -> Iterator[Doc]:
        _add_extensions()  # in a new process, which has only unpickled this
        for batch in minibatch(docs, batch_size):
            documents = (Document(str(number), doc.text) for number, doc in enumerate(batch))
            for doc, document in zip(batch, run_stages(documents, self._stages)):
                self._annotate(doc, document.mentions)
                yield doc

    def to_disk(self, path: str | Path, exclude: Iterable[str] = ()) -> None:
        """Copy the user's own files, so that the saved pipeline stands alone."""
        for setting in _MAY_BE_FILES:
            source, folder = self._settings[setting], Path(path, setting)
            if isinstance(source, str) and Path(source).is_file():
                content = Path(source).read_bytes()  # it may lie in that folder already
                shutil.rmtree(folder, ignore_errors=True)
                folder.mkdir(parents=True)
                (folder / Path(source).name).write_bytes(content)
            else:
                shutil.rmtree(folder, ignore_errors=True)

    def from_disk(self, path: str | Path, exclude: Iterable[str] = ()) -> "Component":
        for setting in _MAY_BE_FILES:
            for copy in Path(path, setting).glob("*"):
                self._settings[setting] = str(copy.absolute())
        vars(self).pop("_stages", None)
        return self

    @cached_property
    def _stages(self) -> list[LazyStage]:
        return plan(**self._settings)

    def _annotate(self, doc: Doc, mentions: Sequence[Mention]) -> None:
        """Other components' entities stay, unless they overlap a mention."""
        split_tokens(doc, {offset for m in mentions for offset in (m.start, m.end)})
        spans = []
        for mention in mentions:
            span = doc.char_span(mention.start, mention.end, mention.type, mention.concept or "")
            for extension in EXTENSIONS:
                span._.set(extension, getattr(mention, extension))
            spans.append(span)
        taken = {i for span in spans for i in range(span.start, span.end)}
        displaced = [e for e in doc.ents if not taken.isdisjoint(range(e.start, e.end))]
        doc.set_ents([], outside=displaced, default="unmodified")
        doc.set_ents(spans, default="unmodified")
        doc.spans[self.name] = spans


def _add_extensions() -> None:
    for extension in EXTENSIONS:
        if not Span.has_extension(extension):
            Span.set_extension(extension, default=None)
