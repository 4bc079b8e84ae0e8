"""One input file to one output file: the unit that is resumed, and that is sent to a cluster.

Beside each output, in a hidden folder, a receipt says what it was made from. While the output is
being replaced the receipt is empty, so a kill at any moment leaves no false one, and leaves no
output that could be taken for the user's.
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
from rnnner.formats.writing.ledger import not_replaced
from rnnner.jobs.output import write_results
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
    overwrite: bool = False

    def run(
        self, workers: Workers | None = None, on_document: Callable[[int], None] | None = None
    ) -> Outcome:
        """Tag the file, unless the output is already what that would give."""
        wanted, found = self._receipt(), self._found_receipt()
        changed = [key for key in wanted if found and found.get(key) != wanted[key]]
        if found and not changed and self._is_as_written(found, closely=self.overwrite):
            return Outcome(was_finished=True)
        other = str((found or {}).get("source"))
        is_another = "input" in changed and os.path.realpath(other) != os.path.realpath(self.source)
        if is_another and not self.overwrite:
            raise RnnnerError(
                f"{self.output}: holds the results of {other}, not {self.source}; "
                "remove it, choose another folder, or use --overwrite"
            )
        self.check_output(closely=True)
        if changed:
            log.warning("%s: the %s changed; tagging again", self.output, " and ".join(changed))
        self._receipt_path.parent.mkdir(parents=True, exist_ok=True)
        outcome = Outcome()

        def documents() -> Iterator[Document]:
            yield from formats.read_files([self.source], self.options)
            self.check_output(closely=True)  # it may have been edited in the meantime
            self._write_receipt({})

        def count(documents: int) -> None:
            outcome.documents = documents
            if on_document:
                on_document(documents)

        try:
            options = self.write_options
            write_results(
                documents(), self.stages, workers, self.output, self.format, options, count
            )
        except BaseException:
            if found and self._is_as_written(found, closely=True):
                self._write_receipt(found)
            raise
        written = {"output": self.output.stat().st_size, "digest": file_digest(self.output)}
        self._write_receipt(wanted | {"source": str(self.source)} | written)
        return outcome

    def check_output(self, closely: bool) -> None:
        """Raise if the output's place is taken by something of the user's."""
        if os.path.lexists(self.output) and not self.overwrite:
            found = self._found_receipt()
            if found is None or (found and not self._is_as_written(found, closely)):
                raise not_replaced(self.output, found is not None)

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
        receipt = {
            "input": [self.source.name, *map(file_digest, inputs)],  # ids may come from the name
            **{stage.name: list(stage.digests) for stage in self.stages if stage.digests},
            "options": [self.format, asdict(self.options), dict(self.write_options), settings],
            "version of rnnner": __version__,
        }
        return json.loads(json.dumps(receipt))  # with lists for tuples, as it will be read

    @property
    def _receipt_path(self) -> Path:
        return self.output.parent / RECEIPTS / self.output.name

    def _write_receipt(self, receipt: dict[str, Any]) -> None:
        with atomic_write(self._receipt_path) as file:
            file.write(json.dumps(receipt).encode())

    def _found_receipt(self) -> dict[str, Any] | None:
        try:
            return (
                dict(json.loads(self._receipt_path.read_bytes())) if self.output.exists() else None
            )
        except (FileNotFoundError, ValueError, TypeError):
            return None

    def _is_as_written(self, receipt: dict[str, Any], closely: bool) -> bool:
        if receipt.get("output") != self.output.stat().st_size:
            return False
        return not (closely and "digest" in receipt) or receipt["digest"] == file_digest(
            self.output
        )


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
