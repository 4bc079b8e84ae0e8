"""Documents through stages to one output, with as much as possible done in the workers."""

import logging
import pickle
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path
from tempfile import TemporaryFile
from typing import Any

from rnnner import formats
from rnnner.errors import RnnnerError
from rnnner.files import using_temporary_folder
from rnnner.formats.writing import parts
from rnnner.jobs.stream import map_batches, run_stages
from rnnner.jobs.workers import Workers
from rnnner.pipeline import LazyStage
from rnnner.text.document import Document
from rnnner.text.stage import Stage, run_batch
from rnnner.text.unfrozen import changed


def write_results(
    documents: Iterable[Document],
    stages: Sequence[LazyStage],
    workers: Workers | None,
    destination: str | Path,
    format: str,
    options: Mapping[str, Any],
    on_documents: Callable[[int], None],
    live: bool = False,
) -> None:
    """`options` are those of `formats.write`. `on_documents` hears how many have been written."""
    documents = fit_for(stages, documents)
    steps: list[Stage] = [*stages, *(_as_tagged for stage in stages if stage.name == "model")]
    count = 0

    def counted(items: Iterable[Any], size: Callable[[Any], int] = lambda item: 1) -> Iterator[Any]:
        nonlocal count
        for item in items:
            count += size(item)
            on_documents(count)
            yield item

    if parts.can_write(format, options):
        codes = options.get("codes") or ()
        written = map_batches(partial(_part, steps, format, codes), documents, workers, live)
        parts.write(counted(written, lambda part: part.documents), destination, format, codes)
        return
    run = partial(run_stages, stages=steps, workers=workers, live=live)
    results = _without_rows(run, documents) if options.get("per_document") else run(documents)
    formats.write(counted(results), destination, format, **options)


def fit_for(stages: Sequence[LazyStage], documents: Iterable[Document]) -> Iterator[Document]:
    """The documents, checked for what the stages need of them."""
    names = {stage.name for stage in stages}
    needs_text, has_mentions = bool(names & {"model", "assertions"}), "model" in names
    for document in documents:
        if needs_text and document.state == "textless":
            raise RnnnerError(
                f"document {document.id[:60]!r} is from a table of mentions, which has no text; "
                "give the file that the table was made from"
            )
        has_mentions = has_mentions or bool(document.mentions)
        yield document
    if not has_mentions:
        option = "--link" if "linker" in names else "--assertions"
        message = "the input has no mentions; to find them too, use `rnnner tag %s`"
        logging.getLogger("rnnner").warning(message, option)


def _part(
    stages: Sequence[Stage], format: str, codes: Sequence[str], batch: list[Document]
) -> parts.Part:
    return parts.part(run_batch(stages, batch) if batch else [], format, codes)


def _as_tagged(batch: list[Document]) -> list[Document]:
    """Whatever the source said of its mentions no longer holds."""
    return [changed(d, state="tagged") if d.state or not d.mentions else d for d in batch]


def _without_rows(
    run: Callable[[Iterable[Document]], Iterator[Document]], documents: Iterable[Document]
) -> Iterator[Document]:
    """A batch is bounded by its text alone, so the other cells wait on disk while it runs."""
    with using_temporary_folder(), TemporaryFile() as file:

        def put(document: Document) -> Document:
            place = file.seek(0, 2)
            pickle.dump(document.row, file)
            return changed(document, row=(("", place),))

        for document in run(map(put, documents)):
            file.seek(document.row[0][1])
            yield changed(document, row=pickle.load(file))
