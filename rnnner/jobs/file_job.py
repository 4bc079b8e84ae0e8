"""One input file to one output file: the unit that is resumed, and that is sent to a cluster.

Beside each output, in a hidden folder, a receipt says what it was made from. The receipt goes
before the output changes and returns after, so a kill at any moment leaves no false one.
"""

import json
import logging
import os
import threading
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from rnnner import __version__, formats
from rnnner.errors import RnnnerError
from rnnner.files import atomic_write, file_digest
from rnnner.formats.reading.paths import partner, plain_suffix
from rnnner.jobs.stream import run_stages
from rnnner.jobs.workers import Workers
from rnnner.pipeline import LazyStage
from rnnner.text.document import Document

RECEIPTS = ".rnnner"

log = logging.getLogger("rnnner")


@dataclass
class Outcome:
    documents: int = 0
    was_finished: bool = False
    warnings: list[str] = field(default_factory=list)  # for the process that the user watches


@dataclass(frozen=True)
class FileJob:
    source: Path
    output: Path
    format: str
    options: formats.ReadOptions
    stages: Sequence[LazyStage]
    write_options: Mapping[str, Any] = field(default_factory=dict)

    def run(
        self, workers: Workers | None = None, on_document: Callable[[int], None] | None = None
    ) -> Outcome:
        """Tag the file, unless the output is already what that would give."""
        receipt_path = self.output.parent / RECEIPTS / self.output.name
        receipt = self._receipt()
        if self._is_finished(receipt_path, receipt):
            return Outcome(was_finished=True)
        receipt_path.parent.mkdir(parents=True, exist_ok=True)
        outcome = Outcome()

        def tagged() -> Iterator[Document]:
            documents = formats.read_files([self.source], self.options)
            for document in run_stages(documents, self.stages, workers):
                outcome.documents += 1
                if on_document:
                    on_document(outcome.documents)
                yield document
            receipt_path.unlink(missing_ok=True)

        formats.write(tagged(), self.output, self.format, **self.write_options)
        receipt |= {"source": str(self.source), "output": self.output.stat().st_size}
        with atomic_write(receipt_path) as file:
            file.write(json.dumps(receipt).encode())
        return outcome

    def run_remotely(self, on_document: Callable[[int], None] | None = None) -> Outcome:
        """`run`, with its warnings in the outcome, since nobody sees a worker's log."""
        with _held_warnings() as warnings:
            outcome = self.run(on_document=on_document)
        outcome.warnings = warnings
        return outcome

    def _receipt(self) -> dict[str, Any]:
        inputs = [str(self.source)]
        if plain_suffix(self.source) == ".ann" and os.path.exists(partner(self.source, ".txt")):
            inputs.append(partner(self.source, ".txt"))
        settings = {s.name: [*s.settings, *map(bool, s.sources)] for s in self.stages}
        return {
            "input": [self.source.name, *map(file_digest, inputs)],  # ids may come from the name
            **{stage.name: list(stage.digests) for stage in self.stages if stage.digests},
            "options": [self.format, asdict(self.options), dict(self.write_options), settings],
            "version of rnnner": __version__,
        }

    def _is_finished(self, receipt_path: Path, wanted: dict[str, Any]) -> bool:
        try:
            found = dict(json.loads(receipt_path.read_bytes()))
            wanted = wanted | {"output": self.output.stat().st_size}
        except (FileNotFoundError, ValueError, TypeError):
            return False
        changed = [key for key in wanted if found.get(key) != wanted[key]]
        other = str(found.get("source"))
        if "input" in changed and os.path.realpath(other) != os.path.realpath(self.source):
            raise RnnnerError(
                f"{self.output}: holds the results of {other}, not {self.source}; "
                "remove it, or choose another folder"
            )
        if changed:
            log.warning("%s: the %s changed; tagging again", self.output, " and ".join(changed))
        return not changed


@contextmanager
def _held_warnings() -> Iterator[list[str]]:
    """Keep back what this thread logs. A Dask worker runs other jobs in other threads."""
    thread = threading.get_ident()
    warnings: list[str] = []

    def hold(record: logging.LogRecord) -> bool:
        if record.thread == thread:
            warnings.append(record.getMessage())
        return record.thread != thread

    log.addFilter(hold)
    try:
        yield warnings
    finally:
        log.removeFilter(hold)
